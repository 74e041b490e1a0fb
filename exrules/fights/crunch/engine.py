"""The Crunch engine, put together."""

from collections.abc import Iterable
from dataclasses import replace

from exrules.fights.crunch import kit, order
from exrules.fights.crunch.acting import action_decision, any_time
from exrules.fights.crunch.attacking import targets_for
from exrules.fights.crunch.board import cards
from exrules.fights.crunch.defending import defense_decision
from exrules.fights.crunch.flow import carry_on
from exrules.fights.crunch.guards import Price, likeliest
from exrules.fights.crunch.holding import resist_decision
from exrules.fights.crunch.interrupts import interrupt_decision, rethink_decision, riposte_decision
from exrules.fights.crunch.overrides import overrides
from exrules.fights.crunch.state import Skirmish, Stage
from exrules.fights.engine import Command, Decision, Engine, Entrant, Option, Referee

_DECISIONS = {
    Stage.INTERRUPT: interrupt_decision,
    Stage.RETHINK: rethink_decision,
    Stage.DEFENSE: defense_decision,
    Stage.RIPOSTE: riposte_decision,
}


def decide(fight: Skirmish) -> Decision[Skirmish]:
    if fight.struggle:
        decision = resist_decision(fight)
    elif fight.exchange:
        decision = _DECISIONS[fight.due()[0].stage](fight)
    elif fight.acting or fight.cutting_in:
        decision = action_decision(fight)
    else:
        decision = order.opening(fight)
        return replace(decision, options=_carried_on(fight, decision.options))
    return replace(decision, options=_carried_on(fight, [*decision.options, *any_time(fight, decision.who)]))


def _carried_on(fight: Skirmish, options: Iterable[Option[Skirmish]]) -> list[Option[Skirmish]]:
    """The same options, each running on to the next decision."""

    def carried(option: Option[Skirmish]) -> Option[Skirmish]:
        def run(referee: Referee, **values: object) -> Skirmish:
            after = option.run(referee, **values)
            return after if after == fight else carry_on(after, referee)

        return replace(option, run=run)

    return list(map(carried, options))


def tactic(fight: Skirmish) -> Command:
    """Declare two actions, strike the first foe, and hold the other to defend or riposte. Never abort."""
    if fight.struggle:
        return Command("resist")
    if fight.exchange:
        blow = fight.due()[0]
        if blow.stage is not Stage.DEFENSE:
            answers = {Stage.INTERRUPT: "wait", Stage.RETHINK: "go-on", Stage.RIPOSTE: "riposte"}
            return Command(answers[blow.stage])
        match likeliest(fight, fight[blow.target], [guard.kind for guard in blow.guards]):
            case Price.HELD, paid:
                return Command(paid.kind.lower())
            case Price.FULL, _:
                return Command("full")
        return Command("take")
    if not fight.acting:
        return Command("begin", {"lots": True})
    return Command("strike" if fight.undeclared and targets_for(fight, fight.actors()) else "wait")


def join(fight: Skirmish, entrant: Entrant, referee: Referee) -> Skirmish:
    return carry_on(order.join(fight, entrant, referee), referee)


def leave(fight: Skirmish, name: str, referee: Referee) -> Skirmish:
    fighters = tuple(each for each in fight.fighters if each.name != name)
    return carry_on(replace(fight, fighters=fighters), referee)


ENGINE = Engine(
    system="crunch",
    state=Skirmish,
    join=join,
    leave=leave,
    decide=decide,
    overrides=lambda fight: _carried_on(fight, overrides(fight)),
    clock=lambda fight: f"Round {fight.round}" if fight.round else "Not begun",
    elapsed=lambda fight: fight.round,
    time_unit="rounds",
    cards=cards,
    standing=Skirmish.standing,
    tactic=tactic,
    gear=kit.GEAR,
    kit=kit.kit,
    sample_kits=kit.SAMPLE_KITS,
)
