"""A return visit starts from a snapshot of Python's memory, which is only ever a cache."""

import gzip
import hashlib
import json
from datetime import datetime, timedelta, timezone

import pytest
from playwright.sync_api import expect

from tests.browser.driving import Calculator
from tests.browser.snapshots import (
    ASSERT_RESTORED,
    DROP,
    FOLDER,
    IN_A_NEW_PYTHON,
    IS_RESTORED,
    KEPT,
    wait_for_snapshot,
)
from tests.browser.test_runtime import SAVE_DATA, ask_every_calculator, requests_of
from tests.browser.tracker import Screen

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"
HANDLE = f"(await {FOLDER}.getFileHandle(encodeURIComponent(address)))"
BYTES = f"new Uint8Array(await (await {HANDLE}.getFile()).arrayBuffer())"
FLIP_A_BIT = "bytes[bytes.length >> 1] ^= 1; return [bytes]"
FLIP_THE_ENGINES_LAST_BIT = "bytes[bytes.length - 1] ^= 1; return [bytes]"
CUT_SHORT = "return [bytes.subarray(0, bytes.length >> 1)]"
EMPTY = "return []"
# These have a true checksum, over what is no snapshot. The first was made for another address.
RETAKE = """const { packed } = await import(`${root}assets/js/snapshot-file.js`);
  const wasm = bytes.slice(-JSON.parse(new TextDecoder().decode(bytes.slice(0, 2 ** 18)))[0].wasmSize);
  const retake = (address) => [...packed(address, [], new Uint8Array(2 ** 18).fill(1), wasm), wasm];"""
OF_ANOTHER_BUILD = RETAKE + "return retake('000000000000/snapshot.bin')"
UNUSABLE = RETAKE + "return retake(address)"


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
        f"""async ([root, address]) => {{
          const bytes = {BYTES};
          const spoiled = new Blob(await (async () => {{ {how} }})());
          await spoiled.stream().pipeTo(await {HANDLE}.createWritable());
        }}""",
        [site.url, wait_for_snapshot(page)],
    )


def downloads_to_answer(page):
    asked = requests_of(page)
    page.goto("calculators/odds/?dice=14")
    assert Calculator(page, "odds").value("mean") == "7"
    return [address.rpartition("/")[2] for address in asked]


def downloads_a_snapshot(page):
    page.add_init_script("addEventListener('python-answered', () => (document.title = 'Done'))")
    asked = requests_of(page)
    downloads_to_answer(page)
    expect(page).to_have_title("Done")
    page.wait_for_timeout(500)
    return any("snapshot.bin" in address for address in asked)


def test_every_calculator_and_fight_runs_from_it_with_no_other_archive(returning, site):
    """This fails if an upgrade of Pyodide breaks the private options in snapshot.js."""
    asked = requests_of(returning)
    returning.goto("calculators/odds/?dice=14")
    assert Calculator(returning, "odds").value("mean") == "7"
    ask_every_calculator(returning, site)
    assert not [address for address in asked if address.endswith((".bin", ".whl", ".zip", ".wasm"))]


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
{ASSERT_RESTORED}
fight = Fight.sample("stances", RandomDice())
drawn = [random.random(), new_id(), str(calculate("roll", pool=50)), str(fight.events)]
json.dumps([datetime.datetime.now().isoformat(), *drawn])"""
    (clock, *first), (_, *second) = (json.loads(in_a_new_python(returning, site, code)) for _ in range(2))
    assert all(one != other for one, other in zip(first, second, strict=True))
    here = datetime.fromisoformat(clock).replace(tzinfo=timezone(timedelta(hours=14)))
    assert abs(datetime.now().astimezone() - here) < timedelta(minutes=5)


def test_it_is_kept_just_as_it_was_built_and_so_holds_nothing_of_the_players(returning, site):
    address = wait_for_snapshot(returning)
    runtime = site.folder / "assets/runtime"
    built = gzip.decompress((runtime / address).read_bytes()) + next(runtime.rglob("*.wasm")).read_bytes()
    digest = f"async (address) => [...new Uint8Array(await crypto.subtle.digest('SHA-256', {BYTES}))]"
    assert bytes(returning.evaluate(digest, address)) == hashlib.sha256(built).digest()


@pytest.mark.parametrize(
    "how",
    [FLIP_A_BIT, FLIP_THE_ENGINES_LAST_BIT, CUT_SHORT, EMPTY, OF_ANOTHER_BUILD],
    ids=["bit", "engine", "short", "empty", "other"],
)
def test_a_damaged_one_means_an_ordinary_start_and_is_replaced(returning, site, how):
    spoil(returning, site, how)
    with returning.context.expect_event("request", lambda request: request.url.endswith("/snapshot.bin")):
        assert "library.bin" in downloads_to_answer(returning)
    wait_for_snapshot(returning)


def test_one_that_a_browser_cannot_start_from_is_given_up(returning, site):
    spoil(returning, site, UNUSABLE)
    assert "library.bin" in downloads_to_answer(returning)
    address = wait_for_snapshot(returning, "given up")
    assert not downloads_a_snapshot(returning)
    returning.evaluate(DROP, address)
    returning.reload()


# Holds the file as Safari and Firefox do, which let one tab at a time have it.
HOLD = """(address) => new Promise((held) => {
  const script = `const address = name; self.file = await HANDLE.createSyncAccessHandle(); postMessage(0);`;
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  window.holder = new Worker(url, { type: "module", name: address });
  holder.onmessage = () => held();
})""".replace("HANDLE", HANDLE)


def test_a_running_python_leaves_it_free_and_one_that_finds_it_in_use_starts_as_usual(returning, site):
    wait_for_snapshot(returning)
    assert "library.bin" not in downloads_to_answer(returning)
    returning.evaluate(HOLD, wait_for_snapshot(returning))
    assert in_a_new_python(returning, site, IS_RESTORED) is False
    returning.evaluate("holder.terminate()")
    wait_for_snapshot(returning)


def test_the_one_that_an_earlier_release_kept_in_the_browsers_caches_is_removed(new_page):
    name = "`exrules ${new URL('../assets/runtime/', location).pathname}`"
    with new_page(service_workers="allow") as page:
        page.goto("credits/")
        assert page.evaluate(f"caches.open({name}).then(() => caches.has({name}))")
        page.locator(".ex-site-status").get_by_role("button", name="Save").click()
        expect(page.locator(".ex-site-status")).to_have_text("Ready to use offline.")
        assert not page.evaluate(f"caches.has({name})")


def test_an_iphone_which_calls_c_its_own_way_starts_from_it_too(new_page, site):
    with new_page(snapshot=True, user_agent=IPHONE) as page:
        page.add_init_script("addEventListener('python-answered', () => (window.answeredAt = Date.now()))")
        with page.context.expect_event("response", lambda sent: sent.url.endswith("/snapshot.bin")) as first:
            assert "library.bin" in downloads_to_answer(page)
        assert first.value.request.timing["startTime"] > page.evaluate("answeredAt") - 100
        wait_for_snapshot(page)
        assert in_a_new_python(page, site, IS_RESTORED) is True


def test_it_is_not_downloaded_when_asked_to_save_data(page):
    page.add_init_script(SAVE_DATA)
    assert not downloads_a_snapshot(page)
    assert page.evaluate(KEPT) == []
