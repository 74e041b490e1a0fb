"""The Crunch's calculators, and soak under every system."""

from fractions import Fraction
from random import Random

import icepool
import pytest

from exrules.calculators import calculate, find
from tests.crunch.oracle import DIE, chances, left_after, strike_levels

SWORD = {"glance": 6, "precision": 2, "wits": 2, "soak": 5, "essence": 2}


@pytest.mark.parametrize("seed", range(30))
def test_crunch_attack_equals_icepool(seed):
    pick = Random(seed).randint
    dice, parry, dodge = pick(0, 14), pick(0, 8), pick(0, 6)
    figures = {
        "glance": pick(0, 10),
        "precision": pick(0, 3),
        "wits": pick(1, 5),
        "soak": pick(0, 14),
        "essence": pick(1, 5),
        "hardness": pick(0, 1) * pick(1, 8),
    }
    left = left_after(dice @ DIE, parry, dodge)
    levels = strike_levels(left, **figures)
    results = calculate("crunch-attack", dice=dice, parry_dice=parry, dodge_dice=dodge, **figures)
    assert results["hit"] == 1 - chances(left).get(0, 0)
    assert results["distribution"] == chances(levels)
    assert results["mean_levels"] == levels.mean()


def test_an_extras_tens_count_once_on_either_side():
    def hit(**who):
        return calculate("crunch-attack", dice=1, parry_dice=1, **SWORD, **who)["hit"]

    assert (hit(), hit(attacker_extra=True)) == (Fraction(27, 100), Fraction(24, 100))
    assert hit(target_extra=True) == Fraction(28, 100)


def test_a_strike_that_could_roll_over_a_thousand_damage_dice_is_refused():
    with pytest.raises(ValueError, match="limit is 1,000"):
        calculate("crunch-attack", dice=300, **SWORD)


@pytest.mark.parametrize(("raw", "expected"), [(0, (0, None)), (5, (1, None)), (6, (2, 1)), (8, (2, 2))])
def test_a_push_against_stamina_3_and_resistance_2(raw, expected):
    results = calculate("crunch-push", raw=raw, stamina=3, resistance=2)
    assert (results["knockback"], results["knockdown_difficulty"]) == expected


