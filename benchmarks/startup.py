"""How soon Python gives its first answer in Chromium: this site's runtime beside stock Pyodide with icepool.

Both are timed from starting a worker in an empty page to the odds of ten dice. A first visit has a new
browser profile. A return visit has that profile's HTTP cache.
"""

import re
from io import BytesIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import icepool
import psutil
from playwright.sync_api import Page, Playwright, sync_playwright

from benchmarks._hosting import Host, hosting
from site_plugins.runtime.bytecode import PYODIDE
from tests.browser.chromium import QUIET, on_path
from tests.hosting import build_site

RUNS = 9
SLOW_LINK = 10_000_000  # bits a second
OURS = """async () => {
  const start = performance.now();
  const { ask } = await import("./assets/js/python.js");
  const { html } = await ask({}, { calculator: "odds", inputs: "dice=10", root: "/" });
  return [performance.now() - start, html.match(/data-result="mean"[^>]*data-value="(.*?)"/)[1]];
}"""
STOCK = """async () => {
  const start = performance.now();
  const worker = new Worker("stock/worker.js", { type: "module" });
  const { data } = await new Promise((onmessage, onerror) => Object.assign(worker, { onmessage, onerror }));
  return [performance.now() - start, data];
}"""


def site_files() -> dict[str, bytes]:
    with TemporaryDirectory() as folder:
        build_site(folder, "http://127.0.0.1/")
        built = (file for file in Path(folder).rglob("*") if file.is_file())
        files = {file.relative_to(folder).as_posix(): file.read_bytes() for file in built}
    del files["service-worker.js"]  # saving the site starts after the answer, and would blur the byte count
    return files | {"empty.html": re.findall(rb'<meta name="python-runtime".*?>', files["index.html"])[0]}


def stock_files() -> dict[str, bytes]:
    source, archive = Path(icepool.__file__).parent, BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as zipped:
        for file in source.rglob("*.py"):
            zipped.write(file, file.relative_to(source.parent))
    return {
        **{f"stock/{file.name}": file.read_bytes() for file in PYODIDE.iterdir()},
        "stock/icepool.zip": archive.getvalue(),
        "stock/worker.js": Path(__file__).with_name("_stock_worker.js").read_bytes(),
    }


def in_worker(script: str):
    def visit(page: Page, address: str) -> float:
        page.goto(f"{address}empty.html")
        milliseconds, mean = page.evaluate(script)
        assert mean == "5", mean
        return milliseconds / 1000

    return visit


def whole_page(page: Page, address: str) -> float:
    page.goto(f"{address}calculators/odds/?dice=14", wait_until="commit")
    answered = """document.querySelector('[data-result=mean][data-value="7"]') && performance.now()"""
    return page.wait_for_function(answered).json_value() / 1000


def settle() -> None:
    """Wait, for up to ten seconds, until the browser has finished starting or tidying up."""
    for _ in range(10):
        if psutil.cpu_percent(interval=1) < 5:
            return


def two_visits(playwright: Playwright, host: Host, visit) -> tuple[float, float, float]:
    """Seconds for a first visit and for a return, and the megabytes of the first."""
    with TemporaryDirectory() as profile:
        browser = playwright.chromium.launch_persistent_context(
            profile, executable_path=on_path(), args=QUIET
        )
        page = browser.pages[0]
        settle()
        host.sent = 0
        first, megabytes = visit(page, host.address), host.sent / 1e6
        page.goto("about:blank")
        settle()
        again = visit(page, host.address)
        browser.close()
    return first, again, megabytes


def main() -> None:
    visits = {
        "Stock Pyodide and icepool": in_worker(STOCK),
        "This site's runtime": in_worker(OURS),
        "A calculator's whole page": whole_page,
    }
    with hosting(site_files() | stock_files()) as host, sync_playwright() as playwright:
        # Taking turns spreads the machine's noise evenly.
        rounds = [[two_visits(playwright, host, visit) for visit in visits.values()] for _ in range(RUNS)]
        host.bits_per_second = SLOW_LINK
        slow = [two_visits(playwright, host, visit)[0] for visit in visits.values()]

    rows = [[median(column) for column in zip(*runs, strict=True)] for runs in zip(*rounds, strict=True)]
    print(f"| Median of {RUNS} | First visit | Return visit | Downloaded | First visit at 10 Mbit/s, once |")
    print("| --- | --- | --- | --- | --- |")
    for name, (first, again, megabytes), crawl in zip(visits, rows, slow, strict=True):
        print(f"| {name} | {first:.2f} s | {again:.2f} s | {megabytes:.2f} MB | {crawl:.1f} s |")
    stock, ours, _ = rows
    first, again = stock[0] / ours[0], stock[1] / ours[1]
    print(f"\nThe runtime answers {first:.2f} times as soon on a first visit, and {again:.2f} on a return.")
