"""Pushes: attacks that move a foe and may knock them down. They never wound."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from exrules.base.attack import Attack
from exrules.base.difficulty import STANDARD_DIFFICULTY
from exrules.base.unskilled import unskilled
from exrules.characters.charms import Does, Use
from exrules.characters.traits import Ability
from exrules.crunch.charms import added
from exrules.crunch.strikes import raw_damage
from exrules.dice.distribution import Distribution
from exrules.dice.exact import successes
from exrules.dice.pool import STANDARD, Die, Pool
from exrules.dice.procedure import Step, solve
from exrules.working import Total, total

RAW_PER_YARD = 3
RAW_PER_DIFFICULTY = 3


def push(to_hit: Sequence[Step]) -> Attack:
    """The attack roll of a push. Its successes left give raw damage as a strike's do, but none is rolled.

    >>> from exrules.crunch.defenses import contest
    >>> from exrules.dice.rollers import TableDice
    >>> shove = push(contest(Pool(8))).roll(TableDice([5]))
    >>> raw_damage(shove.successes_left, glance=4, precision=1, wits=2), shove.levels
    (7, 0)
    """
    return Attack(to_hit, ())


def knockback(raw: int) -> int:
    """The yards that a push moves its target. Soak does not count. Rulings: [whole-threes][].

    >>> [knockback(raw) for raw in (2, 3, 5, 6)]
    [0, 1, 1, 2]
    """
    return raw // RAW_PER_YARD


def knockdown_difficulty(raw: int, *, stamina: int, resistance: int) -> Total | None:
    """The difficulty of the roll to stay standing, or `None` if no roll is needed.

    Rulings: [whole-threes][].

    >>> [knockdown_difficulty(raw, stamina=3, resistance=2) for raw in (5, 6, 7, 8, 10, 11)]
    [None, 1, 1, 2, 2, 3]
    """
    excess = raw - stamina - resistance
    if excess <= 0:
        return None
    beyond = f"{excess} beyond Stamina + Resistance, in whole threes"
    return total({"Base": STANDARD_DIFFICULTY, beyond: excess // RAW_PER_DIFFICULTY})


def footing(
    dexterity: int,
    dodge: int,
    *,
    wound: int = 0,
    mortal: bool = False,
    die: Die = STANDARD,
    charms: Sequence[Use] = (),
) -> Pool:
    """The pool rolled to stay standing.

    >>> footing(3, 2).dice, footing(3, 2, wound=-1).dice, footing(3, 0, mortal=True).dice
    (5, 4, 1)
    """
    skill = {"Dodge": dodge, **unskilled(dodge, mortal=mortal)}
    helped = added(charms, [Does.ABILITY_DICE], Ability.DODGE)
    automatic = sum(added(charms, [Does.ABILITY_SUCCESSES], Ability.DODGE).values())
    return Pool(
        total({"Dexterity": dexterity, **skill, **helped, "Wound": wound}).at_least(0), die, automatic
    )


def fall_chance(raw: int, *, stamina: int, resistance: int, pool: Pool) -> Fraction:
    """The chance that a push knocks its target down.

    >>> [fall_chance(raw, stamina=3, resistance=2, pool=Pool(2)) for raw in (5, 6)]
    [Fraction(0, 1), Fraction(9, 25)]
    """
    return knockdown_odds(Distribution.certain(raw), stamina=stamina, resistance=resistance, pool=pool)


def raw_odds(to_hit: Sequence[Step], *, glance: int, precision: int, wits: int) -> Distribution:
    """The odds of a push's raw damage, a miss counted as 0.

    >>> from exrules.crunch.defenses import contest
    >>> raw_odds(contest(Pool(1)), glance=4, precision=1, wits=1).chances()
    {0: Fraction(3, 5), 4: Fraction(3, 10), 5: Fraction(1, 10)}
    """
    return solve(to_hit).map(lambda left: raw_damage(left, glance=glance, precision=precision, wits=wits))


def knockdown_odds(raw: Distribution, *, stamina: int, resistance: int, pool: Pool) -> Fraction:
    """The chance that a push not yet rolled knocks its target down.

    >>> knockdown_odds(Distribution({0: 1, 6: 1}, 2), stamina=3, resistance=2, pool=Pool(2))
    Fraction(9, 50)
    """
    stands = successes(pool)
    short_of, falls = [0, *accumulate(stands.dense())], 0  # the weight of the rolls below each difficulty
    for amount, weight in raw.weights.items():
        if difficulty := knockdown_difficulty(amount, stamina=stamina, resistance=resistance):
            falls += weight * short_of[min(difficulty, len(short_of) - 1)]
    return Fraction(falls, raw.total * stands.total)


class Following(NamedTuple):
    """Whether a pusher may stay behind. They may always follow."""

    may_stay: bool
    reason: str


def following(*, held: bool = False, holding: bool = False, letting_go: bool = False) -> Following:
    """Whether a pusher has to travel with the target. Rulings: [rooted-in-a-hold][].

    >>> following().may_stay, following(held=True).may_stay
    (True, False)
    >>> following(holding=True).may_stay, following(holding=True, letting_go=True).may_stay
    (False, True)
    >>> for state in {"held": True}, {"holding": True}, {}:
    ...     print(following(**state)[1])
    You are held, so you travel with them.
    You keep your hold, so you travel with them.
    You may follow or stay.
    """
    if held:
        return Following(False, "You are held, so you travel with them.")
    if holding and not letting_go:
        return Following(False, "You keep your hold, so you travel with them.")
    return Following(True, "You may follow or stay.")
