"""The sheet that is played from, driven by what it draws."""

import re
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from exrules.base.health import Wounds
from exrules.characters.beings import Being
from exrules.characters.charms import Charm, Combo, Part
from exrules.characters.sheet import Condition, Held, Running, Sheet, Specialty, Turn
from exrules.characters.traits import Ability
from exrules.fights.play import Fight
from tests.characters.people import someone
from tests.characters.player import Player
from tests.fights.tab import Drawn

SYSTEMS = ("redux", "crunch", "stances")
REED = Sheet(
    id="own-reed", name="Reed", being=Being.SOLAR, essence=3, willpower=6, dexterity=4, stamina=4, wits=3,
    melee=5, awareness=2, specialties=(Specialty("Ambushes", Ability.AWARENESS),), weapons=(Held("sword"),),
    armor=(Held("chain-hauberk"),), charms=(Held("starter-attack-dice"), Held("starter-soak")),
)  # fmt: skip


@pytest.fixture
def player():
    return Player("sheet", "redux", [REED])


def condition(player):
    return player.named("Reed").condition


def test_a_first_visit_offers_ways_in_and_then_asks_for_the_system():
    player = Player("sheet")
    assert "Which system" in player.press("Amber Lark").words
    assert "I am hit" in player.press("Crunch").words
    assert "Amber Lark" in player.another_tab().words


def test_the_odds_show_before_anything_is_rolled_or_paid(player):
    stored = dict(player.device.stored)
    player.press("Sword").fill({"attempt.stunt": "1-die", "charm.Sure Strike": 2}, willpower="one-success")
    assert "12 dice + 1 7 successes on average" in player.words
    assert player.device.stored == stored
    player.fill(faces="10 9 8 7 6 5 4 3 2 1 0 1").press("Roll")
    assert "8 successes" in player.words
    assert (condition(player).willpower_spent, condition(player).running[0].points) == (1, 2)
    assert player.press("Undo").named("Reed") == REED


def test_a_roll_stays_as_it_fell_through_a_reload(player):
    shown = player.press("Sword").press("Roll").reply["html"].partition("</ex-dialog>")[0]
    assert len(re.findall('class="ex-die ', shown)) == 9
    assert player.send("show").reply["html"].startswith(shown)


def test_any_attribute_rolls_with_any_ability_in_either_order(player):
    assert "Wits + Awareness" in player.press("Awareness").press("Wits").words
    assert "6 dice" in player.fill({"specialty.0": True}).words
    assert "Dexterity 4 + Melee 5" not in player.words
    player.fill({"attempt.ability": "melee"})
    assert "8 dice" in player.words  # The specialty was for Awareness.
    assert "Botch" in player.fill(faces="1 2 2 2 2 2 2 2").press("Roll").words


def test_the_wrong_number_of_dice_is_refused_beside_the_box(player):
    player.press("Sword").fill(faces="7 7", willpower="one-success").press("Roll")
    assert "9 wanted" in player.reply["errors"]["faces"]
    assert condition(player) == Condition()


def test_a_hit_is_soaked_rolled_and_marked(player):
    player.press("I am hit").fill({"blow.least": 3}, usual_raw=14)
    assert "6 dice 2.40 levels on average Raw damage 14 − Soak 8" in player.words
    player.fill(faces="10 9 7 3 2 1").press("Roll the damage")
    assert condition(player).wounds == Wounds(lethal=3)
    assert "Stopped by Hardness 4" in player.press("Done").press("I am hit").fill(raw=4).words
    assert "3 dice" in player.fill(raw=5).words  # The attacker's Essence is remembered.


def test_a_box_wounds_and_heals_and_every_step_is_undone_in_turn(player):
    player.press("Wound, box 3").press("Mark bashing").press("Wound, box 5").press("Heal lethal")
    seen = [condition(player).wounds, *(condition(player.press("Undo")).wounds for _ in range(3))]
    assert seen == [Wounds(2, 2), Wounds(2, 3), Wounds(0, 3), Wounds()]


def test_undo_outlasts_the_tab_and_keeps_what_has_changed_since(player):
    player.press("Wound, box 2")
    player.another_tab("roster").press("Change").fill(lore=3).press("Save")
    assert player.another_tab().press("Undo").named("Reed") == replace(REED, lore=3)


