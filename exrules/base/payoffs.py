"""What an attack is worth on average, for many pools and defenses at once."""

from collections.abc import Callable, Collection, Iterator, Sequence
from fractions import Fraction
from functools import partial

from exrules.base.attack import Attack
from exrules.dice.averages import Worth, averages, die_by_die, worth
from exrules.dice.exact import successes
from exrules.dice.procedure import Apply, Throw, solve


def hits(attack: Attack) -> Attack:
    """The goal of hitting: any hit counts as 1.

    >>> from exrules.dice.pool import Pool
    >>> average(hits(Attack([Throw("Attack", Pool(1))], [])))
    Fraction(2, 5)
    """
    return Attack(attack.to_hit, [Apply("A hit", lambda _: 1)])


def scored(attack: Attack, score: Callable[[int], int]) -> Attack:
    """The same attack, with the levels of a hit scored by a rule. A miss still scores 0.

    >>> from exrules.dice.pool import Pool
    >>> jab = Attack([Throw("Attack", Pool(1))], [Apply("Levels", lambda left: 3 * left)])
    >>> average(jab), average(scored(jab, lambda levels: min(levels, 4)))
    (Fraction(3, 2), Fraction(13, 10))
    """
    return Attack(attack.to_hit, [*attack.to_wound, Apply("Score", score)]) if attack.to_wound else attack


def average(attack: Attack) -> Fraction:
    """The average levels that an attack deals. It is far less work than their whole distribution.

    >>> from exrules.dice.pool import Pool
    >>> from exrules.dice.procedure import RollDamage
    >>> average(Attack([Throw("Attack", Pool(1))], [RollDamage()]))
    Fraction(1, 5)
    >>> average(Attack([Throw("Attack", Pool(1))], []))
    Fraction(0, 1)
    """
    left = solve(attack.to_hit)
    return _wounding(attack, left.weights).of(left)


def by_pool(attacks: Sequence[Attack], pools: Sequence[int]) -> Iterator[list[Fraction]]:
    """For each attack in turn, the average levels that it would deal with each of these numbers of dice.

    The attacks must open with their roll, and differ only in the defense that follows it.

    >>> from exrules.dice.pool import Pool
    >>> jab = hits(Attack([Throw("Attack", Pool(0))], []))
    >>> list(by_pool([jab], [1, 2]))
    [[Fraction(2, 5), Fraction(16, 25)]]
    """
    throw = attacks[0].to_hit[0]
    assert isinstance(throw, Throw)
    rolls = [successes(throw.pool._replace(dice=dice)) for dice in pools]
    rolled = range(max(max(roll.weights) for roll in rolls) + 1)
    known = Worth({}, 1)

    def wounding(left: Collection[int]) -> Worth:
        nonlocal known
        if not known.weights or max(left) >= len(known.weights):
            known = _wounding(attacks[0], range(max(left) + 1))
        return known

    return averages((worth(attack.to_hit[1:], rolled, wounding) for attack in attacks), rolls)


def by_size(attack: Attack, most: int) -> list[Fraction]:
    """What `by_pool` gives for one attack with 0, 1, 2… up to `most` dice.

    >>> from exrules.dice.pool import Pool
    >>> by_size(hits(Attack([Throw("Attack", Pool(0))], [])), 2)
    [Fraction(0, 1), Fraction(2, 5), Fraction(16, 25)]
    """
    throw = attack.to_hit[0]
    assert isinstance(throw, Throw)
    pool = throw.pool._replace(dice=most)
    rolled = range(max(0, *successes(pool).weights) + 1)
    return die_by_die(worth(attack.to_hit[1:], rolled, partial(_wounding, attack)), pool)


def _wounding(attack: Attack, left: Collection[int]) -> Worth:
    """What each number of successes left is worth. A miss is worth nothing."""
    landed = [successes_left for successes_left in left if successes_left > 0]
    weights, total = worth(attack.to_wound, landed) if landed and attack.to_wound else Worth({}, 1)
    return Worth(dict.fromkeys(left, 0) | weights, total)
