"""Play from a sheet, under each system. Figures are worked from the texts and the core book's tables."""

from dataclasses import replace
from itertools import product

import pytest

from exrules.base.healing import after_rest
from exrules.base.health import Wounds
from exrules.base.soak import DamageType
from exrules.characters.at_table import rules_of
from exrules.characters.attempts import Attempt, Blow
from exrules.characters.beings import Being
from exrules.characters.charms import Charm, Combo, Does, Effect, Part, When
from exrules.characters.limits import check
from exrules.characters.person import Person
from exrules.characters.samples import SAMPLES
from exrules.characters.sheet import Condition, Held, Sheet, Specialty, Turn
from exrules.characters.traits import Ability, Advantage, Attribute, Virtue
from exrules.dice.procedure import play
from exrules.dice.rollers import TableDice
from exrules.errors import Illegal
from exrules.redux.healing import healing_hours
from exrules.redux.health import health_track
from tests.characters.people import someone
from tests.hosting import ROOT

SYSTEMS = ("redux", "crunch", "stances")
SAGE = Charm(
    id="own-sage", name="Sage", effects=(Effect(Does.ABILITY_DICE, per_point=True, ability=Ability.LORE),)
)
STORM = Combo(id="own-storm", name="Storm", parts=(Part("first-excellency", 4), Part("starter-damage")))
STARTERS = ("attack-dice", "defense-dice", "damage", "soak", "hardness", "perfect-defense")
REED = Sheet(
    name="Reed", being=Being.SOLAR, essence=3, willpower=6, strength=3, dexterity=4, stamina=4,
    intelligence=3, melee=5, dodge=2, lore=4, resistance=1, conviction=2, valor=4,
    favored=(Ability.LORE, Ability.OCCULT),
    specialties=(Specialty("Tombs", Ability.LORE, 2), Specialty("Duels", Ability.MELEE, 2)),
    weapons=(Held("straight-sword"),), armor=(Held("chain-hauberk"),),
    combos=(Held(STORM.id, only=("stances",)),),
    charms=tuple(map(Held, (*(f"starter-{each}" for each in STARTERS), SAGE.id, "first-excellency"))),
)  # fmt: skip
LORE = Attempt(trait=Attribute.INTELLIGENCE, ability=Ability.LORE)
CUT = Attempt(attack=0)


def at(system, condition=Condition(), **changes):
    return rules_of(system)(Person(replace(REED, condition=condition, **changes), (SAGE, STORM)))


def key(table, name):
    return next(each.key for each in table.charms() if each.name == name)


def using(table, what, name, points=1):
    assert name in [each.name for each in table.charms_for(what)]
    return replace(what, charms=((key(table, name), points),))


def left(table):
    return {meter.stat.label: meter.stat.value for meter in table.meters()}


@pytest.mark.parametrize(("system", "seed"), list(product(SYSTEMS, range(25))))
def test_a_roll_and_a_hit_agree_with_the_figures_on_the_sheet(system, seed):
    table = rules_of(system)(someone(seed)).changed(condition=Condition(wounds=Wounds(lethal=seed % 3)))
    figures = table.figures
    pools = [
        (Attempt(attack=place), line.dice)
        for place, line in enumerate(figures.attacks)
        if all(stat.value <= 6 for stat in line.stats if stat.label == "Speed")  # or no gauge can pay for it
    ]
    stats = {stat.label: stat.value for stat in (*figures.defenses, *figures.others)}
    rolled = {label: attempt for label, attempt in table.pools().items() if label in stats}
    assert len(rolled) >= {"redux": 0, "crunch": 3, "stances": 1}[system]
    for attempt, dice in (*pools, *((attempt, stats[label]) for label, attempt in rolled.items())):
        plan = table.plan(attempt)
        assert plan.pool.size == dice
        check(replace(table.sheet, condition=plan.after))
    always = (each for each in table.person.charms(system) if each.when is When.ALWAYS)
    if any(each.does(Does.PERFECT_DEFENSE) for each in always) and table.harm(Blow(raw=200)).stopped:
        return
    for kind in DamageType:
        hardness = figures.hardness.against(kind)
        assert table.harm(Blow(raw=200, kind=kind)).pool.dice == 200 - figures.soak.against(kind)
        assert [table.harm(Blow(raw=hardness + more, kind=kind)).pool.dice > 0 for more in (0, 1)] == [
            False,
            True,
        ]


