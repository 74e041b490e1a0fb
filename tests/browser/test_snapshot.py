"""A return visit starts from a snapshot of Python's memory, which is only ever a cache."""

import gzip
import hashlib
import json
from datetime import datetime, timedelta, timezone

import pytest
from playwright.sync_api import expect

from tests.browser.driving import Calculator
from tests.browser.snapshots import IN_A_NEW_PYTHON, IS_RESTORED, KEPT, wait_for_snapshot
from tests.browser.test_runtime import SAVE_DATA, ask_every_calculator, requests_of
from tests.browser.tracker import Screen

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"
CACHE = "(await caches.open((await caches.keys())[0]))"
FLIP_A_BIT = "bytes[bytes.length >> 1] ^= 1; return [bytes]"
CUT_SHORT = "return [bytes.subarray(0, bytes.length >> 1)]"
# These have a true checksum, over what is no snapshot. The first was made for another address.
RETAKE = """const { take } = await import(`${root}assets/js/snapshot.js`);
  const memory = new Uint8Array(64 + 2 ** 18).fill(1, 64).fill(64, 4, 5);
  const retake = (address) => take(() => ({ makeMemorySnapshot: () => memory }), {}, () => {}, address);"""
OF_ANOTHER_BUILD = RETAKE + "return retake('000000000000/snapshot.bin')"
UNUSABLE = RETAKE + "return retake(url.split('/runtime/')[1])"


@pytest.fixture
def page(new_page):
    with new_page(snapshot=True) as page:
        yield page


@pytest.fixture(scope="module")
def returning(new_page):
    """A page on a device that has the snapshot, 14 hours ahead of the build's clock."""
    with new_page(snapshot=True, timezone_id="Pacific/Kiritimati") as page:
        Screen(page, "character/").press("Jade Heron")
        wait_for_snapshot(page)
        yield page


def in_a_new_python(page, site, code):
    return page.evaluate(f"(given) => ({IN_A_NEW_PYTHON})(...given)", [site.url, code])


def spoil(page, site, how):
    page.evaluate(
        f"""async ([root, url]) => {{
          const bytes = new Uint8Array(await (await {CACHE}.match(url)).arrayBuffer());
          await {CACHE}.put(url, new Response(new Blob(await (async () => {{ {how} }})())));
        }}""",
        [site.url, wait_for_snapshot(page)],
    )


def downloads_to_answer(page):
    asked = requests_of(page)
    page.goto("calculators/odds/?dice=14")
    assert Calculator(page, "odds").value("mean") == "7"
    return [address.rpartition("/")[2] for address in asked]


def test_every_calculator_and_fight_runs_from_it_with_no_other_archive(returning, site):
    """This fails if an upgrade of Pyodide breaks the private options in snapshot.js."""
    asked = requests_of(returning)
    returning.goto("calculators/odds/?dice=14")
    assert Calculator(returning, "odds").value("mean") == "7"
    ask_every_calculator(returning, site)
    assert not [address for address in asked if address.endswith((".bin", ".whl", ".zip"))]


def test_what_it_lacks_is_still_downloaded_on_demand(returning, site):
    code = f"import exrules.fights.saves.version_1.roster, segno, smtplib, ipaddress; {IS_RESTORED}"
    assert in_a_new_python(returning, site, code) is True


def test_dice_ids_and_the_clock_are_fresh_after_every_restore(returning, site):
    code = f"""
import datetime, json, random
from exrules.calculators import calculate
from exrules.characters.roster import new_id
from exrules.dice.rollers import RandomDice
from exrules.fights.play import Fight
{IS_RESTORED.replace("; ", "; assert ")}
fight = Fight.sample("stances", RandomDice())
drawn = [random.random(), new_id(), str(calculate("roll", pool=50)), str(fight.events)]
json.dumps([datetime.datetime.now().isoformat(), *drawn])"""
    (clock, *first), (_, *second) = (json.loads(in_a_new_python(returning, site, code)) for _ in range(2))
    assert all(one != other for one, other in zip(first, second, strict=True))
    here = datetime.fromisoformat(clock).replace(tzinfo=timezone(timedelta(hours=14)))
    assert abs(datetime.now().astimezone() - here) < timedelta(minutes=5)


def test_it_is_kept_just_as_it_was_built_and_so_holds_nothing_of_the_players(returning, site):
    address = wait_for_snapshot(returning)
    built = gzip.decompress((site.folder / address.removeprefix(site.url)).read_bytes())
    digest = f"""async (url) => [...new Uint8Array(
      await crypto.subtle.digest("SHA-256", await (await {CACHE}.match(url)).arrayBuffer()))]"""
    assert bytes(returning.evaluate(digest, address)) == hashlib.sha256(built).digest()


@pytest.mark.parametrize("how", [FLIP_A_BIT, CUT_SHORT, OF_ANOTHER_BUILD], ids=["bit", "short", "other"])
def test_a_damaged_one_means_an_ordinary_start_and_is_replaced(returning, site, how):
    spoil(returning, site, how)
    with returning.context.expect_event("request", lambda request: request.url.endswith("/snapshot.bin")):
        assert "library.bin" in downloads_to_answer(returning)
    wait_for_snapshot(returning)


def test_one_that_a_browser_cannot_start_from_is_given_up(returning, site):
    spoil(returning, site, UNUSABLE)
    assert "library.bin" in downloads_to_answer(returning)
    address = wait_for_snapshot(returning, status=410)
    returning.evaluate(f"async (url) => {CACHE}.delete(url)", address)
    returning.reload()


def test_an_iphone_which_calls_c_its_own_way_starts_from_it_too(new_page, site):
    with new_page(snapshot=True, user_agent=IPHONE) as page:
        page.add_init_script("addEventListener('python-answered', () => (window.answeredAt = Date.now()))")
        with page.context.expect_event("response", lambda sent: sent.url.endswith("/snapshot.bin")) as first:
            assert "library.bin" in downloads_to_answer(page)
        assert first.value.request.timing["startTime"] > page.evaluate("answeredAt") - 100
        wait_for_snapshot(page)
        assert in_a_new_python(page, site, IS_RESTORED) is True


def test_it_is_not_downloaded_when_asked_to_save_data(page):
    page.add_init_script(SAVE_DATA + "; addEventListener('python-answered', () => (document.title = 'Done'))")
    asked = requests_of(page)
    downloads_to_answer(page)
    expect(page).to_have_title("Done")
    page.wait_for_timeout(500)
    assert not [address for address in asked if "snapshot.bin" in address]
    assert page.evaluate(KEPT) == []