def test_undo_does_not_overwrite_wounds_from_elsewhere(player):
    player.press("Wound, box 2")
    hurt = replace(REED, condition=Condition(wounds=Wounds(lethal=5)))
    Player("roster", records=[hurt], device=player.device.another_tab())
    assert "cannot be undone" in player.press("Undo").words
    assert player.named("Reed") == hurt


def test_an_edit_from_the_sheet_is_undone(player):
    assert player.press("Edit").fill(melee=2).press("Save").named("Reed").melee == 2
    assert player.press("Undo").named("Reed") == REED


def test_one_tap_commits_a_charm_and_a_refusal_says_why(player):
    assert "Free Essence 7 → 2" in player.press("Commit Sure Strike, 5").words
    assert "Sure Strike Running, with 5 Release" in player.words
    assert "Sword Melee Lethal · Damage 5 14 dice" in player.words
    assert "needs 3, and you have 2 free" in player.press("Commit Stone Skin").words
    player.press("Power Level").press("2").press("Commit Stone Skin").press("Release")
    assert [each.name for each in condition(player).running] == ["Stone Skin"]


def test_experience_is_awarded_and_spent_at_redux_prices(player):
    player.press("Award").fill(points=10, what="The siege").press("Award", do="confirm")
    assert "costs 20 experience" in player.press("Spend").fill(what="dexterity-5").press("Spend").words
    reed = player.fill(what="awareness-3").press("Spend").named("Reed")
    assert (reed.awareness, reed.dexterity) == (3, 4)
    assert [(each.points, each.what) for each in reed.experience] == [
        (10, "The siege"),
        (-6, "Awareness 2 → 3"),
    ]
    assert "4 to spend, of 10 earned" in player.words
    assert "price" in player.press("Crunch").press("Spend").press("Spend").reply["errors"]["points"]


def test_rest_shows_what_will_heal_and_takes_the_tables_dice(player):
    player.press("Wound, box 4").press("Willpower", do="open").press("−4").press("Rest").fill(
        days=0, hours=12
    )
    assert "Lethal wounds 4 → 2" in player.words
    player.fill(days=1, regained=3).press("Rest")
    assert condition(player) == Condition(willpower_spent=1)


def test_two_tabs_play_two_characters():
    first = Player("sheet", "crunch", [REED, replace(REED, id="own-ox", name="Ox")])
    Player("sheet", device=first.device.another_tab(), fragment="who=own-ox").press("Wound, box 1")
    first.send("show").press("Wound, box 3")
    assert [first.named(name).condition.wounds.lethal for name in ("Reed", "Ox")] == [3, 1]
    assert "not on this device" in Player("sheet", device=first.device.another_tab(), fragment="who=x").words


def test_the_sheet_turns_to_whoever_was_last_picked_or_linked_to():
    player = Player("sheet", "crunch", [REED, replace(REED, id="own-ox", name="Ox")])
    player.press("Ox", do="play").press("Wound, box 1")
    player.address = {"fragment": "who=own-reed"}
    assert "<ex-link-read>" in player.send("show").reply["html"]
    player.press("Wound, box 3")
    assert [player.named(name).condition.wounds.lethal for name in ("Reed", "Ox")] == [3, 1]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_charm_known_by_name_is_given_effects_once_for_the_table(system):
    reed = replace(REED, charms=(), other_charms=("Keen Edge", "Monkey Leap"))
    player = Player("sheet", system, [reed, replace(reed, id="own-ox", name="Ox")])
    player.press("Keen Edge").press("Back")
    assert player.named("Reed") == reed
    player.press("Keen Edge").fill(cost=2).press("Save").press("Ox", do="play").press("Keen Edge")
    [keen] = player.roster.of_kind(Charm)
    for sheet in player.roster.of_kind(Sheet):
        assert (sheet.charms, sheet.other_charms, keen.cost) == ((Held(keen.id),), ("Monkey Leap",), 2)
    assert player.press("Undo").named("Ox").other_charms == reed.other_charms


def test_effects_for_a_stances_charm_count_only_in_the_other_systems():
    player = Player("sheet", "redux", [replace(REED, charms=(Held("dipping-swallow-defense"),))])
    assert "Known by name alone" not in player.press("Dipping Swallow").press("Save").words
    for system in SYSTEMS:
        assert player.send("system", system=system).reply["html"].count("<strong>Dipping Swallow") == 1