@pytest.mark.parametrize(
    ("system", "specialty", "wound"), [("redux", 1, -1), ("crunch", 2, -2), ("stances", 2, -2)]
)
def test_a_trait_roll_counts_wounds_a_specialty_a_stunt_willpower_and_a_charm(system, specialty, wound):
    table = at(system, Condition(wounds=Wounds(lethal=5)))
    attempt = replace(
        using(table, LORE, "Sage", 3), specialties=(0,), stunt=1, virtue=Virtue.VALOR, other_dice=-1
    )
    assert list(table.specialties_for(LORE)) == [0]
    assert table.plan(attempt).pool.dice == 3 + 4 + specialty + 3 + 1 + 4 - 1 + wound
    bought = table.plan(replace(LORE, willpower=True))
    assert (bought.pool.automatic, bought.after.willpower_spent) == (1, 1)


@pytest.mark.parametrize("system", SYSTEMS)
def test_bonus_dice_are_added_before_a_pool_stops_at_none(system):
    table = at(system, dexterity=1, strength=1, melee=1)
    plain = table.plan(CUT).pool.dice
    assert table.plan(replace(CUT, other_dice=-plain - 2, virtue=Virtue.VALOR)).pool.dice == 2


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_roll_is_made_while_incapacitated_or_with_willpower_that_is_gone(system):
    with pytest.raises(Illegal, match="Incapacitated"):
        at(system, Condition(wounds=Wounds(lethal=9))).plan(LORE)
    with pytest.raises(Illegal, match="no Willpower"):
        at(system, Condition(willpower_spent=6)).plan(replace(LORE, willpower=True))


@pytest.mark.parametrize(("system", "dice"), [("redux", 1), ("crunch", 1), ("stances", 3)])
def test_an_untrained_mortal_loses_two_dice_in_the_first_edition(system, dice):
    assert at(system, being=Being.MORTAL, lore=0).plan(LORE).pool.dice == dice


@pytest.mark.parametrize(
    ("system", "soak", "pierced"), [("redux", 8, 5), ("crunch", 11, 8), ("stances", 8, 5)]
)
def test_a_hit_meets_soak_piercing_ping_and_charms(system, soak, pierced):
    table, blow = at(system), Blow(raw=20, least=3)
    assert table.harm(blow).pool.dice == 20 - soak
    assert table.harm(replace(blow, piercing=True)).pool.dice == 20 - pierced
    assert table.harm(replace(blow, raw=8)).pool.dice == 3
    assert table.harm(using(table, replace(blow, raw=8), "Shrug It Off")).pool.dice == 0


def test_redux_gives_everyone_hardness_and_oversoak_cancels_levels():
    assert [at("redux").harm(Blow(raw=raw, least=3)).pool.dice for raw in (4, 5)] == [0, 3]
    assert play(at("redux", oversoak=1).harm(Blow(raw=20)).then, TableDice([]), start=3)[-1].value == 2


def test_a_redux_charm_works_until_it_is_released():
    table = at("redux")
    table = table.changed(condition=table.use("Sure Strike", 4))
    table = table.changed(condition=table.plan(CUT).after)
    assert (table.plan(CUT).pool.dice, left(table)["Free Essence"]) == (4 + 5 + 4, 3)
    with pytest.raises(Illegal, match="raise your Power Level"):
        table.use("Sure Guard", 4)
    table = table.changed(condition=table.with_meter("power_level", 2))
    table = table.changed(condition=table.commit("Glow", 5))
    with pytest.raises(Illegal, match="Release 2 or more"):
        table.with_meter("power_level", 1)
    table = table.changed(condition=table.end(0))
    assert (table.plan(CUT).pool.dice, left(table)["Free Essence"]) == (9, 9)


def test_a_redux_stunt_gives_willpower_and_points_that_fade():
    table = at("redux", Condition(willpower_spent=3))
    plan = table.plan(replace(using(table, CUT, "Sure Strike", 9), stunt=2))
    assert (plan.pool.dice, plan.after.willpower_spent, plan.after.running) == (9 + 9 + 2, 2, ())


def test_an_artifact_holds_redux_essence_only_while_it_is_carried():
    table = at("redux", weapons=(Held("daiklave"),))
    assert [tuple(each) for each in table.running()] == [("Daiklave", 1, None)]
    assert left(at("redux", table.use("Heavy Blow")))["Free Essence"] == 7 - 2


