"""A smoke test in a second engine: `make firefox`. It uses Marionette, which can drive a stock Firefox."""

import shutil

import pytest
from marionette_driver import By, Wait, errors
from marionette_driver.marionette import Marionette

PATIENCE = 120  # seconds


@pytest.fixture(scope="module")
def firefox():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "Put Firefox on PATH. On Debian: apt-get install firefox-esr"
    browser = Marionette(bin=program, headless=True, port=0, gecko_log="-", startup_timeout=PATIENCE)
    try:
        browser.start_session()
        browser.timeout.implicit = PATIENCE
        yield browser
    finally:
        browser.cleanup()


def find(firefox, selector):
    return firefox.find_element(By.CSS_SELECTOR, selector)


def press(firefox, selector):
    element = find(firefox, selector)
    firefox.execute_script("arguments[0].scrollIntoView({ block: 'center' })", [element])
    element.click()


def shows(firefox, selector, words):
    waiting = Wait(firefox, PATIENCE, ignored_exceptions=errors.StaleElementException)
    return waiting.until(lambda _: words in find(firefox, selector).text)


def test_a_calculator_answers_what_is_typed(firefox, site):
    firefox.navigate(f"{site.url}calculators/odds/?dice=2&difficulty=1")
    assert find(firefox, '[aria-busy=false] [data-result=success][data-value="16/25"]')  # 1 - 0.6 ** 2
    find(firefox, "[name=dice]").clear()
    find(firefox, "[name=dice]").send_keys("1")
    assert find(firefox, '[aria-busy=false] [data-result=success][data-value="2/5"]')


def test_a_fight_starts_and_outlasts_a_reload(firefox, site):
    firefox.navigate(f"{site.url}fights/redux/")
    press(firefox, "ex-fight[aria-busy=false] .ex-main")
    assert shows(firefox, ".ex-decision h2", "What do you do?")
    firefox.refresh()
    assert shows(firefox, ".ex-decision h2", "What do you do?")


def test_search_finds_a_rule_and_a_term_opens_its_definition(firefox, site):
    firefox.navigate(f"{site.url}crunch/sweeps/?q=PDV")
    assert shows(firefox, ".md-search-result__item", "The three DVs")
    firefox.navigate(f"{site.url}crunch/sweeps/")
    press(firefox, "[popovertarget=term-split-penalty]")
    assert shows(firefox, ".ex-definition:popover-open", "Crunch")


def test_the_site_saves_itself_for_offline_use(firefox, site):
    firefox.navigate(f"{site.url}calculators/roll/")
    assert shows(firefox, ".ex-site-status", "Ready to use offline.")
