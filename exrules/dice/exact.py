"""The exact solver's arithmetic.

A die is a polynomial whose coefficient of xᵏ counts the faces worth k successes: 6 + 3x + x² for a
standard die. A pool is that polynomial to the power of its size.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import gcd
from operator import mul

from exrules.dice.distribution import Distribution
from exrules.dice.pool import DAMAGE, FACES, Die, Pool


@lru_cache(maxsize=64)
def _polynomial(die: Die) -> tuple[int, int, int]:
    """Weights of 0, 1 and 2 successes on one die, in lowest terms."""
    scores = [die.score(face) for face in FACES]
    blank, single, double = (scores.count(successes) for successes in range(3))
    common = gcd(blank, single, double)
    return blank // common, single // common, double // common


def successes(pool: Pool) -> Distribution:
    """The exact distribution of a pool's successes, automatic ones included.

    >>> successes(Pool(1)).chances()
    {0: Fraction(3, 5), 1: Fraction(3, 10), 2: Fraction(1, 10)}
    >>> successes(Pool(10, automatic=1)).mean()
    Fraction(6, 1)
    """
    size = pool.size
    blank, single, double = _polynomial(pool.die)
    # For F = Pⁿ, P·F' = n·P'·F, so each coefficient follows from the two before it.
    before, weight = 0, blank**size
    weights = {pool.automatic: weight}
    for k in range(size * (2 if double else 1)):
        following = (single * (size - k) * weight + double * (2 * size - k + 1) * before) // (blank * (k + 1))
        before, weight = weight, following
        if weight:
            weights[pool.automatic + k + 1] = weight
    return Distribution(weights, (blank + single + double) ** size)


def botch_chance(pool: Pool) -> Fraction:
    """The chance that a pool botches.

    >>> botch_chance(Pool(2)), botch_chance(Pool(2, automatic=1)), botch_chance(Pool(2, DAMAGE))
    (Fraction(11, 100), Fraction(0, 1), Fraction(0, 1))
    """
    if pool.automatic:
        return Fraction(0)
    failing = [face for face in FACES if not pool.die.score(face)]
    harmless = [face for face in failing if not pool.die.threatens_botch(face)]
    return Fraction(len(failing) ** pool.size - len(harmless) ** pool.size, len(FACES) ** pool.size)


def combined(first: Distribution, second: Distribution, rule: Callable[[int, int], int]) -> Distribution:
    """The distribution of what a rule makes of two independent outcomes.

    >>> combined(successes(Pool(1)), successes(Pool(1)), max).weights
    {0: 36, 1: 45, 2: 19}
    """
    merged: dict[int, int] = {}
    for one, weight in first.weights.items():
        for other, other_weight in second.weights.items():
            result = rule(one, other)
            merged[result] = merged.get(result, 0) + weight * other_weight
    return Distribution(merged, first.total * second.total)


def left_after(standing: Distribution, pool: Pool) -> Distribution:
    """The successes still standing when a pool's successes cancel them one for one.

    >>> left_after(Distribution.certain(2), Pool(1)).chances()
    {0: Fraction(1, 10), 1: Fraction(3, 10), 2: Fraction(3, 5)}
    """
    rolled = successes(pool)
    ours, theirs = _dense(standing), _dense(rolled)
    weights = {left: w for left in range(1, len(ours)) if (w := sum(map(mul, ours[left:], theirs)))}
    total = standing.total * rolled.total
    if stopped := total - sum(weights.values()):
        weights[0] = stopped
    return Distribution(weights, total)


def damage_rolled(sizes: Distribution) -> Distribution:
    """The successes on a damage pool whose size is itself uncertain.

    Half the time no dice, otherwise one:

    >>> damage_rolled(Distribution({0: 1, 1: 1}, 2)).chances()
    {0: Fraction(4, 5), 1: Fraction(1, 5)}
    """
    most = Pool(max(sizes.weights), DAMAGE).size
    blank, single, _ = _polynomial(DAMAGE)
    sides = blank + single
    # n dice are blankⁿ(1 + y)ⁿ with y = x·single/blank, and a polynomial in (1 + y) expands by running sums.
    weight_of = _dense(sizes)
    sums = [weight_of[size] * blank**size * sides ** (most - size) for size in range(most, -1, -1)]
    weights = {}
    for rolled in range(most + 1):
        sums = list(accumulate(sums))
        weights[rolled] = sums.pop() // blank**rolled * single**rolled
    return Distribution(weights, sizes.total * sides**most)


def _dense(distribution: Distribution) -> list[int]:
    """The weights of 0, 1, 2 and so on. An outcome below 0 counts as 0."""
    weights = [0] * (max(0, *distribution.weights) + 1)
    for outcome, weight in distribution.weights.items():
        weights[max(0, outcome)] += weight
    return weights