def test_a_crunch_charm_waits_for_its_roll_and_peripheral_motes_light_the_anima():
    table = at("crunch", Condition(personal_spent=13))  # of 3 × 3 + 6
    table = table.changed(condition=table.use(key(table, "Sure Strike"), 6))
    assert (left(table)["Personal motes"], table.condition.anima) == (0, 4)
    assert "Burning mark" in table.remarks()[0]
    table = table.changed(condition=table.plan(table.pools()["Dodge"]).after)
    cut = table.plan(CUT)
    assert (cut.pool.dice, cut.after.running) == (at("crunch").plan(CUT).pool.dice + 6, ())
    with pytest.raises(Illegal):
        at("crunch").plan(using(at("crunch"), CUT, "Sure Strike", 10))


def test_a_crunch_scene_charm_lasts_for_the_scene():
    table = at("crunch")
    table = table.changed(condition=table.use(key(table, "Stone Skin")))
    table = table.changed(condition=table.harm(Blow(raw=20)).after)
    assert table.figures.soak.lethal == 11 + 4
    assert table.changed(condition=table.after_step("scene")).figures.soak.lethal == 11


def test_a_stances_attack_spends_the_gauge_and_the_budget_until_a_new_turn():
    table = at("stances")
    offered = {each.name: each.most for each in table.charms_for(CUT)}
    assert offered == {"First Excellency": 4, "Heavy Blow": 1, "Sure Strike": 6}  # 9 dice, and 6 motes
    first = table.plan(using(table, CUT, "First Excellency", 3))
    table = table.changed(condition=first.after)
    assert (first.pool.dice, first.note, left(table)) == (
        11 + 6,
        "",
        {"Willpower": 6, "Motes": 3, "Speed": 1},
    )
    second = table.plan(CUT)
    assert (second.pool.dice, second.after.turn) == (11, Turn(speed_spent=5))
    assert "new turn" in second.note


def test_a_stances_excellency_reaches_an_ability_that_no_fight_rolls():
    table = at("stances")
    assert table.plan(using(table, LORE, "First Excellency", 3)).pool.dice == 7 + 6
    with pytest.raises(Illegal, match="at most 7 dice"):
        table.plan(using(table, LORE, "First Excellency", 4))


def test_a_stances_defense_follows_the_stance_and_a_waiting_charm():
    table = at("stances")
    quick = table.changed(condition=table.in_stance("Quick"))
    # Parry is half of 3 + 5 + 2. It may serve as a quick defense with this sword.
    assert [[stat.value for stat in each.figures.defenses[:3]] for each in (table, quick)] == [
        [5, 0, 3],
        [3, 5, 0],
    ]
    guarded = table.changed(condition=table.use("starter-defense-dice", 4))
    assert (guarded.figures.defenses[0].value, left(guarded)["Motes"]) == (7, 2)
    assert guarded.harm(Blow(raw=1)).after.running == ()
    assert left(guarded.changed(condition=guarded.in_stance("Resist")))["Speed"] == 0


def test_a_stances_combo_is_paid_for_once():
    table = at("stances")
    table = table.changed(condition=table.use(key(table, "Storm")))
    assert left(table) == {"Willpower": 6 - 2, "Motes": 0, "Speed": 0}  # 5 motes, at 3 to a point
    plan = table.plan(replace(CUT, charms=(("first-excellency", 4), ("starter-damage", 1))))
    assert (plan.pool.dice, plan.stats[1].value, plan.note) == (11 + 8, 3 + 4 + 3, "")
    assert plan.after.willpower_spent == 2


@pytest.mark.parametrize(("mortal", "active"), list(product((False, True), repeat=2)))
def test_resting_takes_as_long_as_the_redux_calculator_says(mortal, active):
    track = health_track(2)
    for wounds in (Wounds(*each) for each in product(range(3), range(5), range(2)) if sum(each)):
        hours = healing_hours(track, wounds, mortal=mortal, active=active)
        healed = [
            not after_rest(track, wounds, each, mortal=mortal, active=active)[0].lost
            for each in ((hours - 1, hours) if hours else (10**5,))
        ]
        assert healed == ([False, True] if hours else [False])


@pytest.mark.parametrize(("system", "dice", "lethal"), [("redux", 4, 0), ("crunch", 2, 2), ("stances", 2, 2)])
def test_rest_heals_and_regains_willpower(system, dice, lethal):
    # Three levels are all at −0 in Redux. In the core track the third is at −1, and takes two days.
    table = at(system, Condition(wounds=Wounds(2, 3), willpower_spent=5))
    assert table.recovery().dice == dice
    rested = table.rested(72, TableDice([1, 0, 2]))
    assert (rested.wounds, rested.willpower_spent) == (Wounds(lethal=lethal), 2)
    for _ in range(3):
        table = table.changed(condition=table.rested(24, TableDice([0])))
    assert table.condition.wounds == rested.wounds


