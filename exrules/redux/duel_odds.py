"""The exact odds of the duel that [exrules.redux.duel][] describes.

Wounds never heal, so the fight crosses a grid of (levels that one has lost, levels that the other has) and
can loop only within a cell. Each cell is a pair of equations for how many rounds begin there: one for the
rounds after A acted last, and one for those after B did. The cells are solved in order: in whole numbers for
exact fractions, which run to thousands of digits, or in decimals for figures that are only to be read.
"""

from collections.abc import Callable, Iterator
from decimal import Context, localcontext
from fractions import Fraction
from functools import cache, cached_property, partial
from itertools import product
from math import lcm, log10, prod
from operator import floordiv, truediv
from typing import NamedTuple

from exrules.base.takedown import spread_out
from exrules.dice.pool import DAMAGE, Pool
from exrules.dice.procedure import RollDamage, solve
from exrules.errors import BadInput
from exrules.redux.duel import Duelist, Guard, blow, defense_of, initiative_of, penalties
from exrules.redux.duel_flow import Blows, Flow, Loop, N, loop
from exrules.redux.initiative import chance_to_go_first
from exrules.rulings import UNSWITCHED, Switched

MOST_WORK = 2 * 10**10
_DECLARED = Guard.FRESH, Guard.CASCADING


class DuelOdds(NamedTuple):
    """Each fighter's chance to win, the chance that neither does, and the length of a fight sure to end."""

    a_wins: Fraction
    b_wins: Fraction
    stalemate: Fraction
    mean_rounds: Fraction | None


class _Side:
    """One fighter's attacks in every cell, as weights out of one `total`. The opening one has its own."""

    def __init__(self, attacker: Duelist, target: Duelist, switched: Switched) -> None:
        self.wounds, theirs = penalties(attacker, switched), penalties(target, switched)
        self._guards = {
            (wound, guard): defense_of(target, guard, wound, switched)
            for wound, guard in product(set(theirs), _DECLARED)
        }
        self._opening = 0, defense_of(target, Guard.UNDECLARED, 0, switched)
        self._later = set(product(self.wounds, self._guards.values()))
        meetings = {self._opening, *self._later}
        self.attacks = {key: blow(attacker, key[0], target, key[1], switched) for key in meetings}
        self._theirs = theirs

    def digits(self) -> float:
        """About how long `total` will be. The opening attack is the largest."""
        opening = self.attacks[self._opening]
        steps = [*opening.to_hit, *opening.to_wound]
        sizes = solve(steps[: [type(step) for step in steps].index(RollDamage)])
        return log10(sizes.total) + Pool(max(sizes.weights), DAMAGE).size * log10(5)

    def solve(self) -> Iterator[None]:
        """Solve each different attack, pausing after each."""
        levels, dealt = len(self._theirs), {}
        for key, attack in self.attacks.items():
            dealt[key] = attack.odds(enough=levels).levels
            yield
        self.total = lcm(*[dealt[key].total for key in self._later])
        self._rows = {key: spread_out(dealt[key], self.total, levels) for key in self._later}
        self.opening_total = dealt[self._opening].total
        self.opening = spread_out(dealt[self._opening], self.opening_total, levels)

    def blows(self, number: Callable[[int], N]) -> list[list[Blows[N]]]:
        """The attacks as one kind of number: by the attacker's levels lost, and then the target's."""
        rows = {key: list(map(number, row)) for key, row in self._rows.items()}
        by_wound: dict[int, list[Blows[N]]] = {wound: [] for wound in self.wounds}
        for (wound, blows), (lost, theirs) in product(by_wound.items(), enumerate(self._theirs)):
            fresh, cascading = (rows[wound, self._guards[theirs, guard]] for guard in _DECLARED)
            blows.append(Blows(_felling(fresh, lost), _felling(cascading, lost)))
        return [by_wound[wound] for wound in self.wounds]


def _felling(weights: list[N], lost: int) -> list[N]:
    """The weights of each number of levels, for a target whom `lost` fewer will fell."""
    row = weights[: len(weights) - lost]
    row[-1] = sum(weights[len(row) :], row[-1])
    return row


