"""The Stances engine, put together."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from exrules.fights.engine import Command, Decision, Engine, Entrant, Option, Referee
from exrules.fights.stances import board, kit, turns
from exrules.fights.stances.answers import answering
from exrules.fights.stances.clock import run_on
from exrules.fights.stances.gear import GEAR
from exrules.fights.stances.opening import joining, opening_stance
from exrules.fights.stances.overrides import overrides
from exrules.fights.stances.rolling import rolling
from exrules.fights.stances.sequels import sequel_decision
from exrules.fights.stances.state import Battle

_latest: list[tuple[Battle, Decision[Battle]]] = []  # One command asks about the same state several times.


def decide(fight: Battle) -> Decision[Battle]:
    for known, decision in _latest:
        if known is fight:
            return decision
    decision = _waiting_for(fight)
    decision = replace(decision, options=_running_on(decision.options))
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
        decision = turns.choosing(fight)
    elif fight.blows and not fight.declaring:
        decision = answering(fight) or rolling(fight)
    elif fight.turn.acting:
        decision = turns.acting(fight)
    else:
        return turns.standstill(fight)
    return replace(decision, options=[*decision.options, *turns.between_turns(fight)])


def _running_on(options: Iterable[Option[Battle]]) -> list[Option[Battle]]:
    """The same options, each followed by whatever then happens by itself."""
    return [Option(**{**vars(option), "run": partial(_run, option.run)}) for option in options]


def _run(run: Callable[..., Battle], referee: Referee, /, **values: Any) -> Battle:
    fight = run(referee, **values)
    return fight if referee.trial else run_on(fight, referee)


def tactic(fight: Battle) -> Command:
    """Take the first option, which is never a charm, and let any sequel go."""
    keys = [option.key for option in decide(fight).options]
    return Command("pass" if "pass" in keys else keys[0])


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
    overrides=lambda fight: _running_on(overrides(fight)),
    clock=board.clock,
    cards=board.cards,
    standing=standing,
    tactic=tactic,
    gear=GEAR,
    kit=kit.kit,
    sample_kits=kit.SAMPLE_KITS,
)
