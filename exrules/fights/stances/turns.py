"""The decisions of a turn, and of the time between turns."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from exrules.errors import Illegal
from exrules.fights.engine import STORYTELLER, Decision, Option, Referee
from exrules.fights.inputs import pick
from exrules.fights.stances import links
from exrules.fights.stances.attacks import attack_options, group_of, likely_attacks
from exrules.fights.stances.charms import charm_options
from exrules.fights.stances.clock import end_turn, next_tick
from exrules.fights.stances.deeds import DEEDS, deed_options, spotting_option
from exrules.fights.stances.doing import STANCE, acted, picks_stance, price, usual_stance
from exrules.fights.stances.lazy import Lazy
from exrules.fights.stances.opening import stance_options
from exrules.fights.stances.state import Battle
from exrules.forms.blocks import Block, Note
from exrules.forms.form import Input
from exrules.stances import actions
from exrules.stances.actions import Action
from exrules.stances.charms.upgrades import FURY, fury_exit
from exrules.stances.turns import change_stance, turn_is_due
from exrules.stances.words import COMBAT_STANCES, Phase, Stance

BETWEEN = "Between turns"


def choosing(fight: Battle) -> Decision[Battle]:
    """The first step of a simultaneous turn."""
    name = fight.turn.choosing[0]
    likely = likely_attacks(fight, name, any_stance=True)
    first = next((each.action.stance for each in likely), None) or usual_stance(fight[name].fighter)
    options = Lazy(stance_options(fight, name, first, partial(_choose, fight)))

    def explain() -> Iterator[Block]:
        if likely:
            attacks = (f"{each.action.name}, {each.hint}" for each in likely)
            yield Note(f"On {fight.others(name)[0].name}, as they stand: {'; '.join(attacks)}.")

    return Decision(name, "Which stance do you take?", options, explain)


def acting(fight: Battle) -> Decision[Battle]:
    """An offensive phase. A lone actor picks their stance along with their first action."""
    name = fight.turn.acting[0]
    fighter = fight[name].fighter
    question = f"You have {fighter.speed + fighter.prepaid} speed. What next?"
    if turn_is_due(fighter):
        question = "What do you declare?" if fight.turn.simultaneous else "What do you do?"
    notes = [Note("Your first action sets your stance for free.")] * picks_stance(fight, name)
    return Decision(name, question, Lazy(_turn_options(fight, name)), lambda: notes)


def _turn_options(fight: Battle, name: str) -> Iterator[Option[Battle]]:
    fighter = fight[name].fighter
    likely, attacks = attack_options(fight, name)
    yield from likely
    deeds = deed_options(fight, name, DEEDS)

    def up_front(*wanted: Action) -> Iterator[Option[Battle]]:
        for action in wanted:
            option = deeds.pop(action.name)
            stance = option.inputs.get("stance")
            where = f", in {str(stance.default).lower()} stance" if stance else ""
            yield replace(option, group="", hint=f"{action.speed} speed{where}")

    pressing = {
        actions.READY_WEAPON: not fighter.loaded,
        actions.CAST_SORCERY: fighter.shaped,
        actions.RISE: fighter.prone,
    }
    yield from up_front(*(a for a, needed in pressing.items() if needed and a.speed <= fighter.speed))
    yield from up_front(actions.DELAY, actions.GUARD) if turn_is_due(fighter) else _endings(fight, name)
    if fight.mount_of(name):
        yield from up_front(actions.DIRECT_MOUNT, actions.CONTROL_MOUNT)
    yield from charm_options(fight, name)

    groups = [group_of(stance) for stance in (*Stance, None)]
    rest = sorted([*attacks, *deeds.values()], key=lambda option: groups.index(option.group))
    if picks_stance(fight, name):
        yield from rest
        return
    own = (group_of(fighter.stance), group_of(None))
    yield from (option for option in rest if option.group in own)
    yield replace(_change_option(fight, name), group=group_of(None))
    yield from (replace(option, group="Other stances") for option in rest if option.group not in own)


def interlude(fight: Battle, name: str) -> Decision[Battle]:
    """One action in someone's defensive phase."""
    fighter = fight[name].fighter
    deeds = deed_options(fight, name, [action for action in DEEDS if action.defensive])
    delay = replace(deeds.pop(actions.DELAY.name), group=group_of(None))
    first, rest = attack_options(fight, name, [actions.CONTROL_GRAPPLE])
    options = [_change_option(fight, name), *first, *rest, *deeds.values(), *charm_options(fight, name)]
    back = Option("pass", "Never mind", partial(_resume, fight))
    question = f"You have {fighter.speed} speed. What do you do between turns?"
    return Decision(name, question, [*(replace(option, group="") for option in options), back, delay])


