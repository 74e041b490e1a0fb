"""Any attack's odds, averages and takedown, against icepool."""

from fractions import Fraction
from itertools import islice

import icepool
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from exrules.base.attack import Attack
from exrules.base.payoffs import average, by_pool, by_size, hits
from exrules.base.takedown import Takedown
from exrules.dice.pool import Pool
from exrules.dice.procedure import Apply, Cancel, Reroll, RollDamage, Throw
from exrules.dice.rollers import RandomDice
from tests import oracle

defenses = st.lists(oracle.cancels | oracle.rules, max_size=2)
wounds = st.builds(
    lambda before, after: [*before, RollDamage(), *after], *[st.lists(oracle.rules, max_size=1)] * 2
)
attacks = st.builds(lambda throw, rest, wound: Attack([throw, *rest], wound), oracle.throws, defenses, wounds)


@given(attacks)
def test_an_attack_has_the_odds_that_icepool_gives(attack):
    hit, levels = attack.odds()
    expected = oracle.levels(attack)
    assert hit == average(hits(attack)) == oracle.through(attack.to_hit).probability(">", 0)
    assert levels.chances() == oracle.chances(expected)
    assert average(attack) == expected.mean()
    assert attack.odds(enough=2).levels.chances() == oracle.chances(expected.clip(None, 2))


@given(attacks, st.integers(0, 99))
def test_a_rolled_attack_deals_levels_that_it_could_and_a_miss_deals_none(attack, seed):
    roll = attack.roll(RandomDice(seed))
    assert roll.levels in oracle.chances(oracle.levels(attack))
    assert roll.hit or roll.levels == 0


@given(oracle.throws, st.lists(defenses, min_size=1, max_size=2), wounds)
def test_each_cell_of_a_grid_is_that_attacks_own_average(throw, guards, wound):
    def attack(dice, guard):
        return Attack([Throw("Attack", throw.pool._replace(dice=dice)), *guard], wound)

    pools = [0, 1, 2, 3]
    expected = [[oracle.levels(attack(dice, guard)).mean() for dice in pools] for guard in guards]
    assert list(by_pool([attack(1, guard) for guard in guards], pools)) == expected
    assert [by_size(attack(1, guard), 3) for guard in guards] == expected


def parried(dice, parry):
    return Attack([Throw("Attack", Pool(dice)), Cancel("Parry", Pool(parry))], [RollDamage()])


@given(st.integers(0, 4), st.integers(0, 4), st.lists(st.integers(-3, 0), max_size=4))
def test_a_takedown_has_the_length_that_icepool_gives(dice, parry, penalties):
    assume(dice)
    takedown = Takedown([*penalties, None], lambda wound: parry + wound, lambda guard: parried(dice, guard))
    most = len(penalties) + 1
    dealt = [oracle.levels(parried(dice, parry + wound)) for wound in (0, *penalties)]

    def struck(lost):
        return lost if lost == most else (lost + dealt[lost]).clip(None, most)

    down = [icepool.Die([0]).map(struck, repeat=n).probability(most) for n in (1, 2, 3)]
    assert takedown.mean_attacks() == icepool.mean_time_to_absorb(struck, 0)
    assert list(islice(takedown.falls(), 3)) == down
    assert list(islice(takedown.rough_falls(), 3)) == pytest.approx(down, abs=1e-12)


def test_a_target_who_cannot_be_wounded_at_first_never_falls_however_weak_wounds_would_make_them():
    takedown = Takedown((-4, None), lambda wound: 4 + wound, lambda guard: parried(0 if guard else 5, 0))
    assert takedown.mean_attacks() is None


def test_a_penalty_that_the_target_always_skips_has_no_bearing():
    def two_levels(guard):
        return Attack(
            [Apply("Hits unless at −1", lambda _: int(guard != -1))], [Apply("Levels", lambda _: 2)]
        )

    assert Takedown((-1, 0, None), lambda wound: wound, two_levels).mean_attacks() == Fraction(2)


def test_a_grid_counts_the_damage_after_a_second_roll():
    again = Attack([Throw("Attack", Pool(1)), Reroll("Again", Pool(1))], [Apply("Levels", lambda _: 5)])
    assert list(by_pool([again], [1])) == [[5 * (1 - Fraction(3, 5) ** 2)]]