def test_a_catalog_charm_that_is_bought_works_at_once():
    player = Player("sheet", "stances", [replace(REED, charms=())])
    player.press("Award").fill(points=10).press("Award", do="confirm")
    player.press("Spend").fill(name="bulwark stance", points=8).press("Spend", do="confirm")
    assert (player.named("Reed").charms, player.named("Reed").other_charms) == ((Held("bulwark-stance"),), ())


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_figure_opens_its_working_and_its_rule(system):
    player = Player("sheet", system, [REED])
    opening = [each.event for each in player.page.buttons if "ex-tile" in each.attributes["class"]]
    assert len(opening) > 9
    for event in opening:
        panel = player.send(**event).reply["html"].partition('class="ex-character"')[0]
        assert 'class="ex-working"' in panel
        assert re.search(r'href="/[a-z]+/[^"]*">The rule', panel)


@pytest.mark.parametrize("seed", range(9))
def test_nothing_that_is_offered_fails_and_undo_leads_back_to_the_start(seed):
    person, random = someone(seed, name="<b>Reed"), Random(seed)
    player = Player("sheet", SYSTEMS[seed % 3], [*person.own, person.sheet])
    leaving = ("sample", "change", "new", "paste", "system", "export", "tab", "complete")
    for _ in range(30):
        in_reach = player.reply["html"].partition(" inert")[0]
        assert "<b>Reed" not in player.reply["html"]
        events = [each.event for each in Drawn(in_reach).buttons if "disabled" not in each.attributes]
        events = [each for each in events if each["do"] not in leaving and each.get("panel") != "share"]
        if (controls := [name for name in player.page.values if name != "ticks"]) and random.random() < 0.6:
            name = random.choice(controls)
            player.fill({name: [random.choice(player.page.options.get(name) or ["", "1", "9", "x"])]})
        else:
            kind = random.choice(sorted({(each["do"], each.get("panel", "")) for each in events}))
            player.send(
                **random.choice([each for each in events if (each["do"], each.get("panel", "")) == kind])
            )
    while "nothing to undo" not in player.send("undo").words:
        assert "cannot be undone" not in player.words
    assert player.named("<b>Reed") == person.sheet


