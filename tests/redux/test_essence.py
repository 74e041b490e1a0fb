from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exrules.calculators import calculate
from exrules.errors import Illegal, Refusal
from exrules.redux.essence import Ledger, Moment

names, moments = st.sampled_from("ABCD"), st.sampled_from(Moment)
changes = st.one_of(
    st.builds(
        lambda *a: lambda it: it.commit(*a[:2], stunt_first=a[2]), names, st.integers(0, 6), st.booleans()
    ),
    st.builds(lambda *a: lambda it: it.release(*a), names, moments),
    st.builds(lambda *a: lambda it: it.shift_to(*a), st.integers(0, 5), moments),
    st.builds(lambda *a: lambda it: it.begin_stunt(a[0], rise=a[1]), st.integers(1, 3), st.integers(0, 3)),
    st.just(Ledger.end_stunt),
)


@given(st.integers(1, 4), st.lists(changes, min_size=10, max_size=40))
def test_no_run_of_changes_overdraws_the_pool_or_mints_points(multiplier, run):
    ledger = Ledger(multiplier, essence=4)
    for change in run:
        with suppress(Refusal):
            ledger = change(ledger)
        assert 1 <= ledger.power_level <= 4
        assert 0 <= ledger.committed <= ledger.pool == ledger.power_level * multiplier
        assert 0 <= ledger.temporary <= 3 - sum(held.temporary for held in ledger.commitments)


@pytest.mark.parametrize(
    ("typed", "multiplier"),
    [
        ("Dragon-Blooded", 3),
        ("solar exalt", 7),
        ("second circle demon", 5),
        ("HALFBLOOD", 2),
        ("Incarnae", 10),
    ],
)
def test_beings_answer_to_the_names_that_players_use(typed, multiplier):
    assert calculate("redux-essence", being=typed, essence=1, power_level=1)["pool"] == multiplier


def test_power_level_cannot_move_out_of_turn_except_by_a_stunt():
    with pytest.raises(Illegal, match="as your action starts"):
        Ledger(7, essence=3).shift_to(2, Moment.MID_ROUND)
    assert Ledger(7, essence=3).begin_stunt(1, rise=1).end_stunt().power_level == 2


def test_a_stunt_cannot_lift_power_level_past_essence_or_lower_it():
    for rise in (2, -1):
        with pytest.raises(Illegal):
            Ledger(7, essence=3, power_level=2).begin_stunt(3, rise=rise)
