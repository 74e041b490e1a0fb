"""The exact odds of the duel that [exrules.redux.duel][] describes.

Wounds never heal, so the fight crosses a grid of (levels that one has lost, levels that the other has) and
can loop only within a cell. Each cell is a pair of equations for how many rounds begin there: one for the
rounds after A acted last, and one for those after B did. The cells are solved in order, in whole numbers.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import chain, product, repeat
from math import gcd, lcm, log10, prod
from typing import NamedTuple

from exrules.base.takedown import spread_out
from exrules.dice.pool import DAMAGE, Pool
from exrules.dice.procedure import RollDamage, solve
from exrules.errors import BadInput
from exrules.redux.duel import Duelist, Guard, blow, defense_of, initiative_of, penalties
from exrules.redux.duel_flow import Blows, Flow
from exrules.redux.initiative import chance_to_go_first
from exrules.rulings import UNSWITCHED, Switched

MOST_WORK = 2 * 10**10
SLOW_WORK = 4 * 10**8  # about a quarter of a second in a browser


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
            for wound, guard in product(set(theirs), (Guard.FRESH, Guard.CASCADING))
        }
        self._opening = 0, defense_of(target, Guard.UNDECLARED, 0, switched)
        self._later = set(product(self.wounds, self._guards.values()))
        meetings = {self._opening, *self._later}
        self.attacks = {key: blow(attacker, key[0], target, key[1], switched) for key in meetings}
        self._theirs = theirs
        self.blows: list[list[Blows[int]]] = []  # once solved: by own levels lost, then the target's

    def digits(self) -> float:
        """About how long `total` will be. The opening attack is the largest."""
        opening = self.attacks[self._opening]
        steps = [*opening.to_hit, *opening.to_wound]
        sizes = solve(steps[: [type(step) for step in steps].index(RollDamage)])
        return log10(sizes.total) + Pool(max(sizes.weights), DAMAGE).size * log10(5)

    def solve(self) -> Iterator[None]:
        """Solve each different attack and pause after it. A second call only pauses."""
        if self.blows:
            yield from repeat(None, len(self.attacks))
            return
        levels, dealt = len(self._theirs), {}
        for key, attack in self.attacks.items():
            dealt[key] = attack.odds(enough=levels).levels
            yield
        self.total = lcm(*[dealt[key].total for key in self._later])
        rows = {key: spread_out(dealt[key], self.total, levels) for key in self._later}
        self.opening_total = dealt[self._opening].total
        self.opening = spread_out(dealt[self._opening], self.opening_total, levels)

        def row(wound: int, lost: int, guard: Guard) -> list[int]:
            whole = rows[wound, self._guards[self._theirs[lost], guard]]
            return [*whole[: levels - lost], sum(whole[levels - lost :])]

        by_wound = {
            wound: [Blows(row(wound, n, Guard.FRESH), row(wound, n, Guard.CASCADING)) for n in range(levels)]
            for wound in set(self.wounds)
        }
        self.blows = [by_wound[wound] for wound in self.wounds]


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
        self.is_slow = work > SLOW_WORK
        first = cache(chance_to_go_first)
        ours, theirs = (
            {wound: initiative_of(fighter, wound, switched) for wound in set(side.wounds)}
            for fighter, side in ((a, self._a), (b, self._b))
        )
        leads = [[first(ours[one], theirs[other]) for other in self._b.wounds] for one in self._a.wounds]
        self._rolls = lcm(*{lead.denominator for row in leads for lead in row})
        self._leads = [[lead.numerator * self._rolls // lead.denominator for lead in row] for row in leads]
        self._cells = list(product(range(rows), range(columns)))
        self.steps = len(self._a.attacks) + len(self._b.attacks) + len(self._cells) + 2
        self._odds: DuelOdds | None = None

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
        if self._odds is None:
            list(self.work())
        assert self._odds
        return self._odds

    def work(self) -> Iterator[None]:
        """Work out the odds, pausing `steps` times so that a caller can report progress or give up.

        >>> duel = Duel(*[Duelist(9, 9, 6, 4, essence=2, stamina=3, initiative=6)] * 2)
        >>> len(list(duel.work())) == duel.steps
        True
        """
        a, b = self._a, self._b
        yield from a.solve()
        yield from b.solve()
        whole = self._rolls * a.total * b.total
        loops = {cell: self._loop(*cell, whole) for cell in self._cells}
        # A fight meets each diagonal at most once, so every division below comes out even.
        parts = prod(divisor for _, divisor in {(i + j, loop[0]) for (i, j), loop in loops.items()})
        parts *= lcm(a.opening_total, b.opening_total)
        a_scale, b_scale = (parts // side.opening_total * side.total for side in (a, b))
        openings = [w * a_scale for w in a.opening], [w * b_scale for w in b.opening]
        flow = Flow(self._leads[0][0], self._rolls, *openings)
        rounds = parts  # the first
        for i, j in self._cells:
            ours, theirs = a.blows[i][j], b.blows[j][i]
            last_a = flow.a_last[i][j] + flow.a_second[j][i] * ours.fresh[0]
            last_b = flow.b_last[j][i] + flow.b_second[i][j] * theirs.fresh[0]
            if last_a or last_b:
                divisor, a_from_a, a_from_b, b_from_a, b_from_b = loops[i, j]
                last_a, last_b = last_a // divisor, last_b // divisor
                after_a, after_b = (
                    a_from_a * last_a + a_from_b * last_b,
                    b_from_a * last_a + b_from_b * last_b,
                )
                rounds += after_a + after_b
                flow.open(i, j, self._leads[i][j], after_a, after_b, ours, theirs)
            flow.close(i, j, ours, theirs)
            yield
        a_won, b_won = flow.wins(a.total, b.total)
        a_wins = Fraction(a_won, parts * whole)
        yield
        if a_won + b_won == parts * whole:
            self._odds = DuelOdds(a_wins, 1 - a_wins, Fraction(0), Fraction(rounds, parts))
        else:
            b_wins = Fraction(b_won, parts * whole)
            self._odds = DuelOdds(a_wins, b_wins, 1 - a_wins - b_wins, None)
        yield

    def _loop(self, i: int, j: int, whole: int) -> list[int]:
        """The determinant and adjugate that turn arrivals in a cell into the rounds that begin there."""
        ours, theirs, a_leads = self._a.blows[i][j], self._b.blows[j][i], self._leads[i][j]
        b_leads, both_miss = self._rolls - a_leads, ours.fresh[0] * theirs.fresh[0]
        a_from_a, b_from_b = whole - a_leads * both_miss, whole - b_leads * both_miss
        a_from_b = b_leads * ours.fresh[0] * theirs.cascading[0]
        b_from_a = a_leads * theirs.fresh[0] * ours.cascading[0]
        determinant = a_from_a * b_from_b - a_from_b * b_from_a
        # With none, no round after the first can draw blood: play that one, and the rest is stalemate.
        if not determinant:
            return [whole, 1, 0, 0, 1]
        loop = determinant, a_from_a, a_from_b, b_from_a, b_from_b
        common = gcd(*loop)  # In lowest terms, every number in the duel is shorter.
        return [each // common for each in loop]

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
        a, b = self._a, self._b
        list(chain(a.solve(), b.solve()))
        a_blows, b_blows = (
            [[Blows(*([w / side.total for w in row] for row in blows)) for blows in by] for by in side.blows]
            for side in (a, b)
        )
        openings = ([weight / side.opening_total for weight in side.opening] for side in (a, b))
        flow = Flow(self._leads[0][0] / self._rolls, 1.0, next(openings), next(openings))
        while True:
            live = [(i, j) for i, j in self._cells if flow.a_second[j][i] + flow.b_second[i][j] > 1e-12]
            for i, j in live:
                flow.close(i, j, a_blows[i][j], b_blows[j][i])
            yield flow.wins(1.0, 1.0)
            for i, j in self._cells:
                after_a, after_b = flow.a_last[i][j], flow.b_last[j][i]
                flow.a_last[i][j] = flow.b_last[j][i] = 0.0
                if after_a + after_b > 1e-12:
                    lead = self._leads[i][j] / self._rolls
                    flow.open(i, j, lead, after_a, after_b, a_blows[i][j], b_blows[j][i])
