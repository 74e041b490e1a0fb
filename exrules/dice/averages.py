"""A procedure read backward: what each starting number is worth on average.

One such table serves every pool that might roll the starting number, so a whole column of a heat map costs
little more than one attack.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, compress, pairwise
from operator import mul, sub
from typing import NamedTuple

from exrules.dice import exact
from exrules.dice.distribution import Distribution
from exrules.dice.pool import DAMAGE, Pool
from exrules.dice.procedure import Apply, Cancel, RollDamage, Step


class Worth(NamedTuple):
    """What each number is worth, as a whole-number weight out of `total`."""

    weights: dict[int, int]
    total: int

    def of(self, numbers: Distribution) -> Fraction:
        """The average worth of an uncertain number.

        >>> Worth({0: 0, 1: 3}, 4).of(Distribution({0: 1, 1: 1}, 2))
        Fraction(3, 8)
        """
        worths = map(self.weights.__getitem__, numbers.weights)
        return Fraction(sum(map(mul, worths, numbers.weights.values())), self.total * numbers.total)


def averages(tables: Iterable[Worth], rolls: Sequence[Distribution]) -> Iterator[list[Fraction]]:
    """For each table in turn, what `Worth.of` gives for each roll. A table covers 0 and every number above.

    A table is mostly straight lines: each further success adds the same. So only its bends are summed, each
    times how far the roll reaches past that bend.

    >>> one_die = Distribution({0: 6, 1: 3, 2: 1}, 10)
    >>> list(averages([Worth({0: 0, 1: 5, 2: 10}, 1), Worth({0: 1, 1: 1, 2: 0}, 2)], [one_die]))
    [[Fraction(5, 2)], [Fraction(9, 20)]]
    """
    reaches = [list(accumulate(accumulate(reversed(roll.dense()))))[::-1] for roll in rolls]
    for table in tables:
        worths = [table.weights[number] for number in range(len(table.weights))]
        slopes = list(map(sub, worths, [0, *worths]))
        bends = list(map(sub, slopes, [0, *slopes]))
        sizes = list(filter(None, bends))
        yield [
            Fraction(sum(map(mul, sizes, compress(reach, bends))), table.total * roll.total)
            for roll, reach in zip(rolls, reaches, strict=True)
        ]


def die_by_die(table: Worth, pool: Pool) -> list[Fraction]:
    """What `Worth.of` gives for this pool with no dice, with one, and so on up to all of them.

    Each die is read backward into the table, which is less work than making every one of those pools.

    >>> die_by_die(Worth({0: 0, 1: 1, 2: 1, 3: 1, 4: 1}, 1), Pool(2))
    [Fraction(0, 1), Fraction(2, 5), Fraction(16, 25)]
    """
    blank, single, double = exact.polynomial(pool.die)
    row = [table.weights.get(max(0, pool.automatic + rolled), 0) for rolled in range(2 * pool.size + 1)]
    found = []
    for dice in range(pool.size + 1):
        found.append(Fraction(row[0], table.total * (blank + single + double) ** dice))
        steps = zip(row, row[1:], row[2:], strict=False)
        row = [blank * same + single * next_ + double * beyond for same, next_, beyond in steps]
    return found


Valuer = Callable[[Collection[int]], Worth]


def _face_value(numbers: Collection[int]) -> Worth:
    return Worth(dict(zip(numbers, numbers, strict=True)), 1)


def worth(steps: Sequence[Step], starts: Collection[int], end: Valuer = _face_value) -> Worth:
    """The average that the steps end on, from each start. `end` may value the endings otherwise.

    >>> worth([Apply("Plus one", lambda dice: dice + 1), RollDamage()], [0, 4])
    Worth(weights={0: 2, 4: 10}, total=5)

    A die that cancels successes takes none 6 times in 10, one 3 times, and two once:

    >>> [worth([Cancel("Parry", Pool(1))], [start]).of(Distribution.certain(start)) for start in (0, 1, 3)]
    [Fraction(0, 1), Fraction(3, 5), Fraction(5, 2)]

    Steps may follow the damage. If only the first level counts, two dice are worth 1 − 0.6²:

    >>> worth([RollDamage(), Apply("One at most", lambda levels: min(levels, 1))], [0, 1, 2])
    Worth(weights={0: 0, 1: 10, 2: 16}, total=25)
    """
    if not steps:
        return end(starts)
    step, rest = steps[0], steps[1:]
    if isinstance(step, Apply):
        results = list(map(step.rule, starts))
        weights, total = worth(rest, set(results), end)
        return Worth(dict(zip(starts, map(weights.__getitem__, results), strict=True)), total)
    if isinstance(step, RollDamage):
        most = Pool(max(starts), DAMAGE).size
        if rest or end is not _face_value:
            return _before_damage(starts, worth(rest, range(most + 1), end))
        blank, single, _ = exact.polynomial(DAMAGE)
        return Worth({dice: dice * single if dice > 0 else 0 for dice in starts}, blank + single)
    if isinstance(step, Cancel):
        return _before_cancel(starts, step.pool, worth(rest, range(max(0, *starts) + 1), end))
    outcomes = {start: step.solve(Distribution.certain(start)) for start in starts}
    weights, total = worth(rest, {value for each in outcomes.values() for value in each.weights}, end)
    summed = {s: sum(weights[v] * w for v, w in each.weights.items()) for s, each in outcomes.items()}
    return Worth(summed, total * exact.successes(step.pool).total)


def _before_damage(sizes: Collection[int], after: Worth) -> Worth:
    """Add dice one at a time: each leaves the successes as they are, or adds one."""
    blank, single, _ = exact.polynomial(DAMAGE)
    sides, most = blank + single, len(after.weights) - 1
    row = [after.weights[rolled] for rolled in range(most + 1)]
    varied = max((rolled + 1 for rolled, value in enumerate(row) if value != row[-1]), default=0)
    row, by_size = row[: varied + 1], []
    for size in range(most + 1):
        by_size.append(row[0] * sides ** (most - size))
        row = [blank * same + single * more for same, more in pairwise([*row[: most - size + 1], row[-1]])]
    return Worth({size: by_size[max(0, size)] for size in sizes}, after.total * sides**most)


def _before_cancel(starts: Collection[int], pool: Pool, after: Worth) -> Worth:
    """Each success of the pool comes off the number, down to 0."""
    row = [after.weights[left] for left in range(len(after.weights))]
    nothing = row[0]
    rolled = exact.successes(pool._replace(automatic=0))
    theirs = rolled.dense()
    gains = [value - nothing for value in reversed(row)]
    weights = {
        start: nothing * rolled.total + sum(map(mul, theirs, gains[len(row) - 1 - start + pool.automatic :]))
        for start in starts
    }
    return Worth(weights, after.total * rolled.total)
