"""What every calculator does on a page."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from exrules.calculators import every_calculator
from exrules.errors import Refusal
from exrules.forms.display import jsonable
from exrules.forms.fields import Number
from exrules.forms.links import flag, query
from tests.browser.driving import DOUBLE_TAP, Calculator, double_tap, visit


def single_values(results):
    return {
        key: value if isinstance(value, str) else json.dumps(value)
        for key, value in jsonable(results).items()
        if not isinstance(value, dict | list)
    }


def nudged(calculator, given):
    """One visible number that can move by one, and its new value."""
    values, unused = calculator.values(given), calculator.answer(given).unused
    for name, (field, _) in calculator.form.inputs.items():
        if (
            isinstance(field, Number)
            and not field.placing.get("more")
            and name not in unused
            and name != "seed"
        ):
            for value in ((values[name] or 0) + 1, (values[name] or 0) - 1):
                try:
                    calculator.answer(given | {name: value})
                except Refusal:
                    continue
                return {name: value}
    return {}


@pytest.mark.parametrize("calculator", every_calculator(), ids=lambda calculator: calculator.name)
def test_the_page_gives_the_same_results_as_python(reader, calculator):
    given = calculator.form.example | ({"seed": 5} if "seed" in calculator.form.inputs else {})
    visit(reader, f"calculators/{calculator.name}/?{query(given)}")
    change = nudged(calculator, given)
    shown = Calculator(reader, calculator.name).answered().type(**change)

    results = calculator.answer(given | change).results()
    keys = shown.element.locator("[data-result]").evaluate_all("all => all.map(one => one.dataset.result)")
    assert sorted(keys) == sorted(results)
    assert {key: shown.value(key) for key in single_values(results)} == single_values(results)
    reader.wait_for_url(lambda url: all(f"{flag(name)}={value}" in url for name, value in change.items()))


def test_the_first_answer_is_there_without_javascript(new_page):
    with new_page(java_script_enabled=False) as page:
        page.goto("basics/dice/")
        expect(page.locator('[data-result="success"]')).to_have_text(
            "77.6%"
        )  # 8 dice, difficulty 3, by icepool


def test_a_link_sets_the_inputs_in_any_spelling(reader):
    visit(reader, "calculators/odds/?DICE=1&damage&utm_source=chat")
    odds = Calculator(reader, "odds")
    assert odds.value("mean") == "2/5"
    expect(odds.control("dice")).to_have_value("1")
    expect(odds.control("difficulty")).to_have_value("1")
    expect(odds.control("damage")).to_be_checked()


def test_a_misspelled_name_in_a_link_is_pointed_out(reader):
    visit(reader, "basics/")
    visit(reader, "calculators/odds/?dice=1&dificulty=2")
    expect(Calculator(reader, "odds").element).to_contain_text("Did it mean difficulty?")


def test_bad_input_gets_a_message_beside_its_field_and_the_other_inputs_stay(reader):
    visit(reader, "basics/")
    visit(reader, "calculators/odds/?dice=9999999&difficulty=2")
    odds = Calculator(reader, "odds")
    expect(odds.error("dice")).to_contain_text("The limit is 300")
    expect(odds.element.locator("[data-result]")).to_have_count(0)

    odds.type(dice="<img src=x onerror=alert(1)>")
    expect(odds.error("dice")).to_contain_text("<img src=x")
    assert odds.type(dice=1).value("success") == "1/10"
    expect(odds.element.get_by_role("alert")).to_have_count(0)


def test_two_calculators_keep_their_own_inputs_through_a_reload(page):
    page.goto("basics/dice/")
    page.locator('[name="pool"]').fill("3")  # before Python has started
    Calculator(page, "roll").type(faces="10, 7, 3", damage=True)
    Calculator(page, "odds").type(dice=1, difficulty=1)
    page.reload()
    assert Calculator(page, "roll").value("successes") == "2"
    assert Calculator(page, "odds").value("mean") == "1/2"


def test_steppers_and_sliders_change_the_answer(reader):
    visit(reader, "basics/dice/")
    odds = Calculator(reader, "odds")
    assert odds.press("Dice up").value("mean") == "9/2"
    odds.element.get_by_role("slider", name="Dice slider").fill("20")
    assert odds.value("mean") == "10"
    assert "odds.dice=20" in urlsplit(reader.url).query


def test_the_roller_marks_doubles_and_botches(reader):
    visit(reader, "calculators/roll/?pool=3&faces=10,7,3")
    roll = Calculator(reader, "roll").answered()
    expect(roll.element.locator(".ex-double")).to_have_text("10")
    expect(roll.type(damage=True).element.locator(".ex-double")).to_have_count(0)
    expect(roll.type(damage=False, faces="1 3 4").element.locator(".ex-botch")).to_have_text("1")


def test_each_press_is_one_roll_after_leaving_and_coming_back(page):
    page.goto("calculators/roll/")
    Calculator(page, "roll").type(pool=30)
    visit(page, "basics/")
    page.go_back()
    roll, seen = Calculator(page, "roll").answered(), set()
    for presses in range(1, 11):
        seen.add(roll.press("Roll").element.locator('[data-result="faces"]').inner_text())
        expect(roll.element.locator(".ex-history li")).to_have_count(min(presses, 8))
    expect(roll.element.locator(".ex-history li").first).to_contain_text("30 dice")
    assert len(seen) == 10
    assert len(page.workers) == len({worker.url for worker in page.workers})


def faces(calculator):
    return calculator.answered().element.locator(".ex-dice").all_inner_texts()


def test_rolled_dice_stay_until_roll_is_pressed(page):
    page.goto("calculators/redux-attack/?dice=30&defense-dice=0&base-damage=9&soak=2&essence=1")
    attack = Calculator(page, "redux-attack").answered().press("Roll it")
    rolled = faces(attack)[0]
    assert faces(attack.type(soak=3))[0] == rolled
    visit(page, "basics/")
    page.go_back()
    assert faces(attack)[0] == rolled
    page.reload()
    assert faces(attack)[0] == rolled
    assert faces(attack.press("Odds only").press("Roll it"))[0] != rolled

    page.wait_for_timeout(DOUBLE_TAP)
    double_tap(attack.element.get_by_role("button", name="Roll again"))
    expect(attack.answered().element.locator(".ex-history li")).to_have_count(2)


def test_picking_a_character_fills_the_form_and_an_override_can_be_taken_back(reader):
    visit(reader, "calculators/movement/")
    moving = Calculator(reader, "movement")
    typed = moving.type(dexterity=3).value("run")
    assert moving.type(dexterity=9, character="Iron Ox").value("run") == typed  # His Dexterity is 3.
    expect(moving.control("dexterity")).to_be_hidden()
    moving.element.get_by_text("Iron Ox's figures").click()
    assert moving.type(dexterity=5).value("run") != typed
    expect(moving.control("dexterity")).to_be_focused()
    expect(moving.element).to_contain_text("1 changed")
    assert moving.press("Back to 3").value("run") == typed

    moving.type(character="Bandit").type(mortal=False)
    expect(moving.element).to_contain_text("Mortal no (not yes)")
    expect(moving.type(character="").control("dexterity")).to_be_visible()


def test_quick_typing_stays_inside_safaris_limit_on_changes_of_address(page):
    page.add_init_script(
        """const replace = history.replaceState.bind(history);
        const times = [];
        history.replaceState = (...all) => {
          if (Date.now() - times.at(-100) < 10_000) reportError(new Error("Safari would have thrown."));
          times.push(Date.now());
          replace(...all);
        };"""
    )
    page.goto("calculators/odds/?dice=1")
    odds = Calculator(page, "odds").answered()
    odds.control("dice").focus()
    for _ in range(120):
        page.keyboard.press("ArrowUp")
    assert odds.value("mean") == "121/2"
    page.wait_for_url("**/?dice=121")


def test_the_link_does_not_wait_for_a_slow_answer(page):
    page.goto("calculators/simulate/?system=stances&fights=2&seed=1")
    simulation = Calculator(page, "simulate").answered()
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    simulation.control("fights").fill("9000")
    page.clock.run_for(50)
    assert "fights=9000" in page.evaluate("location.search")
    expect(simulation.element).to_have_attribute("aria-busy", "true")


def test_a_touch_screen_has_keys_for_a_sum(new_page):
    with new_page(has_touch=True, is_mobile=True) as page:
        page.goto("calculators/odds/")
        odds = Calculator(page, "odds")
        odds.control("dice").tap()
        odds.control("dice").fill("4")
        for key, number in ("Type +", "3"), ("Type −", "1"):
            odds.element.get_by_role("button", name=key).tap()
            page.keyboard.type(number)
        expect(odds.control("dice")).to_have_value("4+3-1")
        assert odds.value("mean") == "3"


def test_a_ledger_is_kept_has_undo_and_outlasts_a_refusal(page):
    page.goto("calculators/redux-essence/")
    ledger = Calculator(page, "redux-essence")
    for name in "Sword", "Shield":
        ledger.type(name=name, points=4).press(f"Commit 4 to {name}")
    visit(page, "basics/")
    visit(page, "calculators/redux-essence/")
    assert ledger.value("committed") == "8"

    assert ledger.type(power_level=1).value("committed") == "8"
    expect(ledger.element.get_by_role("alert")).to_be_visible()
    double_tap(ledger.type(power_level=2).element.get_by_role("button", name="Release").first)
    assert ledger.value("committed") == "4"
    assert ledger.press("Undo").value("committed") == "8"


def test_a_ledger_follows_what_another_tab_does_to_it(page):
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto("calculators/redux-essence/")
    Calculator(other, "redux-essence").type(name="Sword", points=3).press("Commit 3 to Sword")
    expect(page.locator("[data-result=committed]")).to_have_attribute("data-value", "3")
