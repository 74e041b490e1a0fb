"""The best way to share an attack's dice among several targets."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from math import lcm
from operator import add

from exrules.base.attack import Attack
from exrules.base.payoffs import by_size, hits, scored


class Goal(StrEnum):
    """What a split should make the most of."""

    LEVELS = "Levels dealt"
    DOWN = "Targets down"
    HITS = "Targets hit"


def share_values(attack: Attack, health: int, goal: Goal, dice: int) -> list[Fraction]:
    """What a share of 0, 1, 2… up to `dice` dice is worth against a target with `health` levels left.

    Levels beyond those are wasted. Rulings: [splitting-an-attack][].

    >>> from exrules.redux.attack import attack
    >>> cut = attack(0, defense=1, base_damage=1, soak=0, essence=1)
    >>> [str(share_values(cut, 2, goal, dice=1)[1]) for goal in Goal]
    ['2/25', '2/125', '1/10']
    """
    counted = {
        Goal.LEVELS: scored(attack, lambda levels: min(levels, health)),
        Goal.DOWN: scored(attack, lambda levels: int(levels >= health)),
        Goal.HITS: hits(attack),
    }
    return by_size(counted[goal], dice)


def best_split(values: Sequence[Sequence[Fraction]]) -> list[int]:
    """The shares that are worth most in all, given each target's `share_values`. Ties favor the earlier.

    >>> best_split([[0, 1, 5, 6], [0, 2, 3, 4]]), best_split([[0, 0, 9], [0, 0, 9]])
    ([2, 1], [2, 0])
    >>> best_split([[0, 1, 2, 3], [0, 5, 5, 5], [0, 0, 7, 7]]), best_split([[0, 4, 4], [0, 3, 3], [0, 1, 6]])
    ([0, 1, 2], [1, 1, 0])
    """
    parts = lcm(*{value.denominator for row in values for value in row})
    rows = [[value.numerator * (parts // value.denominator) for value in row] for row in values]
    # most[t][n] is the most that n dice can make against target t and those after it.
    most = [rows[-1]]
    for row in reversed(rows[:-1]):
        most.insert(0, [max(map(add, row, most[0][dice::-1])) for dice in range(len(row))])
    shares, left = [], len(rows[0]) - 1
    for row, later in zip(rows, most[1:], strict=False):
        shares.append(max((row[share] + later[left - share], share) for share in range(left + 1))[1])
        left -= shares[-1]
    return [*shares, left]


def best_lead(
    plain: Sequence[Sequence[Fraction]], boosted: Sequence[Sequence[Fraction]]
) -> tuple[int, list[Sequence[Fraction]]]:
    """Which target should get the automatic successes, and every target's `share_values` once they have.

    `boosted` holds the values with those successes. A target with no dice gets none of them.

    >>> best_lead([[0, 1, 2], [0, 1, 2]], [[9, 2, 3], [0, 5, 6]])
    (1, [[0, 1, 2], [0, 5, 6]])
    """

    def led_by(lead: int) -> list[Sequence[Fraction]]:
        return [[row[0], *boosted[lead][1:]] if place == lead else row for place, row in enumerate(plain)]

    def worth(lead: int) -> Fraction:
        values = led_by(lead)
        return sum((row[share] for row, share in zip(values, best_split(values), strict=True)), Fraction())

    lead = max(range(len(plain)), key=worth)
    return lead, led_by(lead)


def even_split(dice: int, targets: int) -> list[int]:
    """Shares as equal as they can be.

    >>> even_split(11, 3)
    [4, 4, 3]
    """
    return [len(range(place, dice, targets)) for place in range(targets)]
