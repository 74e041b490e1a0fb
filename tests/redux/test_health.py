import pytest

from exrules.base.health import Wounds, wound_penalty
from exrules.redux.healing import healing_hours
from exrules.redux.health import health_track


@pytest.mark.parametrize("stamina", range(11))
def test_the_first_penalty_comes_after_stamina_plus_one_levels(stamina):
    track = health_track(stamina)
    penalties = [wound_penalty(lost, track) for lost in range(stamina + 7)]
    assert penalties == [0] * (stamina + 1) + [-1, -1, -2, -5, None, None]


def test_an_unhurt_mook_has_no_penalty():
    assert [wound_penalty(lost, health_track(5, mook=True)) for lost in range(4)] == [0, -1, -2, None]


def test_bashing_heals_at_its_own_pace_below_lethal_wounds():
    assert healing_hours(health_track(2), Wounds(bashing=3, lethal=3)) == 3 * 3 + 2 * 6 + 48