def test_a_roll_that_is_closed_is_forgotten(player):
    player.press("Sword").fill({"attempt.stunt": "3-dice"}).press("Close")
    assert player.press("Sword").page.values["attempt.stunt"] == ["none"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_character_joins_a_fight_as_their_sheet_has_them(system):
    player = Player("sheet", system, [REED]).press("Wound, box 3")
    player.press("Commit Stone Skin" if system == "redux" else "Use Stone Skin")
    fight = Fight.new(system, player.roster).join("Reed", "Heroes")
    (card,) = fight.cards()
    assert card.wounds == Wounds(lethal=3)
    assert "Stone Skin" in repr(card)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(("mark", "state"), [("bashing", "unconscious"), ("lethal", "dying")])
def test_someone_who_is_incapacitated_is_offered_no_dice_until_a_level_heals(system, mark, state):
    player = Player("sheet", system, [REED]).press(f"Mark {mark}")
    last = sum(each.event["do"] == "box" for each in player.page.buttons)
    front = player.press(f"Wound, box {last} ").words.partition(" Willpower and Essence ")[0]
    assert f"Reed is Incapacitated, and {state}." in front
    assert not re.search(r"\d dice", front)
    assert not any(each.event.get("panel") == "roll" for each in player.page.buttons)
    assert "is Incapacitated" not in player.press("Heal").press("Sword").words


@pytest.mark.parametrize(
    ("system", "spent"), [("redux", "Free Essence 14 → 4"), ("crunch", "15 → 9"), ("stances", "Motes 6 → 2")]
)
def test_a_perfect_defense_is_offered_against_a_hit_and_stops_only_that_one(system, spent):
    reed = replace(REED, charms=(Held("starter-perfect-defense"),), condition=Condition(power_level=2))
    player = Player("sheet", system, [reed]).press("I am hit")
    [tick] = [name for name in player.page.values if name.startswith("charm.")]
    assert "A perfect defense stops it" in player.fill({tick: True}).words
    assert spent in player.press("Stop the attack").words.replace("\xa0", " ")
    assert (condition(player).wounds, condition(player).willpower_spent) == (Wounds(), 1)
    player.press("Done").press("I am hit").fill(raw=20, successes=2).press("Roll the damage")
    assert condition(player).wounds == Wounds(lethal=2)


def test_a_perfect_defense_that_cannot_stop_an_attack_is_not_offered():
    reed = replace(REED, charms=(Held("starter-perfect-defense"),), condition=Condition(stance="Off-guard"))
    player = Player("sheet", "stances", [reed]).press("I am hit")
    assert not any(name.startswith("charm.") for name in player.page.values)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_starter_charm_says_its_effect_once(system):
    words = Player("sheet", system, [REED]).words
    assert (words.count("Dice on an attack +1 a point"), words.count("adds a die")) == (1, 0)


def test_a_possession_is_given_a_standard_pieces_figures_in_one_tap():
    reed = replace(REED, weapons=(), possessions=("Rope", "Wavecleaver Daiklave"))
    player = Player("sheet", "redux", [reed])
    assert "Rope has no figures" not in player.words
    assert "Wavecleaver Daiklave Melee Lethal · Damage 8 9 dice" in player.press("Use the Daiklave's").words
    assert player.named("Reed").possessions == ("Rope",)
    assert player.press("Undo").named("Reed") == reed
    assert len(player.press("Use the Daiklave's").roster.records) == 2


@pytest.mark.parametrize("system", SYSTEMS)
def test_one_of_anything_is_singular(system):
    seen = ""
    for lost in range(14):
        hurt = Condition(wounds=Wounds(lethal=lost), anima=1)
        seen += Player("sheet", system, [replace(REED, dexterity=1, melee=2, condition=hurt)]).words
    assert "1 yard" in seen
    assert "1 die" in seen
    assert not re.findall(r"\b1 (?:yards|dice|motes|rolls)", seen)


def knowing(*charms, **changes):
    held = tuple(each if isinstance(each, Held) else Held(each) for each in charms)
    return replace(REED, **{"essence": 4, "melee": 4, "charms": held, **changes})


def amounts(player, name):
    buttons = (each for each in player.page.buttons if name in each.attributes.get("aria-label", ""))
    return [each.event["points"] for each in buttons if each.event["do"] == "use"]


@pytest.mark.parametrize(
    ("ability", "changes", "most"),
    [
        (Ability.MELEE, {}, 4),
        (Ability.MELEE, {"strength": 5, "melee": 5}, 5),  # for a parry
        (Ability.LORE, {"intelligence": 5, "lore": 1}, 3),
        (Ability.AWARENESS, {"being": Being.TERRESTRIAL, "awareness": 3}, 2),  # with the specialty
    ],
)
def test_a_card_offers_no_more_excellency_than_some_roll_can_use(ability, changes, most):
    player = Player("sheet", "stances", [knowing(Held("first-excellency", ability), **changes)])
    assert amounts(player, "First Excellency") == list(range(1, most + 1))


def test_a_waiting_excellency_counts_for_as_much_as_the_roll_allows():
    paid = Condition(running=(Running("First Excellency", 8, "first-excellency"),), turn=Turn(motes_spent=8))
    player = Player("sheet", "stances", [knowing("first-excellency", condition=paid)]).press("Sword")
    assert "can use only 4 of First Excellency's 8 motes" in player.words
    assert "First Excellency 8" in player.words.replace("\xa0", " ").partition("on average")[2][:90]
    assert condition(player.press("Roll")).running == ()


def test_a_waiting_charm_that_a_roll_cannot_use_is_left_out_and_waits():
    reed = knowing(Held("first-excellency", Ability.MELEE), condition=Condition(turn=Turn(speed_spent=5)))
    player = Player("sheet", "stances", [reed]).press("Use First Excellency (Melee), 2").press("Punch")
    assert "First Excellency cannot be used on this roll" in player.words
    assert [each.points for each in condition(player.press("Roll")).running] == [2]


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("turn", [Turn(), Turn(speed_spent=5), Turn(defending=True, speed_spent=1)])
def test_no_running_charms_make_a_roll_a_dead_end(system, turn):
    charms = ("first-excellency", "third-excellency", "hungry-tiger-technique", "starter-attack-dice")
    reed = knowing(*charms, "starter-defense-dice", essence=5, condition=Condition(turn=turn))
    cards = Player("sheet", system, [reed]).page.buttons
    largest = {each.event["key"]: each.event for each in cards if each.event["do"] == "use"}
    for uses in combinations(largest.values(), 2):
        player = Player("sheet", system, [reed])
        for use in uses:
            player.send(**use)
        for roll in [each.event for each in player.page.buttons if each.event.get("panel") == "roll"]:
            player.send(**roll).press("Roll").press("Undo")
            assert "Undid" in player.words
            assert " dice: " in player.words or " die: " in player.words


@pytest.fixture
def in_a_combo():
    sun = Combo(
        id="own-sun", name="Tiger Sun", parts=(Part("hungry-tiger-technique"), Part("first-excellency", 2))
    )
    reed = knowing("fire-and-stones-strike", "heavenly-guardian-defense", combos=(Held(sun.id),))
    return Player("sheet", "stances", [sun, reed]).press("Use Tiger Sun")


def test_a_paid_combo_offers_its_own_charms_as_paid_and_no_others(in_a_combo):
    player = in_a_combo.press("Sword")
    ticks = [name for name in player.page.values if name.startswith("charm.")]
    assert ticks == ["charm.hungry-tiger-technique", "charm.first-excellency"]
    assert "First Excellency · Paid in the combo (2)" in player.words
    assert "not ticked: Hungry Tiger Technique, First Excellency (2)." in player.words
    assert "not ticked" not in player.fill(dict.fromkeys(ticks, True)).words
    assert (condition(player.press("Roll")).turn.combo, condition(player).willpower_spent) == ((), 1)
    assert "Fire and Stones Strike · " in player.press("Done").press("Sword").words  # in the next turn
    assert "paid for" not in player.words


def test_a_step_of_the_clock_asks_first_if_it_would_end_a_paid_combo(in_a_combo):
    def asking():
        steps = (each for each in in_a_combo.page.buttons if (each.event or {}).get("do") == "step")
        return {
            each.label: each.attributes["data-confirm"] for each in steps if "data-confirm" in each.attributes
        }

    assert set(asking()) == {"New turn", "End turn", "One tick", "End scene"}
    assert "You lose Hungry Tiger Technique, First" in asking()["New turn"]
    assert condition(in_a_combo.press("New turn")).turn.combo is None
    assert asking() == {}


def test_whatever_would_end_a_paid_combo_says_so_first(in_a_combo):
    player, lost = in_a_combo, "ends the combo that you paid for. You lose Hungry Tiger Technique, First"
    assert "Heavenly Guardian Defense 3 motes. Ends your paid combo" in player.words
    assert lost not in player.press("I am hit").fill(raw=9).words
    assert lost in player.fill({"charm.heavenly-guardian-defense": True}).words
    player.press("Close").press("Sword").press("Roll").press("Done").press("Sword")
    assert lost in player.words
    assert "First Excellency · 1 mote per 2 dice" in player.words


def test_a_charm_that_awaits_the_books_figures_says_so_and_takes_them_on_its_card():
    charms = ("iron-skin-concentration", "blazing-solar-bolt", "hungry-tiger-technique", "starter-soak")
    reed = knowing(*charms, resistance=3, condition=Condition(stance="Resist"))
    player = Player("sheet", "stances", [reed])
    other = player.another_tab()
    assert "Resist Supplemental Defense. It has no figures yet" in player.words
    assert [each.event["key"] for each in player.page.buttons if each.event["do"] == "complete"] == [
        *charms[:2]
    ]
    player.press("Book's figures for Iron Skin").fill({"effects.0.does": "soak", "effects.0.amount": 4})
    assert "has no figures yet" not in player.press("Save").words
    assert player.named("Reed") == reed
    bare = int(re.findall(r"(\d+) dice", player.press("I am hit").fill(raw=21).words)[0])
    assert f"{bare - 4} dice" in player.fill({"charm.iron-skin-concentration": True}).words[:600]
    other.press("Book's figures for Iron Skin").press("Save")
    assert len(other.roster.of_kind(Charm)) == 1


@pytest.mark.parametrize("system", SYSTEMS)
def test_paper_has_the_defenses_that_the_screen_gives_in_each_stance(system):
    player = Player("sheet", system, [REED]).press("Wound, box 2")
    paper = player.reply["html"].partition("ex-paper-only")[2].partition("</table>")[0]
    rows = re.findall(r'scope="row">([\w-]+)</th>(.*?)</tr>', paper)
    assert len(rows) == (4 if system == "stances" else 0)
    for stance, cells in rows:
        player.press("New turn").press(stance, do="stance")
        assert re.findall(r"\d+", cells) == re.findall(r"Against \w+ (\d+)", player.words)[:3]
