"""The Redux engine, put together."""

from dataclasses import replace
from functools import partial

from exrules.fights.engine import STORYTELLER, Command, Decision, Engine, Entrant, Option, Referee
from exrules.fights.redux import kit
from exrules.fights.redux.board import cards
from exrules.fights.redux.declaring import turn_options
from exrules.fights.redux.essence import anima_option, essence_options
from exrules.fights.redux.exchange import exchange
from exrules.fights.redux.overrides import overrides
from exrules.fights.redux.rounds import INITIATIVE_RULE, carry_on, new_round
from exrules.fights.redux.state import Rounds


def decide(fight: Rounds) -> Decision[Rounds]:
    if not fight.waiting:
        roll = Option("initiative", "Roll initiative", partial(new_round, fight), rule=INITIATIVE_RULE)
        channelers = [
            each for each in fight.upright() if each.character.essence > 1 or each.ledger.commitments
        ]
        essence = [option for each in channelers for option in essence_options(fight, each)]
        return Decision(STORYTELLER, f"Ready for round {fight.round + 1}?", [roll, *essence])
    actor = fight.actor
    if fight.turn.strikes:
        decision = exchange(fight)
        both = (fight[fight.turn.strikes[0].target], actor)
        essence = [option for each in both for option in essence_options(fight, each)]
        return replace(decision, options=[*decision.options, *essence])
    question = "What do you do?"
    if fight.turn.declared:
        question = f"Attacks left from your charm: {fight.turn.charm_attacks}."
    elif actor.aborted:
        question = "You aborted, so only Essence and charms are left to you."
    options = [*filter(None, [anima_option(fight)]), *turn_options(fight), *essence_options(fight, actor)]
    return Decision(actor.name, question, options)


def tactic(fight: Rounds) -> Command:
    """Attack the first foe with the whole pool and defend too. Give an attacker every die. Never abort."""
    if not fight.waiting:
        return Command("initiative")
    if not fight.turn.strikes:
        return Command("attack-and-defend")
    offered = [option.key for option in exchange(fight).options]
    return Command(next(key for key in ("roll", "share", "undefended") if key in offered))


def join(fight: Rounds, entrant: Entrant, referee: Referee) -> Rounds:
    """A latecomer first acts in the next round. Rulings: [joining-a-round][]."""
    if fight.waiting:
        referee.say(f"{entrant.name} first acts next round, but may abort until then.", INITIATIVE_RULE)
    return replace(fight, fighters=(*fight.fighters, kit.fighter(entrant)))


def leave(fight: Rounds, name: str, referee: Referee) -> Rounds:
    return carry_on(replace(fight, fighters=tuple(each for each in fight.fighters if each.name != name)))


ENGINE = Engine(
    system="redux",
    state=Rounds,
    join=join,
    leave=leave,
    decide=decide,
    overrides=overrides,
    clock=lambda fight: f"Round {fight.round}" if fight.round else "Not begun",
    elapsed=lambda fight: fight.round,
    time_unit="rounds",
    cards=cards,
    standing=lambda fight: {fighter.side for fighter in fight.upright()},
    tactic=tactic,
    gear=kit.GEAR,
    kit=kit.kit,
    sample_kits=kit.SAMPLE_KITS,
)
