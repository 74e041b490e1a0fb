"""Exact Crunch odds, against icepool."""

from fractions import Fraction
from random import Random

import icepool
import pytest

from exrules.crunch.defenses import contest
from exrules.crunch.holds import strength_after, struggle
from exrules.crunch.pushes import fall_chance, raw_odds
from exrules.crunch.strikes import strike
from exrules.crunch.sweeps import swept
from exrules.dice.pool import Pool
from exrules.dice.procedure import solve
from exrules.dice.rollers import RandomDice

DIE = icepool.Die({0: 6, 1: 3, 2: 1})
DAMAGE_DIE = icepool.Die({0: 6, 1: 4})


def chances(die):
    return {outcome: Fraction(weight, die.denominator()) for outcome, weight in die.items() if weight}


def left_after(die, *defenses):
    return (die - sum(defenses) @ DIE).map(lambda left: max(0, left))


@pytest.mark.parametrize("seed", range(30))
def test_a_strike_has_the_odds_that_icepool_gives(seed):
    tops = (12, 8, 8, 10, 3, 5, 14, 5, 8)
    dice, parry, dodge, glance, precision, wits, soak, essence, hardness = map(Random(seed).randrange, tops)

    def damage(left):
        raw = glance + precision * max(0, left - wits) if left else 0
        return (0 if raw <= hardness else min(raw, max(raw - soak, essence))) @ DAMAGE_DIE

    left = left_after(dice @ DIE, parry, dodge)
    to_hit = contest(Pool(dice), parry=Pool(parry), dodge=Pool(dodge))
    hit, levels = strike(
        to_hit, glance=glance, precision=precision, wits=wits, soak=soak, essence=essence, hardness=hardness
    ).odds()
    assert hit == 1 - chances(left).get(0, 0)
    assert levels.chances() == chances(left.map(damage))


@pytest.mark.parametrize(("targets", "place"), [(2, 0), (2, 1), (3, 1), (5, 4)])
def test_a_sweep_is_dealt_out_like_cards_before_the_target_dodges(targets, place):
    share = (9 @ DIE).map(lambda successes: len(range(place, successes, targets)))
    steps = swept(contest(Pool(9), dodge=Pool(4)), targets=targets, place=place)
    assert solve(steps).chances() == chances(left_after(share, 4))


def test_nine_dice_beat_wits_3_on_one_target_far_more_often_than_on_both_of_two():
    one, both = (solve(swept(contest(Pool(9)), targets=n, place=n - 1)).at_least(4) for n in (1, 2))
    assert (round(float(one), 3), round(float(both), 3)) == (0.672, 0.075)


def test_two_resisted_struggles_wear_a_hold_down_as_icepool_says():
    expected, strength = left_after(8 @ DIE, 3), solve(contest(Pool(8), parry=Pool(3)))
    for dice in (6, 5):
        expected = (expected - left_after(dice @ DIE, 4)).map(lambda left: max(0, left))
        strength = strength_after(strength, struggle(Pool(dice), Pool(4)))
    assert strength.chances() == chances(expected)


def test_a_push_has_the_raw_damage_and_the_falls_that_icepool_gives():
    raw = left_after(8 @ DIE, 4).map(lambda left: left and 5 + 2 * max(0, left - 2))
    assert raw_odds(contest(Pool(8), dodge=Pool(4)), glance=5, precision=2, wits=2).chances() == chances(raw)
    assert fall_chance(11, stamina=3, resistance=2, pool=Pool(6)) == chances(6 @ DIE < 3)[True]


def test_rolled_strikes_average_what_the_exact_odds_say():
    cut = strike(contest(Pool(10), parry=Pool(5)), glance=6, precision=2, wits=2, soak=5, essence=2)
    dice = RandomDice(seed=1)
    mean = sum(cut.roll(dice).levels for _ in range(3000)) / 3000
    assert mean == pytest.approx(float(cut.odds().levels.mean()), abs=0.1)
