"""The smoke test in Safari's engine, and the mishaps that an iPhone has."""

import os

import pytest

from tests.browser import mishaps, webkit
from tests.browser.driving import UNTIL_LINKS_ARE_INSTANT
from tests.browser.smoke import *  # noqa: F403
from tests.browser.smoke import DECISION, Player
from tests.browser.snapshots import ASSERT_RESTORED, IN_A_NEW_PYTHON

AT_REST = "ex-fight[aria-busy=false]"


@pytest.fixture(scope="module")
def player(site):
    if not webkit.is_installed():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(webkit.MISSING)
    with webkit.launch() as browser:
        yield Player(browser, site)


def tap(player, event):
    """Presses the button that sends this event. A test taps faster than a double tap."""
    player.find(AT_REST)
    player.run("() => void (document.querySelector('ex-fight').lastTap = null)")
    player.press(f"""{AT_REST} [data-do*='"do": "{event}"']:enabled""")


def can_redo(player):
    player.find(AT_REST)
    return player.run("""() => !!document.querySelector(`[data-do*='"redo"']:enabled`)""")


def test_a_fight_outlasts_a_failed_start_a_closed_connection_and_full_storage(player):
    player.open("credits/")
    player.run(UNTIL_LINKS_ARE_INSTANT)
    player.run(mishaps.FAIL_TO_INSTANTIATE)
    player.run(mishaps.WATCH_CONNECTIONS)
    player.run("""() => document.querySelector("a[href$='fights/stances/']").click()""")
    assert player.sees("ex-fight [role=alert]", "could not load")
    player.run("() => mend()")
    player.press("ex-fight .ex-status button")
    player.press(f"{AT_REST} .ex-main")
    player.find(DECISION)
    assert player.sees("ex-fight", "may erase your saves after 7 days")

    assert player.run(mishaps.CLOSE_CONNECTIONS)
    tap(player, "undo")
    assert can_redo(player)

    player.run(mishaps.FILL_STORAGE)
    tap(player, "redo")
    assert player.sees("ex-fight [role=alert]", "not saved")
    player.browser.refresh()
    assert can_redo(player)
    tap(player, "redo")
    assert not can_redo(player)


def test_a_page_that_was_left_while_it_read_the_saves_does_not_lock_them(player):
    """WebKit freezes such a page for the Back button, and every write would wait for its transaction."""
    player.open("credits/")
    player.run(mishaps.KEEP_READING, player.root)
    player.open("character/")
    player.press("""ex-screen[aria-busy=false] [data-do*='Jade Heron']""")
    assert player.sees("ex-screen[aria-busy=false] h2", "Which system does Jade Heron play by?")


def test_a_calculator_answers_after_120_key_presses_in_10_seconds(player):
    """WebKit throws if the address changes more than 100 times in 10 seconds."""
    player.open("calculators/odds/?dice=2&difficulty=1")
    player.find('[aria-busy=false] [data-result=mean][data-value="1"]')
    press_keys = """(keys) => {
      const box = document.querySelector("[name=dice]");
      for (const key of keys) box.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    }"""
    player.run(press_keys, ["ArrowUp", "ArrowDown"] * 54 + ["ArrowUp"] * 12)
    assert player.find('[aria-busy=false] [data-result=mean][data-value="7"]')  # half of 14 dice
    assert player.run("""() => new Promise((done) => {
      setInterval(() => location.search.includes("dice=14") && done(true), 100);
    })""")


# WebKitGTK lacks Safari's private file system. The site keeps its snapshot in this stand-in.
KEEP_IN_MEMORY = """
const bytes = new Uint8Array(60e6);
let size = 0;
const file = {
  read: (into, { at }) => into.set(bytes.subarray(at, at + into.length)),
  write: (chunk, { at }) => (bytes.set(chunk, at), (size = at + chunk.length)),
  getSize: () => size,
  close() {},
};
const handle = { createSyncAccessHandle: () => file };
const folder = { keys: () => [], getDirectoryHandle: () => folder, getFileHandle: () => handle };
Object.defineProperty(navigator, "storage", { value: { getDirectory: () => folder } });
await (await import("ROOT/assets/js/snapshot-cache.js")).keep(JSON.parse(self.name));
"""


def test_python_restored_from_its_snapshot_starts_a_fight_and_answers(player):
    player.open("credits/")
    keep = KEEP_IN_MEMORY.replace("ROOT/", player.root)
    code = f"""
{ASSERT_RESTORED}
from exrules.calculators import calculate
from exrules.fights.saves.store import Store
from exrules.screens.router import reply
asked = dict(screen="tracker", system="crunch", event=dict(do="sample"), view=dict(), root="/")
drawn = reply(Store(dict()), asked)
assert not drawn["bug"] and "ex-decision" in drawn["html"], drawn
str(calculate("odds", dice=2, difficulty=1)["success"])"""
    assert player.run(IN_A_NEW_PYTHON, player.root, code, keep) == "16/25"  # 1 - 0.6 ** 2
