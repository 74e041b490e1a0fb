"""Getting out of a hold: breaking it, resisting that, and letting go."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from exrules.crunch.holds import strength_after, struggle, worn_down
from exrules.crunch.opportunity import Timing
from exrules.crunch.sweeps import already_rolled
from exrules.crunch.turns import Defense, check_held, check_rate, spend
from exrules.crunch.weapons import Style
from exrules.dice.distribution import Distribution
from exrules.dice.pool import Pool
from exrules.dice.procedure import Step, play
from exrules.fights.crunch import words
from exrules.fights.crunch.blows import pool_for, thrown
from exrules.fights.crunch.guards import Paid, Price, best, pay, refusal
from exrules.fights.crunch.state import Blow, Grip, Kind, Skirmish, Stage, Struggle
from exrules.fights.engine import Decision, Option, Referee
from exrules.forms.blocks import Block, Working
from exrules.forms.choices import Choice
from exrules.forms.fields import Number
from exrules.forms.form import Input
from exrules.forms.results import Chance, Figures

_BONUS = Input(Number("Stunt and charm dice", -50, 50), 0)
_WITH = Input(Choice("With a", Defense, blank="Whichever is larger"), None)


def _which(grips: Sequence[Grip]) -> Input:
    """One of some holds, read as its holder and whom they hold."""
    named = {f"{grip.holder}'s hold on {grip.held}": f"{grip.holder}\n{grip.held}" for grip in grips}
    return Input(Choice("Which hold", named), next(iter(named.values())))


def _grip(fight: Skirmish, which: str) -> Grip:
    grip = fight.grip(*which.split("\n"))
    assert grip
    return grip


def _breaks(grip: Grip, attempt: Sequence[Step], label: str) -> Block:
    left = strength_after(Distribution.certain(grip.hold.successes), attempt)
    return Figures(Chance("breaks", label, 1 - left.at_least(1)))


def break_inputs(grips: Sequence[Grip]) -> dict[str, Input]:
    return {"which": _which(grips), "kind": _WITH, "bonus": _BONUS}


def _escape(fight: Skirmish, grip: Grip, kind: Defense | None, bonus: int) -> Paid:
    held = fight[grip.held]
    larger = best(fight, held, Price.HELD)
    kind = kind or (larger.kind if larger else Defense.DODGE)
    return pay(fight, replace(held, ambushed=False), Price.HELD, kind, bonus=bonus)


def break_odds(fight: Skirmish, which: str, kind: Defense | None, bonus: int) -> Iterator[Block]:
    grip = _grip(fight, which)
    paid = _escape(fight, grip, kind, bonus)
    yield _breaks(grip, struggle(paid.pool), "Breaks it, unless resisted")
    yield Working(f"{paid.kind} dice", paid.pool.dice)


def try_to_break(fight: Skirmish, referee: Referee, which: str, kind: Defense | None, bonus: int) -> Skirmish:
    grip = _grip(fight, which)
    paid = _escape(fight, grip, kind, bonus)
    _, line = working = thrown(f"{grip.held}'s {paid.kind.lower()}", paid.pool, referee)
    referee.say(
        f"{grip.held} fights {grip.holder}'s hold with {words.dice(paid.pool.size)}: "
        f"{words.successes(line.value)}.",
        words.BREAKING,
        working,
    )
    attempt = Struggle(holder=grip.holder, held=grip.held, successes=line.value)
    return replace(fight.changed(grip.held, turn=paid.turn), struggle=attempt)


def _struggle(fight: Skirmish) -> tuple[Grip, Pool]:
    """The hold that is being fought, and the attempt as it was rolled."""
    assert fight.struggle
    grip = fight.grip(fight.struggle.holder, fight.struggle.held)
    assert grip
    return grip, already_rolled(fight.struggle.successes)


def unresisted(fight: Skirmish, referee: Referee) -> Skirmish | None:
    """The end of an attempt that failed or cannot be resisted, or `None` if the holder has a choice."""
    grip, escape = _struggle(fight)
    turn = fight[grip.holder].turn
    unable = refusal(partial(check_held, turn)) or refusal(partial(check_rate, turn, grip.weapon))
    if escape.automatic:
        if not unable:
            return None
        referee.say(f"{grip.holder} cannot resist. {unable}", words.BREAKING)
    return end_struggle(fight, referee)


def end_struggle(fight: Skirmish, referee: Referee, resist: Pool | None = None) -> Skirmish:
    grip, escape = _struggle(fight)
    first, *rest = play(struggle(escape, resist), referee.dice)
    lines = [first._replace(roll=None), *rest]
    hold = worn_down(grip.hold, lines[-1].value)
    ending = f"has {words.successes(hold.successes)} left" if hold else "is broken"
    referee.say(f"{grip.holder}'s hold on {grip.held} {ending}.", words.BREAKING, lines)
    kept = (replace(grip, hold=hold),) if hold else ()
    return replace(fight, grips=(*fight.released([grip]).grips, *kept), struggle=None)


def resist_decision(fight: Skirmish) -> Decision[Skirmish]:
    grip, escape = _struggle(fight)
    holder = fight[grip.holder]

    def pool(bonus: int = 0) -> Pool:
        action = Blow(
            attacker=grip.holder,
            target=grip.held,
            kind=Kind.HOLD,
            timing=Timing.ORDINARY,
            stage=Stage.ROLL,
            weapon=grip.weapon,
            style=Style.EITHER,
            split=holder.turn.next_penalty(),
            bonus_dice=bonus,
        )
        return pool_for(fight, action)

    def resist(referee: Referee, bonus: int) -> Skirmish:
        referee.say(f"{holder.name} resists with {words.dice(pool(bonus).size)}.", words.BREAKING)
        return end_struggle(
            fight.changed(holder.name, turn=spend(holder.turn, grip.weapon)), referee, pool(bonus)
        )

    def odds(bonus: int) -> Iterator[Block]:
        yield _breaks(grip, struggle(escape, pool(bonus)), "Still breaks")

    hint = f"{words.dice(pool().size)}; costs a held action"
    options = [
        Option("resist", "Resist", resist, {"bonus": _BONUS}, odds, hint, words.BREAKING, quick=True),
        Option("yield", "Do not resist", partial(end_struggle, fight), rule=words.BREAKING),
    ]
    rolled = words.successes(escape.automatic)
    question = f"{grip.held} has {rolled} against your hold's {grip.hold.successes}. Resist?"
    return Decision(holder.name, question, options)


def let_go_option(fight: Skirmish, group: str) -> Option[Skirmish]:
    def let_go(referee: Referee, which: str) -> Skirmish:
        grip = _grip(fight, which)
        referee.say(f"{grip.holder} lets go of {grip.held}.", words.HOLDS)
        return fight.released([grip])

    inputs = {"which": _which(fight.grips)}
    return Option("let-go", "Let go of a hold", let_go, inputs, hint="free", rule=words.HOLDS, group=group)
