"""What holds for every reader: on a small phone, in either theme, by keyboard or with a screen reader."""

from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.driving import visit

SMALL_PHONE = {"width": 360, "height": 740}
TRACKERS = ["fights/redux/", "fights/crunch/", "fights/stances/"]


@pytest.fixture(scope="module")
def phone(new_page):
    with new_page(viewport=SMALL_PHONE, reduced_motion="reduce") as page:
        page.goto("")
        page.evaluate(AXE_SCRIPT)
        page.add_script_tag(path=Path(__file__).with_name("audit.js"), type="module")
        page.wait_for_function("'audit' in window")
        yield page


def faults(page, within="article"):
    return page.evaluate("within => audit(within)", within)


def test_every_page_passes_axe_in_both_themes_and_fits_a_small_phone(phone, site):
    import time

    found = {}
    for address in site.pages():
        t = time.time()
        visit(phone, address)
        expect(phone.locator("[aria-busy=true]")).to_have_count(0)
        t1 = time.time()
        found[address] = faults(phone)
        print(
            address,
            round(t1 - t, 1),
            round(time.time() - t1, 1),
            *found[address],
            sep="\n    " if found[address] else " ",
            flush=True,
        )
    assert {address: faults for address, faults in found.items() if faults} == {}
