"""Carrying a fight on to the next point at which someone has a real choice."""

from dataclasses import replace

from exrules.fights.crunch import blows, passed_over, words
from exrules.fights.crunch.defending import needs_answer
from exrules.fights.crunch.holding import unresisted
from exrules.fights.crunch.interrupts import can_riposte, quick_weapon
from exrules.fights.crunch.order import next_place, repay_turn
from exrules.fights.crunch.state import Kind, Skirmish, Stage
from exrules.fights.engine import Referee


def carry_on(fight: Skirmish, referee: Referee) -> Skirmish:
    while True:
        fight = _without_the_fallen(fight)
        fight = _without_lapsed_holds(fight, referee)
        if (after := _step(fight, referee)) is None:
            return fight
        fight = after


def _without_the_fallen(fight: Skirmish) -> Skirmish:
    """Drop whatever involves someone who is down or gone."""
    upright = {fighter.name for fighter in fight.upright()}
    blows_now = [blow for volley in fight.exchange for blow in volley]
    if void := [blow for blow in blows_now if not {blow.attacker, blow.target} <= upright]:
        fight = fight.without(void)
    if broken := [grip for grip in fight.grips if not {grip.holder, grip.held} <= upright]:
        fight = fight.released(broken)
    if fight.struggle and not fight.grip(fight.struggle.holder, fight.struggle.held):
        fight = replace(fight, struggle=None)
    if fight.cutting_in and fight.cutting_in not in upright:
        fight = replace(fight, cutting_in=None)
    if not upright.issuperset(fight.acting):
        fight = replace(fight, acting=tuple(name for name in fight.acting if name in upright))
    return fight


def _without_lapsed_holds(fight: Skirmish, referee: Referee) -> Skirmish:
    """A hold outlives its turn only while the attack that would renew it is under way."""
    renewing = [
        (blow.attacker, blow.target)
        for volley in fight.exchange
        for blow in volley
        if blow.kind is Kind.HOLD and blow.stage is not Stage.RIPOSTE
    ]
    for grip in fight.grips:
        if grip.lapsing and (grip.holder, grip.held) not in renewing:
            referee.say(f"{grip.holder}'s hold on {grip.held} ends.", words.HOLDS)
            fight = fight.released([grip])
    return fight


def _step(fight: Skirmish, referee: Referee) -> Skirmish | None:
    """The fight one step on, or `None` if it waits for a decision."""
    if fight.struggle:
        return unresisted(fight, referee)
    if fight.exchange:
        return _exchange_step(fight, referee)
    if fight.cutting_in:
        return None if fight.actors() else replace(fight, cutting_in=None)
    if not fight.round or not fight.upright():
        return None
    if fight.undeclared and (owing := [each for each in fight.actors() if each.turn.owes_next]):
        return repay_turn(fight, referee, owing[0].name)
    return None if fight.actors() else next_place(fight, referee)


def _exchange_step(fight: Skirmish, referee: Referee) -> Skirmish | None:
    due = fight.due()
    match due[0].stage:
        case Stage.INTERRUPT if slow := [blow for blow in due if not quick_weapon(fight, blow)]:
            passed_over.no_interrupt(fight, referee, slow)
            return fight.with_blows(slow, stage=Stage.ROLL)
        case Stage.ROLL:
            return blows.roll(fight, referee)
        case Stage.DEFENSE if met := [blow for blow in due if not needs_answer(fight, blow)]:
            passed_over.no_defense(fight, referee, met)
            return fight.with_blows(met, stage=Stage.OUTCOME)
        case Stage.OUTCOME:
            return blows.settle(fight, referee)
        case Stage.RIPOSTE if over := [blow for blow in due if not can_riposte(fight, blow)]:
            passed_over.no_riposte(fight, referee, over)
            return fight.without(over)
    return None