def standstill(fight: Battle) -> Decision[Battle]:
    """The clock has been stopped, or nobody is left to act."""
    options = [
        Option(
            "run", "Run the clock to the next turn", partial(_tick, fight, stopped=False), rule=links.GAUGE
        ),
        Option("tick", "One tick", partial(_tick, fight, stopped=True), rule=links.GAUGE),
        *(replace(option, group="") for option in between_turns(fight)),
    ]
    return Decision(STORYTELLER, "The clock is stopped. Does anyone act?", options)


def between_turns(fight: Battle) -> Iterator[Option[Battle]]:
    """What can break into any turn."""
    if idle := [
        each.name for each in fight.upright if each.fighter.phase is Phase.DEFENSE and not each.rider
    ]:
        yield Option(
            "between-turns",
            "Someone acts in their defensive phase",
            partial(_interrupt, fight),
            {"name": pick("Who", idle)},
            hint="Change stance, Dash, draw a weapon, use a charm and more",
            rule=links.GAUGE,
            group=BETWEEN,
        )
    yield from (replace(option, group=BETWEEN) for option in spotting_option(fight))
    if not fight.stopped:
        hint = "To act on a tick when nobody has a turn"
        yield Option(
            "stop", "Stop the clock after this turn", partial(_stop, fight), hint=hint, group=BETWEEN
        )


def _endings(fight: Battle, name: str) -> Iterator[Option[Battle]]:
    fighter = fight[name].fighter
    label = "That is all" if fight.turn.simultaneous else "End the offensive phase"
    yield Option("end", label, partial(_end, fight), hint=f"Keep {fighter.speed} speed", rule=links.GAUGE)
    if fighter.effect(FURY):
        run, hint = partial(_end, fight, stop_fury=True), str(fury_exit(fighter.character))
        yield Option("end-fury", f"End it, and let {FURY} lapse", run, hint=hint, rule=links.CHARMS)


def _end(fight: Battle, referee: Referee, *, stop_fury: bool = False) -> Battle:
    name = fight.turn.acting[0]
    referee.say(f"{name} stops at {fight[name].fighter.speed} speed.", links.GAUGE)
    return end_turn(fight, referee, stop_fury=stop_fury)


def _choose(fight: Battle, stance: Stance, referee: Referee) -> Battle:
    name, *later = fight.turn.choosing
    referee.say(f"{name} takes {stance.lower()} stance.", links.SIMULTANEOUS)
    return fight.with_fighter(fight[name].fighter.entering(stance)).with_turn(choosing=tuple(later))


def _change_option(fight: Battle, name: str) -> Option[Battle]:
    fighter = fight[name].fighter
    other = next(each for each in (usual_stance(fighter), *COMBAT_STANCES) if each is not fighter.stance)
    inputs = {"stance": Input(STANCE, other)}
    run = partial(_change, fight, name)
    return Option(
        "change-stance", "Change stance", run, inputs, hint="Costs all your speed", rule=links.STANCES
    )


def _change(fight: Battle, name: str, referee: Referee, stance: Stance) -> Battle:
    after = change_stance(fight[name].fighter, stance)
    referee.say(f"{name} changes to {stance.lower()} stance ({price(fight, after)}).", links.STANCES)
    return acted(fight, after, referee).with_turn(kept=fight.turn.kept and after.phase is Phase.DEFENSE)


def _interrupt(fight: Battle, referee: Referee, name: str) -> Battle:
    referee.say(f"{name} may act between turns.", links.GAUGE)
    return replace(fight, interrupting=name)


def _resume(fight: Battle, referee: Referee) -> Battle:
    referee.say(f"{fight.interrupting} does nothing.")
    return replace(fight, interrupting=None)


def _stop(fight: Battle, referee: Referee) -> Battle:
    referee.say("The clock will wait after this turn.")
    return replace(fight, stopped=True)


def _tick(fight: Battle, referee: Referee, *, stopped: bool) -> Battle:
    if not fight.upright:
        raise Illegal("Nobody is on their feet.")
    referee.say("A tick passes." if stopped else "The clock runs on.", links.GAUGE)
    return replace(next_tick(fight), stopped=stopped)
