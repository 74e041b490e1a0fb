"""Telling the log why someone was not asked for a decision."""

from collections.abc import Sequence
from functools import partial

from exrules.crunch.defenses import check_defense
from exrules.crunch.turns import Defense, check_rate
from exrules.fights.crunch import words
from exrules.fights.crunch.blows import so_far
from exrules.fights.crunch.guards import Price, pay, refusal
from exrules.fights.crunch.interrupts import check_interrupt
from exrules.fights.crunch.state import Blow, Skirmish
from exrules.fights.engine import Referee


def no_interrupt(fight: Skirmish, referee: Referee, blows: Sequence[Blow]) -> None:
    """Only someone who holds an action would expect to be asked."""
    for name, blow in _one_each(blows).items():
        if fight[name].turn.held:
            weapon = max(fight[name].melee_weapons, key=lambda each: each.effective_reach)
            reason = refusal(partial(check_interrupt, fight, blow, weapon))
            referee.say(f"{name} cannot interrupt. {reason}", words.OPPORTUNITY)


def no_defense(fight: Skirmish, referee: Referee, blows: Sequence[Blow]) -> None:
    for name, blow in _one_each([blow for blow in blows if so_far(blow).hit]).items():
        target, made = fight[name], [guard.kind for guard in blow.guards]
        if target.ambushed:
            reason = refusal(partial(check_defense, Defense.PARRY, target.turn, ambushed=True))
        elif not made and (full := target.turn.full_defense):
            spent = refusal(partial(pay, fight, target, Price.FULL, full.kind))
            reason = f"{spent} The next turn is already borrowed."
        else:
            reason = "No defense that could still meet this attack can be paid for."
        referee.say(f"{name} cannot defend{' again' if made else ''}. {reason}", words.DEFENDING)


def no_riposte(fight: Skirmish, referee: Referee, blows: Sequence[Blow]) -> None:
    for name in _one_each(blows):
        turn = fight[name].turn
        reason = (
            refusal(partial(check_rate, turn, fight[name].weapons[0])) if turn.held else "No action is held."
        )
        referee.say(f"{name} cannot riposte. {reason}", words.RIPOSTES)


def _one_each(blows: Sequence[Blow]) -> dict[str, Blow]:
    return {blow.target: blow for blow in blows}
