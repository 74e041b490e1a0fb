"""A procedure is a sequence of steps that carry one number along. It is written once, then rolled or solved.

>>> from exrules.dice.rollers import TableDice
>>> duel = [Throw("Attack", Pool(3)), Cancel("Parry", Pool(2))]
>>> [(line.label, line.value) for line in play(duel, TableDice([[10, 7, 3], [8, 2]]))]
[('Attack', 3), ('Parry', 2)]
>>> solve(duel).at_least(1)
Fraction(24557, 50000)
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from exrules.dice import exact
from exrules.dice.distribution import Distribution
from exrules.dice.pool import DAMAGE, Pool, Roll
from exrules.dice.rollers import Roller


class Line(NamedTuple):
    """One step as it was played: the number after it, and its dice if it had any."""

    label: str
    value: int
    roll: Roll | None = None


class Throw(NamedTuple):
    """Roll a pool. The number becomes its successes."""

    label: str
    pool: Pool

    def play(self, value: int, roller: Roller) -> Line:
        roll = roller.roll(self.pool, self.label)
        return Line(self.label, roll.successes, roll)

    def solve(self, values: Distribution) -> Distribution:
        return exact.successes(self.pool)


class Reroll(NamedTuple):
    """Roll a pool, and keep its successes if they beat the number."""

    label: str
    pool: Pool

    def play(self, value: int, roller: Roller) -> Line:
        roll = roller.roll(self.pool, self.label)
        return Line(self.label, max(value, roll.successes), roll)

    def solve(self, values: Distribution) -> Distribution:
        return exact.combined(values, exact.successes(self.pool), max)


class Cancel(NamedTuple):
    """Roll a pool whose successes come off the number, down to 0. At 0 nobody rolls."""

    label: str
    pool: Pool

    def play(self, value: int, roller: Roller) -> Line:
        if value <= 0:
            return Line(self.label, 0)
        roll = roller.roll(self.pool, self.label)
        return Line(self.label, max(0, value - roll.successes), roll)

    def solve(self, values: Distribution) -> Distribution:
        return exact.left_after(values, self.pool)


class Apply(NamedTuple):
    """Change the number by a rule, with no dice."""

    label: str
    rule: Callable[[int], int]

    def play(self, value: int, roller: Roller) -> Line:
        return Line(self.label, self.rule(value))

    def solve(self, values: Distribution) -> Distribution:
        return values.map(self.rule)


class RollDamage(NamedTuple):
    """Roll as many damage dice as the number. It becomes their successes."""

    label: str = "Damage roll"

    def play(self, value: int, roller: Roller) -> Line:
        roll = roller.roll(Pool(value, DAMAGE), self.label)
        return Line(self.label, roll.successes, roll)

    def solve(self, values: Distribution) -> Distribution:
        return exact.damage_rolled(values)


Step = Throw | Reroll | Cancel | Apply | RollDamage

_NOTHING = Distribution.certain(0)


def play(steps: Iterable[Step], roller: Roller, start: int = 0) -> list[Line]:
    """Go through the steps with real dice.

    >>> from exrules.dice.rollers import TableDice
    >>> play([RollDamage()], TableDice([[10, 7, 1]]), start=3)[-1].value
    2
    >>> [line.value for line in play([Cancel("Parry", Pool(2))] * 2, TableDice([1]), start=1)]
    [0, 0]
    >>> play([Apply("Plus one", lambda number: number + 1)], TableDice([]))[0].value
    1
    >>> [line[:2] for line in play([Reroll("Again", Pool(3))] * 2, TableDice([1, 3]), start=2)]
    [('Again', 2), ('Again', 3)]
    """
    lines = []
    for step in steps:
        lines.append(step.play(start, roller))
        start = lines[-1].value
    return lines


def solve(
    steps: Iterable[Step], start: Distribution = _NOTHING, *, enough: int | None = None
) -> Distribution:
    """The exact distribution of the number that the steps end on.

    >>> solve([Throw("Attack", Pool(1)), Reroll("Again", Pool(1))]).at_least(1)
    Fraction(16, 25)

    More than `enough` counts as `enough`, which spares most of the work of a large damage roll:

    >>> solve([RollDamage()], Distribution.certain(2), enough=1).chances()
    {0: Fraction(9, 25), 1: Fraction(16, 25)}
    >>> less_one = Apply("Less one", lambda levels: max(0, levels - 1))
    >>> solve([RollDamage(), less_one], Distribution.certain(2), enough=1).mean()
    Fraction(4, 25)
    >>> solve([]).chances()
    {0: Fraction(1, 1)}
    """
    ahead = list(steps)
    while ahead:
        step = ahead.pop(0)
        if isinstance(step, Throw) and ahead and isinstance(ahead[0], Cancel):
            against = []
            while ahead and isinstance(following := ahead[0], Cancel):
                against.append(following.pool)
                del ahead[0]
            start = exact.margin(step.pool, against)
        elif enough is not None and isinstance(step, RollDamage):
            start = exact.damage_rolled(start, _needed(ahead, enough, max(start.weights)))
        else:
            start = step.solve(start)
    if enough is None or max(start.weights) <= enough:
        return start
    return start.map(lambda value: min(value, enough))


def _needed(steps: list[Step], enough: int, most: int) -> int | None:
    """The number from which, up to `most`, these steps always end on `enough` or more."""
    if not steps:
        return enough
    ends = list(range(most + 1))
    for step in steps:
        if not isinstance(step, Apply):
            return None
        ends = list(map(step.rule, ends))
    return max((value + 1 for value, end in enumerate(ends) if end < enough), default=0)
