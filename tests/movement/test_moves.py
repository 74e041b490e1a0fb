import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exrules.errors import Illegal
from exrules.movement.moves import Move, actions_taken, check_one_mode, every_move

DOTS = st.integers(1, 10)
WOUNDS = (0, -1, -2, -3, -4, -5, None)


def feet(*traits):
    return {move: distance.feet if distance else 0 for move, distance in every_move(*traits).items()}


@pytest.mark.parametrize(
    ("wound", "expected"),
    [
        (0, "7 yd, 15 yd, 29 yd, 7 yd, 3 yd, 7 yd, 7 yd, 14 yd, 10 yd, 20 yd, 44 yd"),
        (-1, "5 yd, 11 yd, 18 yd, 5 yd, 7 ft, 14 ft, 14 ft, 28 ft, 10 yd, 16 yd, 23 yd"),
        (-2, "3 yd, 7 yd, None, 3 yd, 3 ft, 7 ft, 7 ft, 14 ft, None, None, None"),
        (-4, "1 yd, 1 yd" + ", None" * 9),
        (None, "None" + ", None" * 10),
    ],
)
def test_dexterity_3_strength_4_and_athletics_3_move_as_the_tables_say(wound, expected):
    distances = ", ".join(map(str, every_move(3, 4, 3, wound).values()))
    assert re.sub("yards?", "yd", distances).replace("feet", "ft") == expected


@given(DOTS, DOTS, st.integers(0, 10))
def test_a_worse_wound_never_takes_you_farther(dexterity, strength, athletics):
    rows = [feet(dexterity, strength, athletics, wound) for wound in WOUNDS]
    for move in Move:
        column = [row[move] for row in rows]
        assert column == sorted(column, reverse=True)


@given(DOTS, st.sampled_from([(-3, -2), (-5, -4), (2, -2), (1, -1)]))
def test_minus_3_moves_as_minus_2_and_minus_5_as_minus_4_with_or_without_the_sign(dots, wounds):
    assert every_move(dots, dots, dots, wounds[0]) == every_move(dots, dots, dots, wounds[1])


@pytest.mark.parametrize(
    ("earlier", "later"),
    [(Move.COMBAT, Move.COMBAT_LEAP_UP), (Move.FREE_LEAP, Move.COMBAT_FLIGHT), (Move.FLY, Move.RUN)],
)
def test_a_turn_cannot_mix_ways_of_moving(earlier, later):
    with pytest.raises(Illegal, match="one way of moving"):
        check_one_mode(earlier, later)


@pytest.mark.parametrize("move", [Move.RUN, Move.SPRINT, Move.LEAP_UP, Move.LEAP_ACROSS, Move.FLY, Move.SOAR])
def test_obstacles_cannot_be_rolled_for_at_full_speed(move):
    with pytest.raises(Illegal, match="reflexive"):
        actions_taken(move, obstacle=True)


@pytest.mark.parametrize("move", [Move.COMBAT, Move.FREE_LEAP, Move.COMBAT_FLIGHT])
def test_a_combat_move_a_free_leap_and_combat_flight_leave_the_whole_action(move):
    assert actions_taken(move) == 0
