"""The smoke test for engines other than Chromium. test_webkit.py and firefox.py each give it a `player`."""

import time

import pytest

PATIENCE = 120  # seconds
DECISION = "ex-fight[aria-busy=false] .ex-decision h2"
AIM = """(css) => {
  const target = document.querySelector(css);
  target.scrollIntoView({ block: "center" });
  window.isAiming = true;
  target.addEventListener("click", () => (window.isAiming = false), { once: true });
}"""
HAS_LANDED = """async () => {
  for (let waits = 0; window.isAiming && waits < 50; waits++) await new Promise((go) => setTimeout(go, 100));
  return !window.isAiming;
}"""


class Player:
    """What a player does, in a browser that is driven by Marionette or WebDriver."""

    def __init__(self, browser, site):
        self.browser, self.root = browser, site.url

    def open(self, address):
        self.browser.navigate(self.root + address)

    def run(self, script, *arguments):
        """Calls a JavaScript function in the page."""
        return self.browser.execute_script(f"return ({script})(...arguments)", arguments, sandbox=None)

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def press(self, selector):
        """The driver taps where the element was a moment ago. If that missed, it aims again."""
        for _ in range(3):
            element = self.find(selector)
            self.run(AIM, selector)
            element.click()
            if self.run(HAS_LANDED):
                return
        pytest.fail(f"No tap reached {selector}.")

    def text(self, selector):
        self.find(selector)
        return self.run("(css) => document.querySelector(css)?.textContent ?? ''", selector)

    def sees(self, selector, words):
        deadline = time.monotonic() + PATIENCE
        while words not in (shown := self.text(selector)):
            if time.monotonic() > deadline:
                pytest.fail(f"{selector} shows {shown!r}, not {words!r}")
            time.sleep(0.1)
        return True


def test_a_calculator_answers_what_is_typed(player):
    player.open("calculators/odds/?dice=2&difficulty=1")
    assert player.find('[aria-busy=false] [data-result=success][data-value="16/25"]')  # 1 - 0.6 ** 2
    player.find("[name=dice]").clear()
    player.find("[name=dice]").send_keys("1")
    assert player.find('[aria-busy=false] [data-result=success][data-value="2/5"]')


def test_the_site_saves_itself_for_offline_use(player):
    player.open("calculators/roll/")
    assert player.sees(".ex-site-status", "Ready to use offline.")


def test_a_fight_starts_and_outlasts_a_reload(player):
    player.open("fights/redux/")
    player.press("ex-fight[aria-busy=false] .ex-main")
    decision = player.text(DECISION)
    player.browser.refresh()
    assert player.text(DECISION) == decision != ""


def test_search_finds_a_rule_and_a_term_opens_and_closes_its_definition(player):
    player.open("crunch/sweeps/?q=PDV")
    assert player.sees(".md-search-result__item", "The three DVs")
    player.open("crunch/sweeps/")
    player.press("[aria-controls=term-split-penalty]")
    assert player.sees(".ex-definition:not([hidden])", "Crunch")
    player.press("h1")
    assert player.find("#term-split-penalty[hidden]")
