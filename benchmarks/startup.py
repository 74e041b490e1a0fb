"""How soon a whole page gives a live answer in Chromium, beside a bare page with stock Pyodide and icepool.

Every time runs from the start of navigation, and is taken inside the page. A first visit has a new browser
profile. A return visit is a new tab, once the site has saved itself and its snapshot.
"""

import re
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import icepool
import psutil
from playwright.sync_api import expect, sync_playwright

from benchmarks._hosting import hosting
from benchmarks._site import PHONE, site_files
from benchmarks.page import page_process
from exrules.systems import FIGHT_SYSTEMS
from site_plugins.runtime.bytecode import PYODIDE
from tests.browser.chromium import QUIET, on_path
from tests.browser.snapshots import DROP, wait_for_snapshot
from tests.browser.tracker import Screen

FIRST_VISITS, RETURNS = 9, 9
SLOW_LINK = 10_000_000  # bits a second
STOCK_PAGE = b"""<!doctype html><body><script>
new Worker("worker.js", { type: "module" }).onmessage = ({ data }) => (document.body.dataset.mean = data);
</script>"""
# Notes when each selector is first matched and laid out. A fight's first visit taps to start the sample.
WATCH = """{
  const watch = (selector) => new Promise((resolve) => {
    const watcher = new MutationObserver(() => {
      const found = document.querySelector(selector);
      if (found) resolve(found, watcher.disconnect());
    });
    watcher.observe(document, { subtree: true, childList: true, attributes: true });
  });
  const when = (found) => (found.offsetHeight, performance.now());
  window.live = watch(LIVE).then(when);
  watch(".ex-decision, .ex-character").then((found) => (window.readable = when(found)));
  if (FIRST) watch("ex-fight:defined .ex-main").then((button) => button.click());
}"""
SITE = "site/"  # so that the stock page is outside its service worker's reach
STOCK = ("../stock/", '[data-mean="5"]')


def pages(system):
    """Each page's address, and what it holds once it is live."""
    attack = f"{system.removesuffix('s')}-attack"
    return {
        "calculator": (
            f"calculators/{attack}/?dice=14",
            "ex-calculator:defined[aria-busy=false] [data-result]",
        ),
        "sheet": ("character/", "ex-screen[aria-busy=false] button"),
        "fight": (f"fights/{system}/", "ex-fight[aria-busy=false] .ex-decision"),
    }


def stock_files() -> dict[str, bytes]:
    source, archive = Path(icepool.__file__).parent, BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as zipped:
        for file in source.rglob("*.py"):
            zipped.write(file, file.relative_to(source.parent))
    return {
        **{f"stock/{file.name}": file.read_bytes() for file in PYODIDE.iterdir()},
        "stock/index.html": STOCK_PAGE,
        "stock/icepool.zip": archive.getvalue(),
        "stock/worker.js": Path(__file__).with_name("_stock_worker.js").read_bytes(),
    }


def settle() -> None:
    """Wait, for up to three seconds, until the browser has finished starting or tidying up."""
    for _ in range(15):
        if psutil.cpu_percent(interval=0.2) < 10:
            return


def open_profile(playwright, host, folder):
    return playwright.chromium.launch_persistent_context(
        folder, executable_path=on_path(), args=QUIET, base_url=host.address + SITE, viewport=PHONE
    )


@contextmanager
def new_profile(playwright, host):
    with TemporaryDirectory() as folder, open_profile(playwright, host, folder) as profile:
        yield profile


def visit(profile, host, address, live, *, first=False):
    """Seconds until the page is live and until it could be read, and the megabytes asked for by then."""
    with profile.new_page() as page:
        page.add_init_script(WATCH.replace("LIVE", repr(live)).replace("FIRST", str(int(first))))
        settle()
        host.asked.clear()
        page.goto(address, wait_until="commit")
        start, ready, readable = page.evaluate(
            "async () => [performance.timeOrigin, await live, window.readable]"
        )
    megabytes = sum(size for asked, size in host.asked if asked * 1000 <= start + ready) / 1e6
    return ready / 1000, (readable or ready) / 1000, megabytes


