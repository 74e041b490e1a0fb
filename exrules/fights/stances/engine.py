"""The Stances engine, put together."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

from exrules.fights.engine import Command, Decision, Engine, Entrant, Option, Referee
from exrules.fights.stances import board, kit, turns
from exrules.fights.stances.answers import answering
from exrules.fights.stances.clock import run_on
from exrules.fights.stances.gear import GEAR
from exrules.fights.stances.lazy import Lazy
from exrules.fights.stances.opening import joining, opening_stance
from exrules.fights.stances.overrides import overrides
from exrules.fights.stances.rolling import rolling
from exrules.fights.stances.sequels import sequel_decision
from exrules.fights.stances.state import Battle, Opening
from exrules.forms.blocks import Block, Note
from exrules.stances.turns import SIMULTANEOUS_STEPS

_latest: list[tuple[Battle, Decision[Battle]]] = []  # One command asks about the same state several times.


def decide(fight: Battle) -> Decision[Battle]:
    for known, decision in _latest:
        if known is fight:
            return decision
    decision = _waiting_for(fight)
    decision = replace(decision, options=Lazy(map(_running_on, decision.options)))
    _latest[:] = [(fight, decision)]
    return decision


def _waiting_for(fight: Battle) -> Decision[Battle]:
    if decision := joining(fight) or opening_stance(fight):
        return decision
    if fight.sequels:
        return sequel_decision(fight)
    if fight.interrupting:
        return turns.interlude(fight, fight.interrupting)
    if fight.turn.choosing:
        step, decision = 1, turns.choosing(fight)
    elif fight.blows and not fight.declaring:
        answer = answering(fight)
        step, decision = (4, answer) if answer else (5, rolling(fight))
    elif fight.turn.acting:
        step, decision = 2, turns.acting(fight)
    else:
        return turns.standstill(fight)
    options = Lazy(chain(decision.options, turns.between_turns(fight)))
    explain = partial(_at_step, step, decision) if fight.turn.simultaneous else decision.explain
    return replace(decision, options=options, explain=explain)


def _at_step(step: int, decision: Decision[Battle]) -> Iterator[Block]:
    what, order = SIMULTANEOUS_STEPS[step - 1]
    yield Note(f"Step {step} of {len(SIMULTANEOUS_STEPS)}, {order.lower()}. {what}.")
    yield from decision.explain()


def _running_on(option: Option[Battle]) -> Option[Battle]:
    """The same option, followed by whatever then happens by itself."""
    return replace(option, run=partial(_run, option.run))


def _run(run: Callable[..., Battle], referee: Referee, /, **values: Any) -> Battle:
    fight = run(referee, **values)
    return fight if referee.trial else run_on(fight, referee)


def tactic(fight: Battle) -> Command:
    """Take the first option, which is never a charm, and let any sequel go."""
    if fight.sequels and fight.sequels[0].opening is not Opening.SHRUG_OFF:
        return Command("pass")
    return Command(next(iter(decide(fight).options)).key)


def join(fight: Battle, entrant: Entrant, referee: Referee) -> Battle:
    """A latecomer's Join Battle is the next decision."""
    return replace(fight, fighters=(*fight.fighters, kit.combatant(entrant)))


def leave(fight: Battle, name: str, referee: Referee) -> Battle:
    return run_on(
        replace(fight, fighters=tuple(each for each in fight.fighters if each.name != name)), referee
    )


def standing(fight: Battle) -> set[str]:
    """A side is not beaten while an attack that it has declared is still to be rolled."""
    return {each.side for each in fight.upright} | {fight[blow.attacker].side for blow in fight.blows}


ENGINE = Engine(
    system="stances",
    state=Battle,
    join=join,
    leave=leave,
    decide=decide,
    overrides=lambda fight: [*map(_running_on, overrides(fight))],
    clock=board.clock,
    elapsed=lambda fight: fight.tick or 0,
    time_unit="ticks",
    cards=board.cards,
    standing=standing,
    tactic=tactic,
    gear=GEAR,
    kit=kit.kit,
    sample_kits=kit.SAMPLE_KITS,
)
