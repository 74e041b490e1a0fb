"""A sheet or a fight can be read, and tapped, while Python is still starting."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from exrules.calculators import calculate
from tests.browser.driving import Calculator
from tests.browser.test_runtime import requests_of
from tests.browser.tracker import Screen


@contextmanager
def python_held_back(page):
    held = []
    page.context.route("**/index.json", lambda route: held.append(route))
    yield
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    page.context.unroute("**/index.json")


@pytest.fixture(scope="module")
def player(new_page):
    with new_page() as page:
        yield page


def test_a_fight_is_shown_as_it_was_in_a_new_tab_and_a_tap_is_kept(player):
    decision = Screen(player, "fights/redux/").press("Start the sample fight").decision.text_content()
    with player.context.new_page() as page:
        with python_held_back(page):
            page.goto("fights/redux/")
            expect(page.locator("ex-fight[aria-busy=true] .ex-decision h2")).to_have_text(decision)
            page.get_by_role("button", name="Undo").first.click()
            expect(page.locator("ex-fight .ex-status")).to_contain_text("Your tap is kept")
        expect(Screen(page).element.get_by_role("button", name="Redo").first).to_be_enabled()


def test_a_tap_on_the_sheet_stands_after_other_saves_but_not_after_the_sheet_has_changed(player):
    sheet = Screen(player, "character/").press("Jade Heron").press("Redux")
    Screen(player, "fights/crunch/").press("New fight")
    with python_held_back(player):
        player.goto("character/")
        player.locator(".ex-level").first.click()
    expect(sheet.settled().element).to_contain_text("Took 1")

    kept = player.evaluate("JSON.stringify(localStorage)")
    sheet.element.locator(".ex-level").nth(2).click()
    expect(sheet.settled().element).to_contain_text("Took 2")
    player.goto("credits/")
    player.evaluate("(kept) => Object.assign(localStorage, JSON.parse(kept))", kept)
    with python_held_back(player):
        player.goto("character/")
        player.locator(".ex-level").nth(5).click()
    expect(sheet.settled().element.get_by_role("alert")).to_contain_text("your tap was not applied")
    expect(sheet.element).to_contain_text("Took 2")


def test_a_tap_stands_after_other_saves_on_a_phone_that_has_been_turned(new_page):
    with new_page() as page:
        page.set_viewport_size({"width": 390, "height": 844})
        Screen(page, "fights/crunch/").press("Start the sample fight")
        Screen(page, "character/").press("Jade Heron").press("Redux")
        page.set_viewport_size({"width": 1400, "height": 844})
        with python_held_back(page):
            page.goto("fights/crunch/")
            page.get_by_role("button", name="Undo").first.click()
        fight = Screen(page).settled().element
        expect(fight.get_by_role("button", name="Redo").first).to_be_enabled()
        expect(fight.get_by_role("alert")).to_have_count(0)


def test_what_other_rules_drew_is_not_shown(player):
    Screen(player, "fights/stances/").press("Start the sample fight")
    player.goto("credits/")
    player.evaluate("""() => {
      const key = Object.keys(localStorage).find((key) => key.endsWith("shown stances"));
      localStorage[key] = JSON.stringify({ ...JSON.parse(localStorage[key]), runtime: "older" });
    }""")
    with python_held_back(player):
        player.goto("fights/stances/")
        expect(player.locator("ex-fight .ex-status")).to_have_text("Starting…")
        expect(player.locator(".ex-decision")).to_have_count(0)


def test_search_waits_for_python_unless_it_is_wanted_first(player):
    asked = requests_of(player)
    with python_held_back(player):
        player.goto("fights/redux/")
        expect(player.locator("ex-fight .ex-status")).to_have_text("Starting…")
        assert not [address for address in asked if "search_index" in address]
        with player.expect_request("**/search_index.json"):
            player.locator(".md-header__button[for=__search]").click()
    with player.expect_request("**/search_index.json"):
        player.reload()


# Keeps the page's first question from Python, until `release` is called.
HOLD_THE_QUESTION = """const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message, ...rest) {
  if (!message.request || window.release) return post.call(this, message, ...rest);
  this.addEventListener("message", ({ data }) => {
    window.isReady ||= data.ready;
    window.hasReplied ||= data.id === message.id;
  });
  post.call(this, { id: 0 }); // The worker says that it is ready only once it is spoken to.
  window.release = () => post.call(this, message, ...rest);
};"""
# Keeps the saves busy, as a slow disk would, until Python has answered that question.
HOLD_THE_SAVES = """async () => {
  const { name } = (await indexedDB.databases()).find(({ name }) => name.startsWith("exrules "));
  const opening = indexedDB.open(name);
  await new Promise((opened) => (opening.onsuccess = opened));
  const store = opening.result.transaction("saves", "readwrite").objectStore("saves");
  const hold = () => window.hasReplied || (store.get("revision").onsuccess = hold);
  hold();
}"""


def test_someone_picked_during_a_calculators_rehearsal_gets_their_answer(new_page):
    with new_page() as page:
        page.add_init_script(HOLD_THE_QUESTION)
        page.goto("calculators/movement/")
        page.wait_for_function("window.isReady")
        page.evaluate(HOLD_THE_SAVES)
        calculator = Calculator(page, "movement")
        calculator.control("character").select_option("Iron Ox")
        page.evaluate("release()")
        assert calculator.value("run") == str(calculate("movement", character="Iron Ox")["run"])