def first_visit(playwright, host, page):
    with new_profile(playwright, host) as profile:
        return visit(profile, host, *page, first=True)


def medians(rounds):
    """The contenders took turns in each round, which spreads the machine's noise evenly."""
    return {name: [*map(median, zip(*(each[name] for each in rounds), strict=True))] for name in rounds[0]}


def first_visits(playwright, host):
    # A first visit to the sheet has no system yet.
    every = {"Stock Pyodide and icepool": STOCK, "The sheet": pages("redux")["sheet"]} | {
        f"{system.title()} {kind}": pages(system)[kind]
        for kind in ("calculator", "fight")
        for system in FIGHT_SYSTEMS
    }
    rounds = [
        {name: first_visit(playwright, host, page) for name, page in every.items()}
        for _ in range(FIRST_VISITS)
    ]
    print(f"| First visit, median of {FIRST_VISITS} | Live | Times as soon | Downloaded |")
    print("| --- | --: | --: | --: |")
    rows = medians(rounds)
    stock = rows["Stock Pyodide and icepool"][0]
    for name, (live, _, megabytes) in rows.items():
        print(f"| {name} | {live:.2f} s | {stock / live:.1f} | {megabytes:.2f} MB |")
    host.bits_per_second = SLOW_LINK
    stock, fight = (first_visit(playwright, host, page)[0] for page in (STOCK, every["Stances fight"]))
    host.bits_per_second = None
    print(f"\nOnce at 10 Mbit/s: stock {stock:.1f} s, a Stances fight {fight:.1f} s.\n", flush=True)


def play(profile, system):
    """Leave a fight open, and a character on the sheet under this system."""
    expect.set_options(timeout=120_000)
    with profile.new_page() as page:
        sheet = Screen(page, "character/")
        (sheet.press("Jade Heron") if system == FIGHT_SYSTEMS[0] else sheet.press("More")).press(
            system.title()
        )
        Screen(page, f"fights/{system}/").press("Start the sample fight")
        expect(page.locator(".ex-site-status")).to_contain_text("Ready to use offline.")
        wait_for_snapshot(page)


def return_visits(playwright, host):
    print(f"| Return visit, median of {RETURNS} | Readable | Live | Stock | Times as soon |")
    print("| --- | --: | --: | --: | --: |")
    with new_profile(playwright, host) as profile:
        for system in FIGHT_SYSTEMS:
            play(profile, system)
            every = {"stock": STOCK} | pages(system)
            rounds = [
                {kind: visit(profile, host, *page) for kind, page in every.items()}
                for _ in range(RETURNS + 1)
            ]
            rows = medians(rounds[1:])  # The first fills the browser's own caches.
            stock = rows.pop("stock")[0]
            for kind, (live, readable, _) in rows.items():
                early = f"{readable:.2f} s" if kind != "calculator" else ""
                figures = f"{early} | {live:.2f} s | {stock:.2f} s | {stock / live:.1f}"
                print(f"| {system.title()} {kind} | {figures} |", flush=True)


def peak_memory(playwright, host, folder):
    """The most that a fight's process has held once it is live, in MB, in a new browser. It needs Linux."""
    address, live = pages("redux")["fight"]
    with open_profile(playwright, host, folder) as profile, profile.new_page() as page:
        page.goto(address)
        page.wait_for_selector(live)
        status = Path(f"/proc/{page_process(profile.browser).pid}/status").read_text()
        page.evaluate(DROP, wait_for_snapshot(page))
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1000


def restoring_memory(playwright, host):
    with TemporaryDirectory() as folder:
        with open_profile(playwright, host, folder) as profile:
            play(profile, "redux")
        restored, ordinary = (peak_memory(playwright, host, folder) for _ in range(2))
    print(f"\nPeak memory of a fight's page: {restored:.0f} MB from the snapshot, {ordinary:.0f} MB without.")


def main() -> None:
    site = {SITE + name: body for name, body in site_files().items()}
    with hosting(site | stock_files()) as host, sync_playwright() as playwright:
        first_visits(playwright, host)
        return_visits(playwright, host)
        restoring_memory(playwright, host)
