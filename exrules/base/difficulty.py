"""Rolls against a difficulty."""

from fractions import Fraction

from exrules.dice.exact import successes
from exrules.dice.pool import Pool, Roll

STANDARD_DIFFICULTY = 1


def succeeds(roll: Roll, difficulty: int = STANDARD_DIFFICULTY) -> bool:
    """Whether a roll has as many successes as its difficulty.

    >>> succeeds(Pool(2).score([7, 2])), succeeds(Pool(2).score([7, 2]), difficulty=2)
    (True, False)
    """
    return roll.successes >= difficulty


def success_chance(pool: Pool, difficulty: int = STANDARD_DIFFICULTY) -> Fraction:
    """The chance that a pool meets a difficulty.

    >>> success_chance(Pool(2)), success_chance(Pool(2), difficulty=4)
    (Fraction(16, 25), Fraction(1, 100))
    """
    return successes(pool).at_least(difficulty)
