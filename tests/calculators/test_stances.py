from fractions import Fraction
from itertools import count

import icepool
import pytest

from exrules.calculators import calculate, find
from exrules.calculators.stances._charms import ATTACK_CHARMS, DEFENSE_CHARMS
from exrules.errors import Illegal
from exrules.stances.charms.catalog import CHARMS, entries
from exrules.stances.weapons import WEAPONS
from site_plugins.stances.charm_examples import example_of, function_of

D10, DAMAGE = icepool.Die([0] * 6 + [1] * 3 + [2]), icepool.Die([0] * 6 + [1] * 4)


@pytest.mark.parametrize(
    ("inputs", "dv", "perfect"),
    [
        ({"stance": "strong", "attack": "resist"}, 3, False),
        ({"stance": "strong", "attack": "resist", "mortal": True}, 2, False),
        ({"stance": "strong", "attack": "resist", "switch": "defense-rounding"}, 2, False),
        ({"stance": "OFF GUARD", "attack": "quick"}, 0, False),
        ({"stance": "strong", "attack": "resist", "bypass": "resist"}, 3, False),
        ({"stance": "quick", "attack": "quick", "bypass": "dodge"}, 0, False),
        ({"stance": "quick", "attack": "quick", "bypass": "all", "charm": "Shadow Over Water"}, 5, False),
        ({"stance": "resist", "attack": "strong", "charm": "dipping swallow defence"}, 5, False),
        ({"stance": "strong", "attack": "resist", "charm": "Heavenly Guardian Defense"}, 3, True),
        (
            {"stance": "strong", "attack": "resist", "bypass": "all", "charm": "Heavenly Guardian Defense"},
            0,
            False,
        ),
        (
            {
                "stance": "strong",
                "attack": "strong",
                "bypass": "all",
                "charm": ["Bulwark Stance", "Fivefold Bulwark Stance"],
            },
            10,
            False,
        ),
    ],
)
def test_what_a_dv_of_5_counts_as(inputs, dv, perfect):
    assert calculate("stance-defense", dv=5, **inputs) == {"dv": dv, "perfect": perfect}


@pytest.mark.parametrize(
    ("stance", "charm", "reason"),
    [
        ("quick", "Heavenly Guardian Defense", "only in strong stance"),
        ("off-guard", "Shadow Over Water", "cannot be used off-guard"),
        ("strong", "Hungry Tiger Technique", "defensive phase"),
    ],
)
def test_a_defense_charm_of_the_wrong_type_is_refused(stance, charm, reason):
    with pytest.raises(Illegal, match=reason):
        calculate("stance-defense", stance=stance, attack="strong", dv=5, charm=charm)


def test_overwhelming_raises_the_minimum_damage_above_essence():
    odds = calculate("stance-attack", dice=6, dv=2, base_damage=9, soak=30, essence=2, overwhelming=4)
    hit = (6 @ D10).probability(">", 2)
    assert (odds["hit"], odds["mean_levels"]) == (hit, hit * Fraction(8, 5))


def test_a_dragon_blooded_has_the_smallest_combos():
    motes = calculate("stance-motes", essence=3, exalt="Dragon-Blooded", combo_motes=7)
    assert motes == {"budget": 6, "combo_limit": 9, "combo_willpower": 3}


def test_with_no_filter_the_finders_list_everything():
    weapons, charms = calculate("stance-weapons")["weapons"], calculate("stance-charms")["charms"]
    assert [(one["name"], len(one["attacks"])) for one in weapons] == [
        (name, len(weapon.attacks)) for name, weapon in WEAPONS.named.items()
    ]
    assert len(charms) == len(entries())
    assert sum(line["damage"] is None for weapon in weapons for line in weapon["attacks"]) == 3


def test_four_weapons_can_follow_a_feint_and_one_defense_charm_works_off_guard():
    fast = calculate("stance-weapons", type="quick", max_speed=3)["weapons"]
    assert [weapon["name"] for weapon in fast] == ["Knife", "Punch", "Chakram", "Needle"]
    usable = calculate("stance-charms", stance="off guard", phase="defensive")["charms"]
    assert [charm["name"] for charm in usable if "Defense" in charm["type"]] == [
        "Surprise Anticipation Method"
    ]


def test_a_mortal_rounds_down_and_cannot_parry_with_a_bow():
    dvs = calculate(
        "stance-dvs", mortal=True, essence=1, dexterity=3, dodge=3, weapon="Long Bow", armor="Chain Hauberk"
    )
    assert dvs == {"parry": None, "dodge": 3, "resistance": 3}


def test_a_whole_attack_in_a_combo_has_icepools_odds():
    charms = ["Fire and Stones Strike", "First Excellency"]
    blow = {
        "action": "Strong Attack",
        "weapon": "Axe",
        "stance": "Strong",
        "charm": charms,
        "excellency_motes": 3,
    }
    with pytest.raises(Illegal, match="costs 7 motes"):
        calculate("stance-exchange", **blow)
    # 9 + 6 dice against a dodge of 5, halved; 8 base damage, soak 1, and 3 dice after soak.
    expected = (15 @ D10).map(lambda rolled: (8 + rolled - 3 - 1 + 3) @ DAMAGE if rolled > 3 else 0)
    assert (
        calculate("stance-exchange", combo=True, change_to="Quick", **blow)["mean_levels"] == expected.mean()
    )


