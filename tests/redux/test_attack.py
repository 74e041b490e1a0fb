from fractions import Fraction
from math import ceil

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from exrules.dice.rollers import RandomDice, TableDice
from exrules.errors import Illegal
from exrules.redux.attack import attack, botched, check_split
from exrules.redux.defense import static_defense

DAMAGE_DIE = icepool.Die({0: 6, 1: 4})


def oracle(dice, defense_dice, base, soak, essence, oversoak, difficulty, automatic, mook):
    """The Combat page, written again for icepool."""
    die = DAMAGE_DIE if mook else icepool.Die({0: 6, 1: 3, 2: 1})
    left = dice @ die + automatic - difficulty - ceil(defense_dice / 2)

    def levels(successes):
        raw = base + successes
        if successes < 1 or raw <= Fraction(soak, 2):
            return 0
        return (max(raw - soak, min(essence, raw)) @ DAMAGE_DIE - oversoak).clip(0, None)

    dealt = left.map(levels)
    return left.probability(">=", 1), {n: dealt.probability(n) for n in dealt if dealt.quantity(n)}


def small(most, least=0):
    return st.integers(least, most)


@given(small(14), small(14), small(10), small(21), small(6, 1), small(2), small(2), small(2), st.booleans())
def test_attack_odds_equal_icepools(dice, guard, base, soak, essence, oversoak, difficulty, automatic, mook):
    hit, levels = attack(
        dice,
        defense=static_defense(guard),
        base_damage=base,
        soak=soak,
        essence=essence,
        oversoak=oversoak,
        difficulty=difficulty,
        automatic=automatic,
        mook=mook,
    ).odds()
    expected = oracle(dice, guard, base, soak, essence, oversoak, difficulty, automatic, mook)
    assert (hit, levels.chances()) == expected


@pytest.mark.parametrize(("dice", "guard", "percent"), [(9, 9, 29.6), (10, 10, 38.8), (14, 10, 71.4)])
def test_known_chances_to_hit(dice, guard, percent):
    odds = attack(dice, defense=static_defense(guard), base_damage=5, soak=3, essence=2).odds()
    assert round(float(odds.hit) * 100, 1) == percent


@given(st.integers(0, 10**6))
def test_a_rolled_attack_deals_only_what_the_odds_allow(seed):
    cut = attack(6, defense=2, base_damage=3, soak=9, essence=2, oversoak=1)
    assert cut.roll(RandomDice(seed)).levels in cut.odds().levels.weights


def test_a_tie_with_the_defense_misses_and_rolls_no_damage():
    rolled = attack(3, defense=3, base_damage=9, soak=0, essence=1).roll(TableDice([[10, 7, 3]]))
    assert (rolled.hit, rolled.levels) == (False, 0)


def test_oversoak_cancels_ping():
    ping = attack(1, defense=0, base_damage=5, soak=10, essence=3, oversoak=3)
    assert ping.roll(TableDice([[7], [10, 10, 10]])).levels == 0


@pytest.mark.parametrize("shares", [(3, 3, 3), (7, 1, 1)])
def test_nine_dice_split_any_way_but_ten_cannot(shares):
    named = list(zip("ABC", shares, strict=True))
    check_split(9, named)
    with pytest.raises(Illegal, match="come to 10"):
        check_split(9, [*named, ("D", 1)])


def test_a_share_that_the_defense_stops_still_saves_the_attack_from_a_botch():
    jab = attack(1, defense=5, base_damage=3, soak=2, essence=1)
    assert not botched([jab.roll(TableDice([[1]])), jab.roll(TableDice([[7]]))])
