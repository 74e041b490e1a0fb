"""The smoke test in Firefox: `make firefox`. It uses Marionette, which can drive a stock Firefox."""

import shutil
import time

import pytest
from marionette_driver.marionette import Marionette

from tests.browser.smoke import *  # noqa: F403
from tests.browser.smoke import DECISION, PATIENCE, Player
from tests.browser.snapshots import IN_A_NEW_PYTHON, IS_RESTORED, KEPT


@pytest.fixture(scope="module")
def player(site):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "Put Firefox on PATH. On Debian: apt-get install firefox-esr"
    browser = Marionette(bin=program, headless=True, port=0, gecko_log="-", startup_timeout=PATIENCE)
    try:
        browser.start_session()
        browser.timeout.implicit = PATIENCE
        yield Player(browser, site)
    finally:
        browser.cleanup()


def test_python_starts_from_its_snapshot_and_a_fight_goes_on(player):
    player.open("fights/crunch/")
    player.find("ex-fight[aria-busy=false]")
    deadline = time.monotonic() + PATIENCE
    while [state for _, state in player.run(KEPT)] != ["whole"]:
        assert time.monotonic() < deadline, "No snapshot was kept."
        time.sleep(0.2)
    assert player.run(IN_A_NEW_PYTHON, player.root, IS_RESTORED) is True
    player.browser.refresh()
    player.press("ex-fight[aria-busy=false] .ex-main")
    assert player.text(DECISION)
