"""Takedowns, heat maps, comparisons and best choices."""

from fractions import Fraction
from itertools import product

import icepool
import pytest

from exrules.calculators import calculate, find
from exrules.errors import BadInput
from exrules.forms.answer import Progress
from exrules.forms.display import jsonable
from exrules.stances.weapons import WEAPONS
from tests.oracle import DAMAGE_DIE, chances

DIE = icepool.Die({0: 6, 1: 3, 2: 1})
WOUNDING = {"base_damage": 5, "soak": 4, "essence": 2}
CRUNCH = {"glance": 4, "precision": 2, "wits": 2, "soak": 4, "essence": 2}
CORE = (0, 0, 1, 1, 2, 2, 4)


def static(dice, defense):
    """The levels that `WOUNDING` deals. Its raw damage always passes Redux's Hardness."""
    return (dice @ DIE - defense).map(lambda left: max(5 + left - 4, 2) if left > 0 else 0) @ DAMAGE_DIE


def parried(dice, defense):
    left = max(0, dice) @ DIE - max(0, defense) @ DIE
    return left.map(lambda left: max(2 * max(0, left - 2), 2) if left > 0 else 0) @ DAMAGE_DIE


@pytest.mark.parametrize(
    ("name", "inputs", "dealt"),
    [
        (
            "redux-takedown",
            {"defense_dice": 7, "stamina": 1, **WOUNDING},
            [static(6, (7 - wound + 1) // 2) for wound in (0, 0, 1, 1, 2, 5)],
        ),
        (
            "crunch-takedown",
            {"parry_dice": 5, "dodge_dice": 2, **CRUNCH},
            [parried(6, 5 - wound + max(0, 2 - wound)) for wound in CORE],
        ),
        ("stance-takedown", {"dv": 3, **WOUNDING}, [static(6, max(0, 3 - wound)) for wound in CORE]),
        ("stance-takedown", {"dv": 3, "switch": "optional-wounds", **WOUNDING}, [static(6, 3)] * 7),
    ],
)
def test_a_takedown_takes_as_long_as_icepool_says(name, inputs, dealt):
    def struck(lost):
        return lost if lost == len(dealt) else (lost + dealt[lost]).clip(None, len(dealt))

    results = calculate(name, dice=6, within=3, **inputs)
    timed = icepool.map_and_time(struck, 0, time_limit=3)
    falls = {attacks: chance for (lost, attacks), chance in chances(timed).items() if lost == len(dealt)}
    assert results["mean_attacks"] == icepool.mean_time_to_absorb(struck, 0)
    assert (results["distribution"], results["down_within"]) == (falls, sum(falls.values()))


def test_a_target_that_cannot_be_hit_never_falls():
    answer = find("redux-takedown").answer({"dice": 2, "defense_dice": 8, "stamina": 3, **WOUNDING})
    assert answer.results() == {"mean_attacks": None}
    assert "Never" in answer.text()


def test_an_average_of_many_thousand_digits_is_written_in_full():
    answer = find("redux-takedown").answer({"dice": 300, "defense_dice": 290, "stamina": 10, **WOUNDING})
    written = jsonable(answer.results())["mean_attacks"]
    assert len(written) > 10_000
    assert written in answer.html()


@pytest.mark.parametrize(
    ("name", "inputs", "dealt"),
    [
        (
            "redux-heat-map",
            {"defense_dice": 4, **WOUNDING},
            lambda dice, guard: static(dice, (guard + 1) // 2),
        ),
        ("crunch-heat-map", {"defense_dice": 4, **CRUNCH}, parried),
        ("stance-heat-map", {"dv": 4, **WOUNDING}, static),
    ],
)
def test_every_cell_of_a_heat_map_is_the_average_that_icepool_gives(name, inputs, dealt):
    expected = {dice: {guard: dealt(dice, guard).mean() for guard in range(5)} for dice in range(1, 6)}
    assert calculate(name, dice=5, **inputs)["grid"] == expected


def test_a_heat_map_of_hits_has_30_rows_and_16_columns_however_far_it_reaches():
    for most in ({}, {"dice": 300, "defense_dice": 300}):
        grid = calculate("redux-heat-map", show="hit", **most)["grid"]
        assert [len(row) for row in grid.values()] == [16] * 30
        assert grid[10][0] == 1 - Fraction(6, 10) ** 10


@pytest.mark.parametrize("system", ["redux", "crunch", "stance"])
def test_set_up_b_is_set_up_a_with_only_its_own_changes(system):
    a = find(f"{system}-takedown").form.completed({})
    both = calculate(f"{system}-compare", **a, b_soak=0)
    assert both["a_mean_attacks"] == calculate(f"{system}-takedown", **a)["mean_attacks"]
    assert both["b_mean_attacks"] == calculate(f"{system}-takedown", **a | {"soak": 0})["mean_attacks"]
    assert both["b_mean_attacks"] < both["a_mean_attacks"]


@pytest.mark.parametrize(
    ("goal", "value"),
    [
        ("levels dealt", lambda dice, defense, left: static(dice, defense).clip(None, left).mean()),
        ("targets down", lambda dice, defense, left: static(dice, defense).probability(">=", left)),
        ("targets hit", lambda dice, defense, left: (dice @ DIE).probability(">", defense)),
    ],
)
def test_no_redux_split_beats_the_best(goal, value):
    values = [[value(dice, *target) for dice in range(10)] for target in [(1, 3), (2, 1), (0, 2)]]
    worth = {
        split: sum(row[share] for row, share in zip(values, split, strict=True))
        for split in product(range(10), repeat=3)
        if sum(split) <= 9
    }
    best = calculate(
        "redux-best-split",
        dice=9,
        base_damage=5,
        essence=2,
        defenses="2,4,0",
        soaks=4,
        levels="3,1,2",
        goal=goal,
    )
    assert best["mean"] == worth[tuple(best["split"])] == max(worth.values())


@pytest.mark.parametrize("wrong", [{"soaks": "1,2"}, {"levels": "1,2,3,4"}, {"defenses": ","}])
def test_a_split_needs_one_figure_for_each_target(wrong):
    with pytest.raises(BadInput, match=f"{next(iter(wrong))}: Give one number"):
        calculate("redux-best-split", **find("redux-best-split").form.example | wrong)


def test_a_crunch_plan_pays_the_split_penalty_on_each_strike_and_on_its_full_parry():
    sides = {
        f"{side}{name}": n
        for side in ("", "foe_")
        for name, n in (CRUNCH | {"dice": 9, "parry_dice": 8}).items()
    }
    results = calculate("crunch-best-split", **sides, rate=3)
    plan = next(plan for plan in results["plans"] if (plan["strikes"], plan["holds"]) == (2, True))
    # Three actions are at −3, −4 and −5. The foe's two are at −2 and −3, and its parry then loses a die.
    assert plan["dealt"] == parried(9 - 3, 8 - 3).mean() + parried(9 - 4, 8 - 4).mean()
    assert plan["taken"] == parried(9 - 2, 8 - 5).mean()
    assert results["mean_gain"] == max(each["dealt"] - each["taken"] for each in results["plans"])


@pytest.mark.parametrize(("foe", "best"), [("strong", "Quick"), ("quick", "Resist"), ("resist", "Strong")])
def test_against_a_skilled_foe_the_best_stance_is_the_one_that_their_defense_cannot_meet(foe, best):
    skilled = {f"foe_{trait}": 10 for trait in ("skill", "dodge", "resistance", "strength", "dexterity")}
    inputs = find("stance-best-attack").form.example | skilled | {"foe_stance": foe, "any_weapon": True}
    assert calculate("stance-best-attack", **inputs)["stance"] == best


def test_the_best_stance_attack_has_the_odds_of_its_dice():
    [line] = [line for line in WEAPONS.find("Straight Sword").attacks if line.type == "Quick"]
    options = calculate("stance-best-attack", **find("stance-best-attack").form.example)["options"]
    quick = next(option for option in options if option["action"] == "Quick Attack")
    # Dexterity 4 and Ability 5 meet no defense. Half of Stamina 3 and a buff jacket soak 4.
    dealt = ((9 + line.accuracy) @ DIE).map(
        lambda left: left and max(3 + line.damage + left - 4, 3)
    ) @ DAMAGE_DIE
    assert quick["levels_per_speed"] == dealt.mean() / line.speed


def test_long_work_reports_its_progress(monkeypatch):
    monkeypatch.setattr("exrules.calculators.shared.progress._SECONDS_BETWEEN_REPORTS", -1)
    duel = find("redux-duel")
    *reports, _ = duel.work(duel.values(duel.form.example))
    assert reports == [Progress(done, len(reports)) for done in range(1, len(reports) + 1)]
    assert len(reports) > 50
