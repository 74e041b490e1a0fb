"""How the weight of a duel moves through its grid, attack by attack, in any kind of number.

Cell (i, j) holds the fights in which A has lost i levels and B has lost j.
"""

from decimal import Decimal
from math import gcd
from typing import Generic, NamedTuple, TypeVar

N = TypeVar("N", int, float, Decimal)
_Grid = list[list[N]]


class Blows(NamedTuple, Generic[N]):
    """The weights of 0, 1, 2… levels from one fighter's attack. The last is that of a felling blow."""

    fresh: list[N]
    cascading: list[N]

    @property
    def misses(self) -> tuple[N, N]:
        """The weight of no levels, against each defense.

        >>> Blows(fresh=[3, 1], cascading=[2, 2]).misses
        (3, 2)
        """
        return self.fresh[0], self.cascading[0]


class Loop(NamedTuple, Generic[N]):
    """Turns the arrivals in a cell into the rounds that begin there, after A acted last and after B did.

    `a_from_b` over `divisor` is the rounds after A, for each arrival after B. If the fight can stay in the
    cell for ever, only one round is counted, and the weights in `a_stalls` and `b_stalls` never leave.
    """

    divisor: N
    a_from_a: N
    a_from_b: N
    b_from_a: N
    b_from_b: N
    a_stalls: N
    b_stalls: N


def loop(
    rolls: int, whole: int, a_leads: int, a_misses: tuple[int, int], b_misses: tuple[int, int]
) -> Loop[int]:
    """Solve a cell's two equations. A leads on `a_leads` of the `rolls`, and a round's weights total `whole`.

    A always leads, and each misses half the time. A quarter of the rounds repeat, so each arrival begins 4/3:

    >>> loop(rolls=1, whole=4, a_leads=1, a_misses=(1, 1), b_misses=(1, 1))[:5]
    (12, 3, 0, 1, 4)
    """
    (a_fresh, a_cascading), (b_fresh, b_cascading), b_leads = a_misses, b_misses, rolls - a_leads
    # The weights of a round with no blood, by who acts last in it and who did in the round before.
    a_after_a, a_after_b = b_leads * a_fresh * b_fresh, b_leads * a_fresh * b_cascading
    b_after_a, b_after_b = a_leads * b_fresh * a_cascading, a_leads * b_fresh * a_fresh
    determinant = (whole - a_after_a) * (whole - b_after_b) - a_after_b * b_after_a
    if not determinant:
        return Loop(whole, 1, 0, 0, 1, a_after_a + b_after_a, a_after_b + b_after_b)
    terms = determinant, whole - b_after_b, a_after_b, b_after_a, whole - a_after_a, 0, 0
    common = gcd(*terms)  # In lowest terms, every number in the duel is shorter.
    return Loop(*(term // common for term in terms))


class Flow(Generic[N]):
    """The weight waiting in each cell: for A or B to attack second, or for the round after A or B did so.

    The last row and column hold the fights that are over. Making one plays the fight's first attack.
    """

    def __init__(self, a_leads: N, rolls: N, a_opening: list[N], b_opening: list[N]) -> None:
        self._rolls: N = rolls
        self._none: N = rolls - rolls
        grids = [[[self._none] * len(a_opening) for _ in b_opening] for _ in range(4)]
        self.a_second: _Grid[N] = grids[0]
        self.b_second: _Grid[N] = grids[1]
        self.a_last: _Grid[N] = grids[2]
        self.b_last: _Grid[N] = grids[3]
        self.b_second[0] = [a_leads * weight for weight in a_opening]
        for row, weight in zip(self.a_second, b_opening, strict=True):
            row[0] = (rolls - a_leads) * weight

    def open(self, i: int, j: int, a_leads: N, after_a: N, after_b: N, a: Blows[N], b: Blows[N]) -> None:
        """Play the first attack of the rounds that begin in a cell, after A acted last and after B did.

        >>> flow, blows = Flow(1, 1, [0, 0], [0, 0]), Blows(fresh=[3, 1], cascading=[2, 2])
        >>> flow.open(0, 0, 1, 10, 1, blows, blows)
        >>> flow.b_second[0]
        [23, 21]
        """
        for lost, weight in enumerate(_first_attack(a, a_leads * after_a, a_leads * after_b), j):
            self.b_second[i][lost] += weight
        b_leads = self._rolls - a_leads
        for lost, weight in enumerate(_first_attack(b, b_leads * after_b, b_leads * after_a), i):
            self.a_second[lost][j] += weight

    def close(self, i: int, j: int, a: Blows[N], b: Blows[N]) -> None:
        """Play the second attacks that are waiting in a cell.

        >>> flow, blows = Flow(1, 1, [2, 0], [0, 0]), Blows(fresh=[3, 1], cascading=[2, 2])
        >>> flow.close(0, 0, blows, blows)
        >>> flow.b_last
        [[6, 0], [2, 0]]
        """
        row, waiting = self.a_last[i], self.a_second[i][j]
        for lost, weight in enumerate(a.fresh, j):
            row[lost] += waiting * weight
        waiting = self.b_second[i][j]
        for lost, weight in enumerate(b.fresh, i):
            self.b_last[lost][j] += waiting * weight
        self.a_second[i][j] = self.b_second[i][j] = self._none

    def wins(self, a_total: N, b_total: N) -> tuple[N, N]:
        """The weight of A's wins and of B's. A second attack that was never made still has its total.

        >>> Flow(3, 4, [1, 1], [1, 1]).wins(a_total=2, b_total=10)
        (30, 2)
        """
        none = self._none
        return (
            sum((row[-1] for row in self.a_last), none)
            + b_total * sum((row[-1] for row in self.b_second), none),
            sum(self.b_last[-1], none) + a_total * sum(self.a_second[-1], none),
        )


def _first_attack(blows: Blows[N], again: N, anew: N) -> list[N]:
    """The levels dealt by a round's first attacker. `again` is the weight of their having acted last too."""
    if blows.fresh == blows.cascading:
        either = again + anew
        return [either * fresh for fresh in blows.fresh]
    return [again * cascading + anew * fresh for fresh, cascading in zip(*blows, strict=True)]