def test_rest_brings_back_the_crunchs_motes():
    rested = at("crunch", Condition(personal_spent=10, peripheral_spent=20, anima=20)).rested(
        2, TableDice([])
    )
    assert (rested.personal_spent, rested.peripheral_spent, rested.anima) == (0, 14, 0)


def test_only_redux_prices_experience():
    things = (Attribute.DEXTERITY, Ability.MELEE, Ability.LORE, Advantage.ESSENCE, Advantage.WILLPOWER)
    things += ("Charm", "Spell", Virtue.VALOR)
    assert list(map(at("redux").price, things)) == [4 * 5, 2 * 6, 1 * 5, 10 * 4, 2 * 7, 8, 4, None]
    assert at("redux").price("Charm", favored=True) == 6
    assert {at(system).price(each) for system in SYSTEMS[1:] for each in things} == {None}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_charm_learned_for_two_abilities_helps_the_one_that_is_rolled(system):
    general = replace(SAGE, effects=(Effect(Does.ABILITY_DICE, 2),))
    sheet = replace(REED, combos=(), charms=(Held(SAGE.id, Ability.LORE), Held(SAGE.id, Ability.OCCULT)))
    table = rules_of(system)(Person(sheet, (general,)))
    (offered,) = table.charms_for(LORE)
    assert table.changed(condition=table.use(offered.key)).plan(LORE).pool.dice == 7 + 2
    assert table.charms_for(replace(LORE, ability=Ability.SAIL)) == []


def test_an_excellency_for_lore_waits_for_a_lore_roll():
    table = at("stances", combos=(), charms=(Held("second-excellency", Ability.LORE),))
    table = table.changed(condition=table.use("second-excellency", 2))
    assert (table.plan(CUT).pool.automatic, table.plan(LORE).pool.automatic) == (0, 2)
    assert table.plan(LORE).after.running == ()


def test_a_waiting_charm_goes_into_the_turn_that_its_attack_begins():
    table = at("stances", Condition(turn=Turn(speed_spent=5)))
    plan = table.changed(condition=table.use("first-excellency", 2)).plan(CUT)
    assert (plan.pool.dice, plan.after.turn.motes_spent, plan.after.running) == (11 + 4, 2, ())


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_figure_links_to_a_real_page_and_heading(system):
    table = at(system)
    seen = table.figures
    lines = [*seen.attacks, *(stat for attack in seen.attacks for stat in attack.stats)]
    stats = [*seen.defenses, *seen.essence, *seen.others, *(meter.stat for meter in table.meters())]
    assert all(stat.rule for stat in stats)
    for rule in {table.hit_rule, table.health_rule, *(each.rule for each in lines + stats if each.rule)}:
        page, _, anchor = rule.partition("#")
        sources = (ROOT / "docs" / f"{page.rstrip('/')}.md", ROOT / "docs" / page / "index.md")
        texts = [source.read_text("utf-8") for source in sources if source.exists()]
        assert any(not anchor or f"{{#{anchor}}}" in text for text in texts), rule


def test_a_waiting_crunch_charm_keeps_to_the_limit_of_the_roll_that_uses_it():
    table = at("crunch")
    table = table.changed(condition=table.use(key(table, "Sure Strike"), 9))
    punch = table.plan(Attempt(attack=1))
    assert (punch.pool.dice, punch.after.running) == (4 + 4, ())
    assert (punch.warning, table.plan(CUT).warning) == (
        "This roll can use only 4 of Sure Strike's 9 points.",
        "",
    )


def test_each_crunch_pool_on_the_sheet_is_what_its_roll_gets_from_a_waiting_charm():
    table = at("crunch")
    table = table.changed(condition=table.use(key(table, "Sure Strike"), 9))
    shown = [line.dice for line in table.figures.attacks]
    assert shown == [table.plan(Attempt(attack=place)).pool.dice for place in range(len(shown))]
    assert shown[-1] == 4 + 4  # Dexterity 4 and no Brawl, which the charm can at most double


def test_a_waiting_crunch_defense_charm_adds_to_each_defense_up_to_its_own_limit():
    jade = rules_of("crunch")(SAMPLES["Jade Heron"]).changed(charms=(Held("starter-defense-dice"),))
    jade = jade.changed(condition=jade.use("0-starter-defense-dice", 9))
    shown = {stat.label: stat.value for stat in jade.figures.defenses if stat.label in jade.pools()}
    assert shown == {"Parry with Sword": 10 + 9, "Dodge": 7 + 7}
    assert shown == {label: jade.plan(jade.pools()[label]).pool.dice for label in shown}
