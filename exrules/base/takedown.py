"""One attack, repeated until its target falls."""

from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from math import lcm, prod
from operator import mul
from typing import Any, TypeVar

from exrules.base.attack import Attack, AttackOdds
from exrules.base.health import Track
from exrules.dice.distribution import Distribution

Guard = TypeVar("Guard", bound=Hashable)
Weight = TypeVar("Weight", int, float)


def standing(track: Track) -> list[int]:
    """The wound penalty with no level lost, then with one, and so on for as long as its owner stands.

    >>> standing((-1, -2, None))
    [0, -1, -2]
    """
    return [0, *(penalty for penalty in track if penalty is not None)]


def spread_out(levels: Distribution, total: int, most: int) -> list[int]:
    """The weights of 0 to `most` levels, out of a multiple of their own total.

    >>> spread_out(Distribution({0: 3, 2: 2}, 5), total=10, most=3)
    [6, 0, 4, 0]
    """
    scale = total // levels.total
    return [levels.weights.get(dealt, 0) * scale for dealt in range(most + 1)]


class Takedown:
    """An attack that repeats against a target who only defends, and whose wounds weaken that defense.

    Args:
        track: The target's health track.
        guard: The target's defense under a wound penalty.
        attack: The attack against such a defense. Equal defenses are solved once.

    >>> from exrules.dice.pool import Pool
    >>> from exrules.dice.procedure import RollDamage, Throw
    >>> jab = Attack([Throw("Attack", Pool(0, automatic=1))], [RollDamage()])
    >>> felling = Takedown((0, None), guard=lambda wound: 0, attack=lambda guard: jab)
    >>> felling.mean_attacks()
    Fraction(5, 1)
    """

    def __init__(
        self, track: Track, guard: Callable[[int], Guard], attack: Callable[[Guard], Attack]
    ) -> None:
        self.penalties = standing(track)
        self.levels = len(self.penalties)
        self.guards: dict[int, Any] = {penalty: guard(penalty) for penalty in dict.fromkeys(self.penalties)}
        self.attacks = {defense: attack(defense) for defense in dict.fromkeys(self.guards.values())}
        self._odds: dict[Hashable, AttackOdds] = {}

    def attack_at(self, penalty: int) -> Attack:
        """The attack as it meets a target with this wound penalty.

        >>> Takedown((-1, None), guard=abs, attack=lambda guard: f"Against {guard}").attack_at(-1)
        'Against 1'
        """
        return self.attacks[self.guards[penalty]]

    def odds_at(self, penalty: int) -> AttackOdds:
        """That attack's odds. Levels past the end of the whole track are not counted.

        >>> from exrules.dice.procedure import Apply
        >>> sure = Attack([Apply("Hits", lambda _: 1)], [Apply("Levels", lambda _: 9)])
        >>> Takedown((0, None), abs, lambda guard: sure).odds_at(0).levels.chances()
        {2: Fraction(1, 1)}
        """
        defense = self.guards[penalty]
        if defense not in self._odds:
            self._odds[defense] = self.attacks[defense].odds(enough=self.levels)
        return self._odds[defense]

    def mean_attacks(self) -> Fraction | None:
        """The average number of attacks that it takes, or `None` if the target may never fall.

        >>> from exrules.dice.procedure import Apply
        >>> sure = Attack([Apply("Hits", lambda _: 1)], [Apply("Levels", lambda _: 2)])
        >>> Takedown((0, 0, None), abs, lambda guard: sure).mean_attacks()
        Fraction(2, 1)
        >>> print(Takedown((None,), abs, lambda guard: sure._replace(to_wound=[])).mean_attacks())
        None
        """
        rows, total = self._rows()
        # Every figure below is a whole number of these parts, so nothing is reduced until the end.
        parts = prod([total - row[0] or 1 for row in rows])
        arrivals, stays = [parts] + [0] * (self.levels - 1), 0
        for lost, row in enumerate(rows):
            if not arrivals[lost]:
                continue
            if row[0] == total:
                return None
            stay = arrivals[lost] // (total - row[0])
            stays += stay
            for dealt in range(1, self.levels - lost):
                arrivals[lost + dealt] += stay * row[dealt]
        return Fraction(stays * total, parts)

    def falls(self) -> Iterator[Fraction]:
        """The chance that the target is down after one attack, after two, and so on without end.

        >>> from exrules.dice.procedure import Apply
        >>> sure = Attack([Apply("Hits", lambda _: 1)], [Apply("Levels", lambda _: 2)])
        >>> falls = Takedown((0, 0, None), abs, lambda guard: sure).falls()
        >>> next(falls), next(falls)
        (Fraction(0, 1), Fraction(1, 1))
        """
        rows, total = self._rows()
        whole = 1
        for upright in _upright(rows):
            whole *= total
            yield Fraction(whole - upright, whole)

    def rough_falls(self) -> Iterator[float]:
        """The same chances as floats, which stay quick however many attacks it takes.

        >>> from exrules.dice.procedure import Apply
        >>> sure = Attack([Apply("Hits", lambda _: 1)], [Apply("Levels", lambda _: 3)])
        >>> next(Takedown((0, 0, None), abs, lambda guard: sure).rough_falls())
        1.0
        """
        rows, total = self._rows()
        return (1 - upright for upright in _upright([[weight / total for weight in row] for row in rows]))

    def _rows(self) -> tuple[list[list[int]], int]:
        """For each number of levels lost, the weights of the levels dealt next; and their common total."""
        dealt = {penalty: self.odds_at(penalty).levels for penalty in self.guards}
        total = lcm(*[levels.total for levels in dealt.values()])
        rows = {penalty: spread_out(levels, total, self.levels) for penalty, levels in dealt.items()}
        return [rows[penalty] for penalty in self.penalties], total


def _upright(rows: list[list[Weight]]) -> Iterator[Weight]:
    """The weight of the target still standing, after each attack."""
    into = [[rows[start][lost - start] for start in range(lost + 1)] for lost in range(len(rows))]
    at = rows[0][: len(rows)]
    while True:
        yield sum(at)
        at = [sum(map(mul, at, column)) for column in into]
