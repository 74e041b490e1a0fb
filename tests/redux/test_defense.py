from math import ceil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exrules.errors import Illegal
from exrules.redux.defense import Defense, static_defense
from exrules.redux.rulings import WOUNDED_DEFENSE

few = st.integers(0, 6)


@given(st.integers(0, 40), few, few, few, few)
def test_dice_come_off_before_halving_and_successes_after(dice, automatic, difficulty, cascade, wound):
    worth = static_defense(dice, automatic=automatic, difficulty=difficulty, cascade=cascade, wound=wound)
    assert worth == max(0, ceil(max(0, dice - cascade - wound) / 2) + automatic - difficulty)
    assert sum(value for _, value in worth.terms) == worth


def test_a_wound_is_a_penalty_with_or_without_its_minus_sign():
    assert static_defense(9, wound=2) == static_defense(9, wound=-2) == 4


def test_nine_dice_in_nine_shares_are_worth_one_success_each():
    guard = Defense(9)
    for attacker in "ABCDEFGHI":
        guard = guard.allot(attacker, 1)
    assert [guard.against(attacker) for attacker in "ABCDEFGHI"] == [1] * 9
    with pytest.raises(Illegal):
        guard.allot("J", 1)


def test_a_flurry_wears_down_only_its_own_share():
    guard, met = Defense(10).allot("Ogre", 5).allot("Wolf", 5), []
    for _ in range(7):
        met.append(guard.against("Ogre"))
        guard = guard.after_attack("Ogre")
    assert (met, guard.against("Wolf")) == ([3, 2, 2, 1, 1, 0, 0], 3)


def test_a_wound_comes_off_a_shared_pool_once():
    guard = Defense(10).allot("Ogre", 4, wound=-2).allot("Wolf", 4, wound=-2)
    assert [guard.against(name, wound=-2) for name in ("Ogre", "Wolf")] == [2, 2]
    assert guard.unshared(wound=-2) == 0


def test_a_table_may_take_wounds_off_successes_instead():
    sheet = frozenset({WOUNDED_DEFENSE})
    assert (
        Defense(10).allot("Ogre", 10, wound=-2, switched=sheet).against("Ogre", wound=-2, switched=sheet) == 3
    )
