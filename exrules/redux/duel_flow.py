"""How the weight of a duel moves through its grid, attack by attack, in whole numbers or in floats.

Cell (i, j) holds the fights in which A has lost i levels and B has lost j.
"""

from typing import Generic, NamedTuple, TypeVar

N = TypeVar("N", int, float)
_Grid = list[list[N]]


class Blows(NamedTuple, Generic[N]):
    """The weights of 0, 1, 2… levels from one fighter's attack. The last is that of a felling blow."""

    fresh: list[N]
    cascading: list[N]


class Flow(Generic[N]):
    """The weight waiting in each cell: for A or B to attack second, or for the round after A or B did so.

    The last row and column hold the fights that are over. Making one plays the fight's first attack.
    """

    def __init__(self, a_leads: N, rolls: N, a_opening: list[N], b_opening: list[N]) -> None:
        self._rolls: N = rolls
        grids = [[[0 * rolls] * len(a_opening) for _ in b_opening] for _ in range(4)]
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
        self.a_second[i][j] = self.b_second[i][j] = 0

    def wins(self, a_total: N, b_total: N) -> tuple[N, N]:
        """The weight of A's wins and of B's. A second attack that was never made still has its total.

        >>> Flow(3, 4, [1, 1], [1, 1]).wins(a_total=2, b_total=10)
        (30, 2)
        """
        return (
            sum(row[-1] for row in self.a_last) + b_total * sum(row[-1] for row in self.b_second),
            sum(self.b_last[-1]) + a_total * sum(self.a_second[-1]),
        )


def _first_attack(blows: Blows[N], again: N, anew: N) -> list[N]:
    """The levels dealt by a round's first attacker. `again` is the weight of their having acted last too."""
    if blows.fresh == blows.cascading:
        either = again + anew
        return [either * fresh for fresh in blows.fresh]
    return [again * cascading + anew * fresh for fresh, cascading in zip(*blows, strict=True)]
