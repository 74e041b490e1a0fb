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

    A grid's rows run along the levels of whoever was just attacked, and each ends with their having fallen.
    So `a_last` and `b_second` are read `[i][j]`, and the other two `[j][i]`. Making a flow plays the fight's
    first attack.
    """

    def __init__(self, a_leads: N, rolls: N, a_opening: list[N], b_opening: list[N]) -> None:
        self._rolls: N = rolls
        rows, columns = len(b_opening), len(a_opening)
        self.a_last: _Grid[N] = [[0 * rolls] * columns for _ in range(rows)]
        self.b_second: _Grid[N] = [[0 * rolls] * columns for _ in range(rows)]
        self.b_last: _Grid[N] = [[0 * rolls] * rows for _ in range(columns)]
        self.a_second: _Grid[N] = [[0 * rolls] * rows for _ in range(columns)]
        _deal(self.b_second[0], 0, a_leads, a_opening)
        _deal(self.a_second[0], 0, rolls - a_leads, b_opening)

    def open(self, i: int, j: int, a_leads: N, after_a: N, after_b: N, a: Blows[N], b: Blows[N]) -> None:
        """Play the first attack of the rounds that begin in a cell, after A acted last and after B did.

        >>> flow, blows = Flow(1, 1, [0, 0], [0, 0]), Blows(fresh=[3, 1], cascading=[2, 2])
        >>> flow.open(0, 0, 1, 10, 1, blows, blows)
        >>> flow.b_second[0]
        [23, 21]
        """
        b_leads = self._rolls - a_leads
        _attack_first(self.b_second[i], j, a, a_leads * after_a, a_leads * after_b)
        _attack_first(self.a_second[j], i, b, b_leads * after_b, b_leads * after_a)

    def close(self, i: int, j: int, a: Blows[N], b: Blows[N]) -> None:
        """Play the second attacks that are waiting in a cell.

        >>> flow, blows = Flow(1, 1, [2, 0], [0, 0]), Blows(fresh=[3, 1], cascading=[2, 2])
        >>> flow.close(0, 0, blows, blows)
        >>> flow.b_last
        [[6, 2], [0, 0]]
        """
        _deal(self.a_last[i], j, self.a_second[j][i], a.fresh)
        _deal(self.b_last[j], i, self.b_second[i][j], b.fresh)
        self.a_second[j][i] = self.b_second[i][j] = 0

    def wins(self, a_total: N, b_total: N) -> tuple[N, N]:
        """The weight of A's wins and of B's. A second attack that was never made still has its total.

        >>> Flow(3, 4, [1, 1], [1, 1]).wins(a_total=2, b_total=10)
        (30, 2)
        """
        return (
            sum(row[-1] for row in self.a_last) + b_total * sum(row[-1] for row in self.b_second),
            sum(row[-1] for row in self.b_last) + a_total * sum(row[-1] for row in self.a_second),
        )


def _deal(row: list[N], lost: int, waiting: N, blow: list[N]) -> None:
    """Share out what is `waiting` along the row of the target's levels, from those that they have `lost`."""
    for place, weight in enumerate(blow, lost):
        row[place] += waiting * weight


def _attack_first(row: list[N], lost: int, blows: Blows[N], again: N, anew: N) -> None:
    """The round's first attack. `again` is the weight of the attacker's having acted last too."""
    fresh, cascading = blows
    if fresh == cascading:
        _deal(row, lost, again + anew, fresh)
    else:
        for levels, weight in enumerate(fresh):
            row[lost + levels] += again * cascading[levels] + anew * weight
