"""The Crunch's dice, restated in icepool."""

from fractions import Fraction

import icepool

DIE = icepool.Die({0: 6, 1: 3, 2: 1})
DAMAGE_DIE = icepool.Die({0: 6, 1: 4})


def chances(die):
    return {outcome: Fraction(weight, die.denominator()) for outcome, weight in die.items() if weight}


def left_after(die, *defenses):
    return (die - sum(defenses) @ DIE).map(lambda left: max(0, left))


def strike_levels(left, *, glance, precision, wits, soak, essence, hardness=0):
    def damage(successes):
        raw = glance + precision * max(0, successes - wits) if successes else 0
        return (0 if raw <= hardness else min(raw, max(raw - soak, essence))) @ DAMAGE_DIE

    return left.map(damage)