def test_someone_just_forced_off_guard_can_only_stay_or_use_surprise_anticipation():
    caught = {"attack": "quick", "dice": 10, "base_damage": 5, "stance": "off-guard", "just_forced": True}
    assert [one["answer"] for one in calculate("stance-survive", **caught)["answers"]] == ["Stay"]
    best = calculate(
        "stance-survive", charm=["Surprise Anticipation Method", "Seven Shadow Evasion"], dodge=4, **caught
    )
    assert (best["best"], best["mean_levels"]) == (
        "Go quick, Surprise Anticipation Method, Seven Shadow Evasion",
        0,
    )


def test_the_combo_builder_checks_size_speed_and_willpower():
    solar = {"essence": 3, "exalt": "solar"}
    wall = calculate("stance-combo", charm="Seven Shadow Evasion", copies=5, willpower=4, **solar)
    assert wall == {"motes": 15, "willpower": 5, "speed": 0, "affordable": False}
    with pytest.raises(Illegal, match="at most 15 motes"):
        calculate("stance-combo", charm="Seven Shadow Evasion", copies=6, **solar)
    strikes = {"charm": ["Striking Serpent Speed", "Essence Venom Strike"], **solar}
    with pytest.raises(Illegal, match="costs 8 speed"):
        calculate("stance-combo", **strikes)
    assert calculate("stance-combo", switch="combo-speed", **strikes)["speed"] == 6


def test_every_automated_charm_has_a_python_example():
    assert all(">>>" in function_of(charm).__doc__ for charm in CHARMS.named.values() if charm.effect)


def test_every_charm_that_changes_the_odds_of_one_attack_has_a_worked_example():
    offered = {*ATTACK_CHARMS, *DEFENSE_CHARMS}
    assert {charm.name for charm in offered if not example_of(charm)} == {
        "Infinite Ability Mastery",
        "Immaculate Golden Bow",
        "Solar Flare Methodology",
        "Invincible Fury of the Dawn",
        "Joint-Wounding Attack",
        "Heaven Thunder Hammer",
        "Ability Essence Flow",
        "Mist on Water Attack",
        "Falling Icicle Strike",
        "Crashing Wave Throw",
    }


SWING = {"action": "strong-attack", "weapon": "straight-sword", "stance": "strong"}
AXE = {"attack": "strong", "dice": 20, "base_damage": 14}


def said(name, **given):
    return " ".join(find(name).answer(given).text().split())


def levels(dice, dv, damage, times=1):
    """The average from icepool, where `damage` is base damage less soak."""
    return (dice @ D10).map(lambda n: (times * (damage + n - dv)) @ DAMAGE if n > dv else 0).mean()


def test_a_charge_that_hit_leaves_its_target_off_guard():
    odds = calculate("stance-exchange", charm="thunderbolt-attack-prana", after_charge="your-own", **SWING)
    assert odds["mean_levels"] == levels(11, 0, 7 - 1, times=2)
    lance = SWING | {"weapon": "spear", "after_charge": "your mount's, which missed"}
    assert calculate("stance-exchange", **lance)["mean_levels"] == levels(10, 5, 10 - 1)


def test_someone_off_guard_has_no_defense_against_a_grapple():
    crush = calculate("stance-exchange", action="control-grapple", weapon="clinch", stance="off-guard")
    assert crush["hit"] == (9 @ D10).probability(">", 0)


def test_an_excellency_on_a_borrowed_parry_has_the_parrys_cap():
    charms = ["first-excellency", "dipping-swallow-defense"]
    best = calculate("stance-survive", stance="resist", speed=0, armor="breastplate", charm=charms, **AXE)
    assert best["best"] == "Stay, Dipping Swallow Defense, First Excellency (4)"
    assert best["mean_levels"] == levels(20, 9, 14 - 5)


def test_the_player_says_whether_a_lasting_charm_is_running():
    bulwark = "fivefold-bulwark-stance"
    bypassing = AXE | {"stance": "strong", "bypass": "strong", "speed": 0}
    assert calculate("stance-survive", charm=bulwark, **bypassing)["mean_levels"] == levels(20, 0, 13)
    assert calculate("stance-survive", running=bulwark, **bypassing)["mean_levels"] == levels(20, 5, 13)
    assert "The defense's: free" in said("stance-exchange", target_charm=bulwark, **SWING)
    paid = said("stance-exchange", target_charm=bulwark, target_starts_now=True, **SWING)
    assert "The defense's: 4 motes, 1 Willpower, 3 speed" in paid
    with pytest.raises(Illegal, match="costs 3 speed"):
        calculate("stance-exchange", target_charm=bulwark, target_starts_now=True, target_speed=2, **SWING)


