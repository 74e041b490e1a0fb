"""A player's sheet on a phone, in real Chromium."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from exrules.characters.person import Person
from exrules.characters.samples import JADE
from exrules.characters.sheet import Held
from exrules.characters.starters import STARTERS
from exrules.characters.traits import Ability
from exrules.screens.characters.handing import file_of
from tests.browser.tracker import Screen
from tests.characters.player import Player

REED = replace(
    JADE,
    id="own-reed",
    name="Reed of the Nine Marshes",
    favored=(Ability.MELEE,),
    weapons=(Held("daiklave"), Held("long-bow")),
    charms=(*JADE.charms, *map(Held, STARTERS)),
    notes="Owes the ferryman.\n" * 20,
)
SYSTEMS = ("Redux", "Crunch", "Stances")
COUNT_TAPS = "window.taps = 0; addEventListener('pointerup', () => taps++, true)"


class Sheet(Screen):
    def tap(self, name):
        dialog = self.element.get_by_role("dialog")
        within = dialog if dialog.count() else self.element
        within.get_by_role("button", name=re.compile(f"^{name}")).first.click()
        return self.settled()

    def taps(self):
        """The taps since this was last asked."""
        return self.page.evaluate("() => { const made = taps; taps = 0; return made; }")


@pytest.fixture(scope="module")
def sheet(new_page):
    """From the home page to an imported character's sheet."""
    with new_page(reduced_motion="reduce") as page:
        page.add_init_script(COUNT_TAPS)
        page.goto("")
        page.locator("article a[href$='character/']").first.click()
        sheet = Sheet(page)
        with page.expect_file_chooser() as chooser:
            page.locator(".ex-ways .ex-file").click()
        content = file_of(Person(REED), "redux").encode()
        chooser.value.set_files({"name": "reed.json", "mimeType": "", "buffer": content})
        expect(sheet.element).to_contain_text("Nothing is saved until you say so")
        assert sheet.settled().tap("Save").taps() == 3
        yield sheet


def playing(sheet, system):
    sheet.tap("More").tap(system).tap("Fight").taps()
    return sheet


@pytest.mark.parametrize("opener", ["Daiklave", "I am hit"])
def test_closing_a_panel_puts_the_keyboard_back_on_what_opened_it(sheet, opener):
    playing(sheet, "Redux").tap(opener)
    sheet.page.keyboard.press("Escape")
    expect(sheet.element.locator("ex-dialog")).to_have_count(0)
    expect(sheet.element.locator("button:focus")).to_contain_text(opener)


def test_an_attack_takes_two_taps_a_hit_three_and_a_known_wound_one(sheet):
    wounds = playing(sheet, "Redux").element.locator(".ex-level[aria-pressed=true]")
    assert sheet.tap("Daiklave").tap("Roll").taps() == 2
    expect(sheet.element.locator(".ex-die")).to_have_count(9)
    sheet.page.keyboard.press("Escape")
    expect(sheet.element.locator(".ex-attack").first).to_be_focused()
    assert sheet.settled().tap("Wound, box 2").taps() == 1
    expect(wounds).to_have_count(2)
    assert sheet.tap("I am hit").type(usual_raw=12).tap("Roll the damage").taps() == 3
    expect(sheet.element.locator(".ex-die")).to_have_count(12 - 4)
    sheet.tap("Undo").tap("Undo")
    expect(wounds).to_have_count(0)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_first_screen_has_all_that_a_fight_needs_and_it_prints_on_two_pages(sheet, system):
    playing(sheet, system)
    essence = sheet.element.get_by_role("button", name=re.compile("^Willpower . of")).bounding_box()
    assert sheet.page.evaluate("scrollY") == 0
    assert essence["y"] + essence["height"] < sheet.element.locator(".ex-last").bounding_box()["y"]
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", sheet.page.pdf(format=paper))) <= 2
    every_stance = sheet.element.get_by_role("columnheader", name="Against quick")
    expect(every_stance).to_have_count(0)
    sheet.page.emulate_media(media="print")
    on_paper = every_stance.count()
    sheet.page.emulate_media(media="null")  # The next test has the same page.
    assert on_paper == (system == "Stances")


def test_every_tab_and_panel_suits_a_small_phone_and_a_screen_reader(sheet):
    page = playing(sheet, "Stances").page
    page.set_viewport_size({"width": 360, "height": 740})
    page.evaluate(AXE_SCRIPT)
    page.add_script_tag(path=Path(__file__).with_name("audit.js"), type="module")
    page.wait_for_function("'audit' in window")
    steps = (
        "Wound, box 2",
        "Daiklave",
        "Roll",
        "Undo",
        "I am hit",
        "Close",
        "Undo",
        "Traits",
        "Charms",
        "More",
    )
    for step in steps:
        sheet.tap(step)
        if step not in ("Undo", "Close"):
            assert page.evaluate("audit('ex-screen')") == [], step
    page.set_viewport_size({"width": 390, "height": 844})


def test_a_dot_is_set_and_cleared_with_one_tap_each(sheet):
    dot = sheet.tap("Edit").element.locator("[name=lore][value='1']")
    for rating in ("1", "0"):
        dot.click()
        expect(sheet.settled().element.locator("[name=lore]:checked")).to_have_value(rating)
    sheet.tap("Back")


def test_a_link_and_its_qr_code_hand_a_character_over(sheet):
    downloaded = []
    sheet.page.context.on("request", lambda request: downloaded.append(request.url))
    playing(sheet, "Crunch").tap("More").tap("Hand over").tap("Show a QR code")
    expect(sheet.element.locator(".ex-code svg")).to_be_visible()
    assert not [address for address in downloaded if "python_stdlib" in address]
    link = sheet.element.locator("[data-copy]").get_attribute("data-copy")
    sheet.tap("Close").tap("Edit").type(dodge=1).tap("Save")
    sheet.page.goto(link)
    expect(sheet.element).to_contain_text("Dodge 1 → 3")
    assert "#" not in sheet.page.url
    expect(sheet.settled().tap("Update").element.locator(".ex-last")).to_contain_text("Updated Reed")


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_rule_that_the_sheet_links_to_is_there(site, system):
    player = Player("sheet", system.lower(), [REED])
    opening = [each.event for each in player.page.buttons if each.event["do"] == "open"]
    html = "".join(player.send(**event).reply["html"] for event in opening if event["panel"] != "share")
    links = set(re.findall(r'href="/([^"#?]*)#?([^"?]*)"', html))
    assert len(links) > 8
    for address, anchor in links:
        page = (site.folder / address / "index.html").read_text("utf-8")
        assert not anchor or f'id="{anchor}"' in page, (address, anchor)


def test_the_roster_opens_whoever_is_tapped_whoever_was_played_since(page):
    sheet = Sheet(page, "character/").tap("Amber Lark").tap("Redux").tap("More").press("Quiet Anvil")
    for _ in range(2):
        expect(sheet.element.locator("h2")).to_have_text("Quiet Anvil")
        sheet.tap("More").element.get_by_role("link", name="all your characters").click()
        page.get_by_role("link", name="Amber Lark").click()
        expect(sheet.element.locator("h2")).to_have_text(["Amber Lark"])
        sheet.settled().tap("More").tap("Quiet Anvil")
