"""Dice and steps restated in icepool, and strategies that make them."""

from fractions import Fraction

import icepool
from hypothesis import strategies as st

from exrules.dice.pool import Die, Pool
from exrules.dice.procedure import Apply, Cancel, Reroll, RollDamage, Throw

DAMAGE_DIE = icepool.d10.map(lambda face: int(face >= 7)).simplify()


def chances(die):
    return {outcome: Fraction(weight, die.denominator()) for outcome, weight in die.items() if weight}


def rolled(pool):
    target, doubles, damage = pool.die
    die = icepool.d10.map(lambda face: (face >= target) + (face == 10 and doubles and not damage))
    return max(0, pool.dice) @ die + pool.automatic


def through(steps, start=0):
    value = icepool.Die([start])
    for step in steps:
        match step:
            case Throw():
                value = rolled(step.pool)
            case Reroll():
                value = icepool.highest(value, rolled(step.pool))
            case Cancel():
                value = (value - rolled(step.pool)).clip(0, None)
            case Apply():
                value = value.map(step.rule, star=False)
            case RollDamage():
                value = value @ DAMAGE_DIE
    return value


def levels(attack):
    return through(attack.to_hit).map(lambda left: through(attack.to_wound, left) if left > 0 else 0)


dice = st.builds(Die, st.integers(2, 10), st.booleans(), st.booleans())
pools = st.builds(Pool, st.integers(-1, 6), dice, st.integers(0, 2))
throws = st.builds(Throw, st.just("Throw"), pools)
cancels = st.builds(Cancel, st.just("Cancel"), pools)
rerolls = st.builds(Reroll, st.just("Reroll"), pools)
rules = st.sampled_from(
    [
        Apply("Less two", lambda n: max(0, n - 2)),
        Apply("Plus three", lambda n: n + 3),
        Apply("Halved", lambda n: n // 2),
        Apply("Not in order", lambda n: 3 * n % 7),
    ]
)
steps = st.lists(throws | cancels | rerolls | rules | st.just(RollDamage()), max_size=4)