def test_a_running_excellency_past_its_cap_is_refused():
    with pytest.raises(Illegal, match=r"at most 8 dice .* and these add 10"):
        calculate("stance-survive", running="first-excellency", points=5, essence=4, stance="strong", **AXE)


def test_mastery_flow_strength_and_mist_are_applied():
    def price(*charms, **given):
        return said("stance-exchange", charm=charms, **SWING | {"essence": 4} | given).split("price: ")[1][
            :16
        ]

    assert price("first-excellency", excellency_motes=4) == "4 motes, 5 speed"
    assert price("first-excellency", "essence-flow", excellency_motes=4).startswith("5 speed")
    assert price("mist-on-water-attack") == "2 motes, 5 speed"
    flowing = calculate("stance-exchange", charm=["first-excellency", "essence-flow"], essence=4, **SWING)
    assert flowing["hit"] == (13 @ D10).probability(">", 5)
    guarded = calculate(
        "stance-survive", running="first-excellency", points=3, essence=4, stance="strong", **AXE
    )
    assert guarded["answers"][0]["hit"] == (20 @ D10).probability(">", 8)
    strong = calculate("stance-exchange", charm="strength-increasing-exercise", charm_motes=2, **SWING)
    assert strong["mean_levels"] == levels(11, 5, 9 - 1)
    combo = {"exalt": "solar", "charm": ["first-excellency", "fire-and-stones-strike"], "excellency_motes": 4}
    assert [calculate("stance-combo", essence=dots, mastery=3, **combo)["motes"] for dots in (3, 4)] == [8, 5]


@pytest.mark.parametrize(
    ("charms", "motes", "reason"),
    [
        (["first-excellency", "hungry-tiger-technique"], 14, "at most 10 dice"),
        (["first-excellency", "third-excellency"], 1, "Third Excellency"),
        (["essence-arrow-attack", "hungry-tiger-technique", "heaven-thunder-hammer"], 1, "is for"),
    ],
)
def test_the_combo_builder_refuses_what_an_attack_would(charms, motes, reason):
    picked = {"essence": 3, "exalt": "solar", "charm": charms, "excellency_motes": motes}
    for name, more in ("stance-combo", {}), ("stance-exchange", SWING | {"combo": True, "dexterity": 5}):
        with pytest.raises(Illegal, match=reason):
            calculate(name, **picked, **more)


def test_a_quick_parry_meets_an_attack_that_bypasses_a_dodge():
    stab = {"stance": "quick", "attack": "quick", "bypass": "dodge"}
    assert calculate("stance-defense", dv=5, quick_parry=True, **stab)["dv"] == 5
    assert calculate("stance-defense", character="Jade Heron", **stab)["dv"] == 5


def test_the_working_names_every_charm_and_a_roll_tells_what_happened():
    charms = {"charm": "second-excellency", "target_charm": "dipping-swallow-defense", "excellency_motes": 2}
    working = said("stance-exchange", **charms, **SWING)
    assert "Second Excellency 2 = Successes added" in working
    assert "Dipping Swallow Defense (1 mote)" in working
    countered = calculate("stance-exchange", target_charm="solar-counterattack", roll=True, seed=1, **SWING)
    assert countered["counter_levels"] == levels(11, 5, 7 - 1)
    assert set(countered["counter_rolled"]) == {"hit", "levels"}
    feint = find("stance-exchange").answer(
        SWING | {"action": "feint", "roll": True, "seed": 1, "other_dice": 30}
    )
    assert feint.memo == "Hit: the target is forced off-guard"


def test_a_charm_of_step_7_is_paid_for_only_on_a_hit():
    oak = {
        "stance": "resist",
        "armor": "superheavy-plate",
        "charm": "durability-of-oak-meditation",
        "speed": 0,
    }
    best = calculate("stance-survive", attack="quick", dice=6, base_damage=4, **oak)["answers"][0]
    assert (best["price"]["motes"], best["price_if_hit"]["motes"]) == (0, 1)


def test_resistance_changes_the_best_attacks_or_is_reported():
    pair = {"weapon": "straight-sword", "foe_weapon": "short-sword"}
    assert calculate("stance-best-attack", foe_stance="strong", resistance=5, **pair)["unused"] == [
        "resistance"
    ]
    frail, tough = (calculate("stance-best-attack", foe_stance="quick", resistance=n, **pair) for n in (0, 9))
    assert frail["options"] != tough["options"]
    assert "unused" not in tough


def test_a_long_search_reports_its_progress(monkeypatch):
    monkeypatch.setattr("exrules.calculators.shared.progress.monotonic", count().__next__)
    survive = find("stance-survive")
    *reports, _ = survive.work(survive.values(survive.form.example))
    assert all(0 < report.done <= report.total for report in reports)
    assert reports[-1].done == reports[-1].total


def test_the_finders_open_unfiltered_and_know_other_names():
    assert not find("stance-weapons").form.example | find("stance-charms").form.example
    assert [one["name"] for one in calculate("stance-weapons", name="dagger")["weapons"]] == ["Knife"]
    assert [calculate("stance-weapons", name="daiklave", artifacts=on)["count"] for on in (False, True)] == [
        0,
        5,
    ]
