"""Exact Crunch odds, against icepool."""

import pytest

from exrules.crunch.defenses import contest
from exrules.crunch.holds import strength_after, struggle
from exrules.crunch.pushes import fall_chance, raw_odds
from exrules.crunch.strikes import strike
from exrules.crunch.sweeps import swept
from exrules.dice.pool import Pool
from exrules.dice.procedure import solve
from exrules.dice.rollers import RandomDice
from tests.crunch.oracle import DIE, chances, left_after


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
