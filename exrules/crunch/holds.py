"""Holds: attacks that pin a foe at your weapon's Length."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from exrules.base.attack import Attack
from exrules.crunch.turns import Turn, check_held
from exrules.dice import exact
from exrules.dice.distribution import Distribution
from exrules.dice.pool import Pool
from exrules.dice.procedure import Cancel, Step, Throw, solve
from exrules.errors import Illegal


@dataclass(frozen=True)
class Hold:
    """A hold in force: the Length that it keeps, and the successes that must be worn away."""

    length: int
    successes: int


def hold(to_hit: Sequence[Step]) -> Attack:
    """The attack that makes or renews a hold. It never wounds, and its successes left are its strength.

    >>> from exrules.crunch.defenses import contest
    >>> from exrules.dice.rollers import TableDice
    >>> grab = hold(contest(Pool(8), dodge=Pool(5))).roll(TableDice([5, 2]))
    >>> grab.successes_left, grab.levels
    (3, 0)
    """
    return Attack(to_hit, ())


def length_penalty(weapon_length: int, hold_lengths: Iterable[int]) -> int:
    """The attack dice lost by someone who is held. Rulings: [length-and-reach][], [rooted-in-a-hold][].

    >>> [length_penalty(length, [2]) for length in range(4)]
    [-2, -1, 0, -1]
    >>> length_penalty(1, [0, 3]), length_penalty(1, [])
    (-2, 0)
    """
    return -max((abs(weapon_length - length) for length in hold_lengths), default=0)


def struggle(escape: Pool, resist: Pool | None = None) -> list[Step]:
    """The steps of one attempt to break a hold. They end on the successes worn away.

    Rulings: [breaking-a-hold][].

    However well the holder resists, the hold grows no stronger:

    >>> from exrules.dice.procedure import play
    >>> from exrules.dice.rollers import TableDice
    >>> [play(struggle(Pool(6), Pool(6)), TableDice([3, resisted]))[-1].value for resisted in (1, 5)]
    [2, 0]
    >>> [step.label for step in struggle(Pool(5), Pool(3))]
    ['Break', 'Resist']
    """
    steps: list[Step] = [Throw("Break", escape)]
    return steps if resist is None else [*steps, Cancel("Resist", resist)]


def worn_down(held: Hold, successes: int) -> Hold | None:
    """A hold after an attempt to break it, or `None` once it is broken.

    >>> worn_down(Hold(length=2, successes=3), 2)
    Hold(length=2, successes=1)
    >>> worn_down(Hold(length=2, successes=1), 1) is None
    True
    """
    return replace(held, successes=held.successes - successes) if successes < held.successes else None


def strength_after(strength: Distribution, attempt: Sequence[Step]) -> Distribution:
    """The odds of a hold's successes after one more attempt to break it. At 0 it is broken.

    >>> strength_after(Distribution.certain(2), struggle(Pool(1))).chances()
    {0: Fraction(1, 10), 1: Fraction(3, 10), 2: Fraction(3, 5)}
    """

    def left(successes: int, worn: int) -> int:
        return max(0, successes - worn)

    return exact.combined(strength, solve(attempt), left)


def check_renewal(turn: Turn) -> None:
    """Refuse to keep a hold with anything but the turn's first action. Rulings: [renewing-a-hold][].

    >>> check_renewal(Turn(declared=2))
    >>> check_renewal(Turn(declared=2, used=1))
    Traceback (most recent call last):
    exrules.errors.Illegal: The hold ended when this turn began without renewing it. Make a new one.
    """
    check_held(turn)
    if turn.used:
        raise Illegal("The hold ended when this turn began without renewing it. Make a new one.")


def check_free_to_move(*, held: bool, holding: bool) -> None:
    """Refuse ordinary movement to either side of a hold. Rulings: [rooted-in-a-hold][].

    >>> check_free_to_move(held=False, holding=False)
    >>> check_free_to_move(held=True, holding=False)
    Traceback (most recent call last):
    exrules.errors.Illegal: Someone who is held can move only by pushing. Push, or break the hold.
    """
    if held:
        raise Illegal("Someone who is held can move only by pushing. Push, or break the hold.")
    if holding:
        raise Illegal("A holder can move only by pushing. Push, or let go.")
