"""The shape of every attack: first whether it hits, then how badly."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from exrules.dice.distribution import Distribution
from exrules.dice.procedure import Line, Step, play, solve
from exrules.dice.rollers import Roller


class AttackOdds(NamedTuple):
    """The chance to hit, and the health levels dealt with a miss counted as 0."""

    hit: Fraction
    levels: Distribution


class AttackRoll(NamedTuple):
    """An attack as it fell: the successes left after the defense, the levels dealt, and each step."""

    successes_left: int
    levels: int
    lines: tuple[Line, ...]

    @property
    def hit(self) -> bool:
        """An attack hits if at least one success is left.

        >>> AttackRoll(1, 0, ()).hit, AttackRoll(0, 0, ()).hit
        (True, False)
        """
        return self.successes_left > 0


class Attack(NamedTuple):
    """An attack, ready to be rolled or solved. Each system builds its own.

    Attributes:
        to_hit: Steps that end on the successes left after the defense.
        to_wound: Steps that turn those successes into health levels. A miss never reaches them.
    """

    to_hit: Sequence[Step]
    to_wound: Sequence[Step]

    def roll(self, roller: Roller) -> AttackRoll:
        """Make the attack with real dice.

        >>> from exrules.dice.pool import Pool
        >>> from exrules.dice.procedure import RollDamage, Throw
        >>> from exrules.dice.rollers import TableDice
        >>> jab = Attack([Throw("Attack", Pool(1))], [RollDamage()])
        >>> jab.roll(TableDice([[10], [8, 3]])).levels, jab.roll(TableDice([[6]])).levels
        (1, 0)
        """
        aim = play(self.to_hit, roller)
        left = aim[-1].value
        if left <= 0:
            return AttackRoll(0, 0, tuple(aim))
        wound = play(self.to_wound, roller, left)
        return AttackRoll(left, wound[-1].value if wound else 0, (*aim, *wound))

    def odds(self, enough: int | None = None) -> AttackOdds:
        """Solve the attack exactly. More levels than `enough` count as `enough`.

        >>> from exrules.dice.pool import Pool
        >>> from exrules.dice.procedure import RollDamage, Throw
        >>> hit, levels = Attack([Throw("Attack", Pool(1))], [RollDamage()]).odds()
        >>> hit, levels.mean()
        (Fraction(2, 5), Fraction(1, 5))
        """
        left = solve(self.to_hit)
        hits = {successes: weight for successes, weight in left.weights.items() if successes > 0}
        hit = Fraction(sum(hits.values()), left.total)
        if not hits or not self.to_wound:
            return AttackOdds(hit, Distribution.certain(0))
        weights, total = solve(self.to_wound, Distribution(hits, left.total), enough=enough)
        if misses := total - sum(weights.values()):
            weights = {**weights, 0: weights.get(0, 0) + misses}
        return AttackOdds(hit, Distribution(weights, total))