class Duel:
    """A duel between A and B. One whose exact fractions would be too long to work out is refused.

    >>> jade = Duelist(9, 9, 6, 4, essence=2, stamina=3, initiative=6)
    >>> Duel(jade, jade).odds().a_wins
    Fraction(1, 2)
    """

    def __init__(self, a: Duelist, b: Duelist, switched: Switched = UNSWITCHED) -> None:
        self._a, self._b = _Side(a, b, switched), _Side(b, a, switched)
        rows, columns = len(self._a.wounds), len(self._b.wounds)
        work = (self._a.digits() + self._b.digits()) ** 2 * rows * columns * (rows + columns) * 8
        if work > MOST_WORK:
            raise BadInput(
                "These pools and health tracks together are past the limit for an exact duel. "
                "Lower the dice, the damage or the Stamina, or simulate the fight."
            )
        first = cache(chance_to_go_first)
        ours, theirs = (
            {wound: initiative_of(fighter, wound, switched) for wound in set(side.wounds)}
            for fighter, side in ((a, self._a), (b, self._b))
        )
        leads = [[first(ours[one], theirs[other]) for other in self._b.wounds] for one in self._a.wounds]
        self._rolls = lcm(*{lead.denominator for row in leads for lead in row})
        self._leads = [[lead.numerator * self._rolls // lead.denominator for lead in row] for row in leads]
        self._cells = list(product(range(rows), range(columns)))
        self.steps = len(self._a.attacks) + len(self._b.attacks)
        self._is_solved = False

    def odds(self) -> DuelOdds:
        """Who wins, and how soon.

        >>> child = Duelist(0, 0, 0, 0, essence=1, stamina=1, initiative=2)
        >>> Duel(child, child).odds()
        DuelOdds(a_wins=Fraction(0, 1), b_wins=Fraction(0, 1), stalemate=Fraction(1, 1), mean_rounds=None)
        >>> giant = Duelist(40, 40, 90, 40, essence=5, stamina=5, initiative=20)
        >>> odds = Duel(giant, child).odds()
        >>> odds.a_wins, odds.b_wins, odds.stalemate, round(odds.mean_rounds)
        (Fraction(1, 1), Fraction(0, 1), Fraction(0, 1), 1)
        """
        return self._exact

    @cached_property
    def _exact(self) -> DuelOdds:
        # A fight meets each diagonal at most once, so with this many parts every division comes out even.
        parts = prod(
            divisor for _, divisor in {(i + j, each.divisor) for (i, j), each in self._loops.items()}
        )
        parts *= lcm(self._a.opening_total, self._b.opening_total)
        a_won, b_won, stalled, rounds = self._ends(int, floordiv, parts)
        a_wins, stalemate = (Fraction(weight, a_won + b_won + stalled) for weight in (a_won, stalled))
        mean_rounds = None if stalemate else Fraction(rounds, parts)
        return DuelOdds(a_wins, 1 - a_wins - stalemate, stalemate, mean_rounds)

    def close_odds(self) -> DuelOdds:
        """The same to 20 figures, for far less work. A chance is 0 or 1 only if it is exactly so.

        >>> duel = Duel(Duelist(9, 6, 6, 4, 2, 1, initiative=6), Duelist(8, 6, 9, 2, 2, 1, initiative=8))
        >>> abs(duel.close_odds().a_wins - duel.odds().a_wins) < 1e-20
        True
        """
        with localcontext(Context(prec=28)) as digits:  # Unlike a float, a decimal never fades to 0.
            ends = self._ends(digits.create_decimal, truediv, digits.create_decimal(1))
        a_won, b_won, stalled, rounds = map(Fraction, ends)
        every = a_won + b_won + stalled
        return DuelOdds(a_won / every, b_won / every, stalled / every, None if stalled else rounds)

    def work(self) -> Iterator[None]:
        """Solve the attacks ahead of the odds, pausing `steps` times for a caller to report or give up.

        >>> duel = Duel(*[Duelist(9, 9, 6, 4, essence=2, stamina=3, initiative=6)] * 2)
        >>> len(list(duel.work())) == duel.steps
        True
        """
        if not self._is_solved:
            yield from self._a.solve()
            yield from self._b.solve()
            self._is_solved = True

    @cached_property
    def _loops(self) -> dict[tuple[int, int], Loop[int]]:
        list(self.work())
        a_blows, b_blows = self._a.blows(int), self._b.blows(int)
        solved = cache(partial(loop, self._rolls, self._rolls * self._a.total * self._b.total))
        return {
            (i, j): solved(self._leads[i][j], a_blows[i][j].misses, b_blows[j][i].misses)
            for i, j in self._cells
        }

    def _ends(self, number: Callable[[int], N], divided: Callable[[N, N], N], parts: N) -> tuple[N, N, N, N]:
        """The weights of A's wins, of B's and of stalemate. Last comes the average rounds, times `parts`."""
        loops = {each: Loop(*map(number, each)) for each in set(self._loops.values())}
        a, b = self._a, self._b
        a_blows, b_blows = a.blows(number), b.blows(number)
        a_scale, b_scale = (
            divided(parts, number(side.opening_total)) * number(side.total) for side in (a, b)
        )
        openings = [number(w) * a_scale for w in a.opening], [number(w) * b_scale for w in b.opening]
        flow = Flow(number(self._leads[0][0]), number(self._rolls), *openings)
        stalled, rounds = number(0), parts  # the first round
        for i, j in self._cells:
            ours, theirs = a_blows[i][j], b_blows[j][i]
            last_a = flow.a_last[i][j] + flow.a_second[i][j] * ours.fresh[0]
            last_b = flow.b_last[i][j] + flow.b_second[i][j] * theirs.fresh[0]
            if last_a or last_b:
                here = loops[self._loops[i, j]]
                last_a, last_b = divided(last_a, here.divisor), divided(last_b, here.divisor)
                after_a = here.a_from_a * last_a + here.a_from_b * last_b
                after_b = here.b_from_a * last_a + here.b_from_b * last_b
                rounds += after_a + after_b
                stalled += here.a_stalls * after_a + here.b_stalls * after_b
                flow.open(i, j, number(self._leads[i][j]), after_a, after_b, ours, theirs)
            flow.close(i, j, ours, theirs)
        a_won, b_won = flow.wins(number(a.total), number(b.total))
        return a_won, b_won, stalled, rounds

    def rough_wins(self) -> Iterator[tuple[float, float]]:
        """The chances, as floats, that A and that B has won after one round, after two, and so on.

        >>> giant = Duelist(40, 40, 90, 40, essence=5, stamina=5, initiative=20)
        >>> child = Duelist(0, 0, 0, 0, essence=1, stamina=1, initiative=2)
        >>> [round(chance, 3) for chance in next(Duel(giant, child).rough_wins())]
        [1.0, 0.0]

        In the long run they come to the exact chances:

        >>> from itertools import islice
        >>> duel = Duel(Duelist(9, 6, 6, 4, 2, 1, initiative=6), Duelist(8, 6, 9, 2, 2, 1, initiative=8))
        >>> a_wins, b_wins = next(islice(duel.rough_wins(), 99, None))
        >>> abs(a_wins - duel.odds().a_wins) + abs(b_wins - duel.odds().b_wins) < 1e-6
        True
        """
        list(self.work())
        a, b = self._a, self._b
        a_blows, b_blows = a.blows(lambda weight: weight / a.total), b.blows(lambda weight: weight / b.total)
        openings = ([weight / side.opening_total for weight in side.opening] for side in (a, b))
        flow = Flow(self._leads[0][0] / self._rolls, 1.0, next(openings), next(openings))
        while True:
            live = [(i, j) for i, j in self._cells if flow.a_second[i][j] + flow.b_second[i][j] > 1e-12]
            for i, j in live:
                flow.close(i, j, a_blows[i][j], b_blows[j][i])
            yield flow.wins(1.0, 1.0)
            for i, j in self._cells:
                after_a, after_b = flow.a_last[i][j], flow.b_last[i][j]
                flow.a_last[i][j] = flow.b_last[i][j] = 0.0
                if after_a + after_b > 1e-12:
                    lead = self._leads[i][j] / self._rolls
                    flow.open(i, j, lead, after_a, after_b, a_blows[i][j], b_blows[j][i])
