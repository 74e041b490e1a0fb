"""The quick-reference sheets, on paper."""

import re

import pytest
from playwright.sync_api import expect

from exrules.stances.actions import ACTIONS
from tests.browser.driving import visit


@pytest.mark.parametrize(("system", "pages"), {"redux": 1, "crunch": 1, "stances": 2, "movement": 1}.items())
def test_a_sheet_prints_on_its_one_or_two_pages(reader, system, pages):
    visit(reader, f"{system}/sheet/")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", reader.pdf(format=paper))) == pages


def test_no_table_is_cut_off_on_paper(new_page):
    with new_page(viewport={"width": 703, "height": 1000}) as page:  # A4, less its margins
        page.emulate_media(media="print")
        for system in ("redux", "crunch", "stances", "movement"):
            page.goto(f"{system}/sheet/")
            assert not page.locator(".ex-sheet table").evaluate_all("""tables => tables
              .filter(table => table.offsetWidth > table.closest("section").getClientRects()[0].width + 1)
              .map(table => table.rows[0].textContent)""")


def test_the_stances_sheet_lists_every_action(reader):
    visit(reader, "stances/sheet/")
    assert sorted(reader.locator(".ex-across td:first-child").all_inner_texts()) == sorted(ACTIONS.named)


def test_the_print_button_prints_in_black_even_from_the_dark_theme(new_page):
    with new_page(color_scheme="dark") as page:
        page.goto("redux/sheet/")
        page.evaluate("() => { print = () => document.title = 'printed' }")
        page.get_by_role("button", name="Print this sheet").click()
        expect(page).to_have_title("printed")
        page.emulate_media(media="print")
        expect(page.locator(".ex-sheet li").first).to_have_css("color", "rgb(0, 0, 0)")
