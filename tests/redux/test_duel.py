"""The exact duel, against a fight played round by round in icepool from the text's own rules."""

import re
from fractions import Fraction
from functools import cache
from itertools import islice

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exrules.calculators import find
from exrules.dice.rollers import TableDice
from exrules.errors import BadInput
from exrules.forms.display import percent
from exrules.redux.duel import Duelist, blow
from exrules.redux.duel_odds import Duel
from exrules.redux.rulings import ATTACK_DIFFICULTY, INITIATIVE_AS_PRINTED
from tests.oracle import DAMAGE_DIE

JADE = Duelist(dice=9, defense_dice=9, base_damage=6, soak=4, essence=2, stamina=3, initiative=7)
MOOK = Duelist(dice=5, defense_dice=4, base_damage=5, soak=2, essence=1, stamina=2, initiative=4, mook=True)


def round_of(a, b, slowed):
    """One round, from (A's levels left, B's, who acted last) to the same, or to the winner's name."""

    def penalty(who, left):
        return {2: 1, 1: 2}.get(left, 0) if who.mook else {4: 1, 3: 1, 2: 2, 1: 5}.get(left, 0)

    @cache
    def dealt(who, ours, foe, theirs, cascade):
        die = icepool.Die({0: 3, 1: 2} if who.mook else {0: 6, 1: 3, 2: 1})
        guard = (
            0 if cascade is None else max(0, (foe.defense_dice - penalty(foe, theirs) - cascade + 1) // 2 - 1)
        )

        def dice(successes):
            raw = who.base_damage + successes - guard - 1
            stopped = successes - guard - 1 < 1 or raw <= foe.soak // 2
            return 0 if stopped else min(raw, max(raw - foe.soak, who.essence))

        rolled = (max(0, who.dice - penalty(who, ours)) @ die).map(dice) @ DAMAGE_DIE
        return (rolled - foe.oversoak).clip(0, theirs)

    def attack(state, side, cascade):
        ours, theirs, _ = state
        if not ours or not theirs:
            return state
        if side == "A":
            return dealt(a, ours, b, theirs, cascade).map(lambda n: (ours, theirs - n, "A"))
        return dealt(b, theirs, a, ours, cascade).map(lambda n: (ours - n, theirs, "B"))

    def played(state, first, second):
        opened = attack(state, first, int(state[2] == first) if state[2] else None)
        return opened.map(lambda then: attack(then, second, 0), star=False)

    def one_round(state):
        if not state[0] or not state[1]:
            return state
        edge = a.initiative - b.initiative - slowed * (penalty(a, state[0]) - penalty(b, state[1]))
        lead = (icepool.d10 - icepool.d10 + edge).sign().map({0: icepool.Die([-1, 1])})
        return lead.map({1: played(state, "A", "B"), -1: played(state, "B", "A")})

    return one_round, (*(3 if who.mook else 5 + who.stamina for who in (a, b)), "")


def won(ends, by):
    return ends.marginals[1 if by == "A" else 0].probability(0)


@pytest.mark.parametrize(
    ("a", "b", "slowed"),
    [
        (MOOK, MOOK._replace(dice=6, defense_dice=3, initiative=6), False),
        (JADE._replace(dice=6, defense_dice=5, stamina=0), MOOK._replace(dice=6, oversoak=1), False),
        (MOOK._replace(initiative=20), MOOK._replace(defense_dice=5), False),
        (MOOK._replace(initiative=14), MOOK._replace(defense_dice=5), True),
    ],
)
def test_a_duel_has_the_winner_and_length_that_icepool_gives(a, b, slowed):
    one_round, start = round_of(a, b, slowed)
    duel = Duel(a, b, frozenset({INITIATIVE_AS_PRINTED} if slowed else ()))
    ends = icepool.map(one_round, icepool.Die([start]), repeat="inf", star=False)
    rounds = icepool.mean_time_to_absorb(one_round, icepool.Die([start]), star=False)
    assert duel.odds() == (won(ends, "A"), won(ends, "B"), 0, rounds)

    early = icepool.map(one_round, icepool.Die([start]), repeat=3, star=False)
    *_, third = islice(duel.rough_wins(), 3)
    assert third == pytest.approx((won(early, "A"), won(early, "B")), abs=1e-9)


def test_two_who_cannot_pass_each_others_defense_are_in_stalemate_unless_the_first_blow_wins():
    wall = MOOK._replace(defense_dice=30)
    one_round, start = round_of(wall, wall, slowed=False)
    first = won(one_round(start), "A")
    assert first > 0
    assert Duel(wall, wall).odds() == (first, first, 1 - 2 * first, None)


fighters = st.builds(
    Duelist,
    *(st.integers(*span) for span in [(0, 9), (0, 12), (0, 8), (0, 12), (1, 3), (0, 2), (0, 16), (0, 1)]),
    st.booleans(),
    *(st.integers(0, most) for most in (6, 1, 1, 1, 1)),
)


@settings(max_examples=40)
@given(fighters, fighters, st.sampled_from([frozenset(), frozenset({INITIATIVE_AS_PRINTED})]))
def test_swapping_the_fighters_swaps_their_chances(a, b, switched):
    a_wins, b_wins, stalemate, rounds = Duel(a, b, switched).odds()
    assert min(a_wins, b_wins, stalemate) >= 0
    assert Duel(b, a, switched).odds() == (b_wins, a_wins, stalemate, rounds)


def test_twins_are_evenly_matched_and_any_one_advantage_tips_it():
    assert Duel(JADE, JADE).odds().a_wins == Fraction(1, 2)
    rare = ("shield", "extra_levels", "automatic", "defense_automatic")
    assert Duel(JADE._replace(armor_hardness=8), JADE).odds().a_wins > Fraction(1, 2)
    for trait in ("dice", "base_damage", "soak", "stamina", "initiative", "oversoak", *rare):
        assert Duel(JADE._replace(**{trait: getattr(JADE, trait) + 1}), JADE).odds().a_wins > Fraction(1, 2)


def test_a_duel_too_large_to_solve_is_refused_before_any_work():
    giant = JADE._replace(dice=300, stamina=20)
    with pytest.raises(
        BadInput, match=r"^These pools .* exact duel\. Lower the dice, .* simulate the fight\.$"
    ):
        Duel(giant, giant)


def test_a_duels_blows_follow_a_switched_ruling():
    blows = [blow(JADE, 0, JADE, 2, frozenset(each)) for each in ((), {ATTACK_DIFFICULTY})]
    assert [each.roll(TableDice([5, 0])).successes_left for each in blows] == [5 - 2 - 1, 5 - 2]


TOUGH = {"a_stamina": 11, "b_stamina": 11}


def duel_stages(**inputs):
    duel = find("redux-duel")
    values, _ = duel.form.read(duel.form.completed(duel.form.example | inputs))
    return list(duel.work(values))


@pytest.mark.parametrize("inputs", [{"a_dice": 70, "b_dice": 60}, {"a_dice": 20, "b_dice": 18, **TOUGH}])
def test_a_slow_duel_first_shows_figures_that_agree_with_the_exact_ones(inputs):
    first, *_, last = duel_stages(**inputs)
    close, exact = first.so_far.results(), last.results()
    assert close == pytest.approx({key: exact[key] for key in ("a_wins", "b_wins", "mean_rounds")}, abs=1e-3)


def test_a_quick_duel_shows_no_estimate_and_nor_does_one_that_drags_on():
    endless = {"a_defense_dice": 60, "b_defense_dice": 60, "a_dice": 20, "b_dice": 20, **TOUGH}
    for inputs in {}, endless:
        *waiting, last = duel_stages(**inputs)
        assert not any(stage.so_far for stage in waiting)
    assert last.results()["mean_rounds"] > 52


def duel_answer(a, b):
    sides = {"a": Duelist(*a), "b": Duelist(*b)}
    inputs = {f"{side}_{name}": getattr(who, name) for side, who in sides.items() for name in who._fields[:7]}
    return find("redux-duel").answer(inputs)


def test_the_rounds_of_a_likely_stalemate_stop_once_nothing_more_can_end():
    # Only the fight's first attack, which meets no defense, can draw blood.
    answer = duel_answer((6, 20, 8, 3, 2, 2, 6), (2, 30, 5, 3, 2, 1, 6))
    stalemate = percent(answer.results()["outcomes"]["stalemate"])
    said = f"more than 1 round is {stalemate}. That includes the {stalemate} chance that it never ends."
    assert said in answer.html()


def test_a_fight_that_all_but_never_ends_is_not_called_certain_or_drawn_tall():
    answer = duel_answer((25, 13, 10, 10, 2, 3, 3), (3, 54, 5, 23, 1, 3, 14))
    assert "more than 52 rounds is >99.9%." in answer.text()
    assert set(re.findall(r"--h:([\d.]+)", answer.html())) == {"0.000"}