def test_the_odds_of_a_knockdown_equal_icepool():
    raw = left_after(9 @ DIE, 4).map(lambda left: left and 4 + 2 * max(0, left - 2))
    falls = icepool.map(lambda raw, footing: raw > 5 and footing < 1 + (raw - 5) // 3, raw, 6 @ DIE)
    results = calculate(
        "crunch-push-odds",
        dice=9,
        dodge_dice=4,
        glance=4,
        precision=2,
        wits=2,
        stamina=3,
        resistance=2,
        footing_dice=6,
    )
    assert results["falls"] == chances(falls)[True]
    assert results["distribution"] == chances(raw // 3)


def test_a_sweep_loses_every_targets_penalty_and_adds_up_their_wounds():
    shares = [(7 @ DIE).map(lambda successes, n=n: len(range(n, successes, 3))) for n in range(3)]
    means = [strike_levels(left_after(share, 2), **SWORD).mean() for share in shares]
    results = calculate("crunch-sweep", dice=10, penalties="-2, 1", targets=3, dodge_dice=2, **SWORD)
    assert [target["mean_levels"] for target in results["targets"]] == means
    assert results["mean_levels"] == sum(means)


@pytest.mark.parametrize("seed", range(8))
def test_an_undefended_sweep_never_hits_a_later_target_and_misses_an_earlier_one(seed):
    rolled = calculate("crunch-sweep", dice=4, targets=4, roll=True, seed=seed, **SWORD)["rolled"]
    hits = [target["hit"] for target in rolled]
    assert (len(hits), hits) == (4, sorted(hits, reverse=True))


def test_a_hold_of_two_successes_survives_two_single_dice_unless_they_show_two():
    results = calculate("crunch-hold", dice=0, successes=2, break_dice="1, 1", length=1, target_length=3)
    assert (results["hit"], results["still_held"], results["penalty"]) == (1, Fraction(72, 100), -2)


def test_resisting_helps_a_hold_to_last():
    results = calculate("crunch-hold", dice=0, successes=1, break_dice=1, resist_dice=1)
    assert results["still_held"] == 1 - Fraction(27, 100)


def test_each_action_of_a_split_has_fewer_dice_and_is_slower_to_interrupt():
    results = calculate(
        "crunch-turn",
        actions=3,
        used=2,
        dice=10,
        wound=1,
        initiative=9,
        reach=2,
        attacker_initiative=7,
        attacker_reach=1,
        attacker_split=2,
    )
    rows = [tuple(action.values()) for action in results["actions"]]
    assert rows == [(-3, 6, True), (-4, 5, True), (-5, 4, False)]
    assert (results["held"], results["next_dice"], results["opportunity"]) == (1, 4, False)


def test_with_nothing_held_you_cannot_interrupt_but_can_borrow_a_whole_pool():
    answer = find("crunch-turn").answer({"actions": 2, "used": 2, "dice": 3, "initiative": 20})
    assert (answer.results()["next_dice"], answer.results()["opportunity"]) == (None, False)
    assert "3, 2, 1." in " ".join(answer.text().split())


def test_a_table_can_switch_on_the_essence_floor():
    swamped = {"actions": 5, "dice": 6, "essence": 3}
    assert calculate("crunch-turn", **swamped)["next_dice"] == 1
    assert calculate("crunch-turn", **swamped, switch="essence-floor")["next_dice"] == 3


@pytest.mark.parametrize(
    ("name", "inputs", "field"),
    [
        ("crunch-turn", {"actions": 2, "used": 3, "dice": 5}, "used"),
        ("crunch-hold", {"dice": 5, "resist_dice": 4}, "resist_dice"),
        ("crunch-sweep", {"dice": 5, "targets": 1, "penalties": "1 1", **SWORD}, "penalties"),
    ],
)
def test_inputs_that_contradict_each_other_are_refused_by_name(name, inputs, field):
    with pytest.raises(ValueError, match=f"^{field}:"):
        calculate(name, **inputs)


@pytest.mark.parametrize(
    ("who", "expected"),
    [
        ({"system": "redux"}, (7, 4, 3)),
        ({"system": "Stance"}, (7, 4, 3)),
        ({"system": "stances", "mortal": True}, (7, 3, 3)),
        ({"system": "CRUNCH"}, (12, 8, 3)),
        ({"system": "crunch", "mortal": True}, (7, 5, 3)),
        ({"system": "crunch", "piercing": True}, (10, 6, 1)),
    ],
)
def test_stamina_3_and_resistance_2_in_a_buff_jacket_soak(who, expected):
    results = calculate("soak", stamina=3, resistance=2, armor_bashing=4, armor_lethal=3, **who)
    assert (results["bashing"], results["lethal"], results["aggravated"]) == expected


def test_a_riposte_gains_a_die_for_each_spare_success():
    assert calculate("crunch-riposte", attacks=3, successes=5)["riposte_dice"] == 2
    results = calculate("crunch-riposte", attacks=3, dice=8)
    assert results["distribution"] == chances((8 @ DIE).map(lambda rolled: max(0, rolled - 3)))


def test_a_sweeping_defense_gives_its_odd_success_to_the_strongest_attack():
    results, rolled = calculate("crunch-riposte", attacks="1, 3", dice=8), 8 @ DIE
    stops = [rolled.probability(">=", least) for least in (5, 2)]
    assert [attack["misses"] for attack in results["attacks"]] == stops
    assert results["all_miss"] == stops[0]
    assert calculate("crunch-riposte", attacks="1, 3", successes=9)["riposte_dice"] == 5 - 3


def test_nothing_is_held_before_your_first_turn_unless_the_table_says_so():
    turn = {"actions": 2, "dice": 10, "initiative": 9, "before_first_turn": True}
    keys = "held", "next_dice", "opportunity"
    ours = calculate("crunch-turn", **turn)
    theirs = calculate("crunch-turn", **turn, switch="before-your-first-turn")
    assert ([ours[key] for key in keys], [theirs[key] for key in keys]) == ([0, None, False], [2, 8, True])


def test_a_sweep_keeps_essence_dice_at_a_table_that_uses_the_floor():
    sweep = SWORD | {"dice": 5, "targets": 1, "penalties": 9, "switch": "essence-floor"}
    assert calculate("crunch-sweep", **sweep)["hit_first"] == 1 - Fraction(3, 5) ** 2
    assert calculate("crunch-sweep", **sweep, attacker_mortal=True)["hit_first"] == 0
