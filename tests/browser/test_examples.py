"""Examples on the shipped Pyodide, and their Run buttons."""

import doctest
import re
from html import unescape
from itertools import groupby

import pytest
from playwright.sync_api import expect

from tests.browser.driving import Calculator, visit
from tests.hosting import ROOT

FLAGS = doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS
PROMPT = re.compile(r"^\s*>>> ", re.MULTILINE)

FIND = """async ([root, html]) => {
  const { examplesIn, typedLines } = await import(`${root}assets/js/transcripts.js`);
  const found = examplesIn(new DOMParser().parseFromString(html, "text/html"));
  return found.map(({ module, transcript }) => ({ module, transcript, code: typedLines(transcript) }));
}"""
RUN = "async ([root, ...asked]) => (await import(`${root}assets/js/sandbox.js`)).run(...asked)"


def steps(text):
    return doctest.DocTestParser().get_examples(re.sub(r"(?m)^\s*```.*$", "", text))


@pytest.fixture(scope="module")
def wrong_answers(reader, site):
    """Runs `(code, doctest steps)` pairs in order, and lists those that do not print what they should."""

    def check(module, examples):
        results = reader.evaluate(RUN, [site.url, module, [code for code, _ in examples]])
        for (code, expected), statements in zip(examples, results, strict=True):
            want = "".join(step.exc_msg or step.want for step in expected)
            got = "".join(statement["output"] + statement["error"] for statement in statements)
            if not doctest.OutputChecker().check_output(want, got, FLAGS):
                yield module, code, want, got

    return lambda module, examples: list(check(module, examples))


@pytest.fixture(scope="module")
def shown(reader, site):
    """The examples that get a Run button, by page."""
    pages = {address: (site.folder / address / "index.html").read_text("utf-8") for address in site.pages()}
    return {
        address: (html, reader.evaluate(FIND, [site.url, html]))
        for address, html in pages.items()
        if "&gt;&gt;&gt;" in html
    }


def test_every_prompt_on_the_site_gets_a_run_button(shown):
    assert any(address.startswith("reference/") for address in shown)
    for address, (html, examples) in shown.items():
        prompts = PROMPT.findall(unescape(re.sub(r"<[^>]*>", "", html)))
        assert len(prompts) == sum(len(PROMPT.findall(one["transcript"])) for one in examples), address


def test_every_example_on_the_site_prints_in_the_browser_what_its_page_shows(shown, wrong_answers):
    wrong = []
    for _, examples in shown.values():
        for module, group in groupby(examples, key=lambda example: example["module"]):
            wrong += wrong_answers(module, [(one["code"], steps(one["transcript"])) for one in group])
    assert not wrong


def test_the_packages_other_examples_hold_in_the_browser_too(shown, wrong_answers):
    on_site = {
        (one["module"], step.source)
        for _, all_ in shown.values()
        for one in all_
        for step in steps(one["transcript"])
    }
    wrong, checked = [], 0
    for file in sorted((ROOT / "exrules").rglob("*.py")):
        module = ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        found = steps(re.sub(r'(?m)^\s*"""$', "", file.read_text("utf-8")))
        if any((module, step.source) not in on_site for step in found):
            wrong += wrong_answers(module, [(step.source, [step]) for step in found])
            checked += 1
    assert checked
    assert not wrong


STANDARD = """
import bz2, ctypes, decimal, hashlib, lzma, re, sqlite3, time, tomllib, unicodedata, xml.dom.minidom
sqlite3.connect(":memory:").execute("select 6 * 7").fetchall()
lzma.decompress(lzma.compress(bz2.decompress(bz2.compress(b"motes"))))
decimal.Decimal(2).sqrt(), hashlib.sha256(b"").hexdigest(), "日".encode("shift_jis"), unicodedata.name("é")
xml.dom.minidom.parseString("<a b='c'/>").toxml(), time.strftime("%Y", time.gmtime(0))
ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int)(abs)(-3)
re.sub(r"(?i)(?P<n>\\d+)D", r"\\g<n> dice", "7d"), tomllib.loads("a = [1]")
eval(compile(source="1", filename="", mode="eval"))
"""


def test_the_rest_of_python_still_works_on_the_trimmed_engine(reader, site):
    imports, *lines = STANDARD.strip().splitlines()
    exec(imports, names := {})
    [statements] = reader.evaluate(RUN, [site.url, "", [STANDARD]])
    printed = [statement["output"] + statement["error"] for statement in statements]
    assert printed == ["", *(f"{eval(line, names)!r}\n" for line in lines)]


class Example:
    def __init__(self, page, nth=0):
        self.element = page.locator(".ex-example").nth(nth)
        self.output = self.element.locator(".ex-example-output")
        self.element.evaluate("example => example.closest('details')?.setAttribute('open', '')")

    def press(self, label):
        self.element.get_by_role("button", name=label).click()

    def write(self, code):
        if not self.element.get_by_role("textbox").is_visible():
            self.press("Edit")
        self.element.get_by_role("textbox").fill(code)
        return self

    def says(self, status):
        expect(self.element.get_by_role("status")).to_contain_text(status)

    def run(self):
        self.press("Run")
        self.says("Ran")
        return "".join(self.output.locator(".ex-printed, .ex-raised").all_text_contents())


def test_an_example_can_be_run_edited_and_reset(reader):
    visit(reader, "basics/dice/")
    example = Example(reader)
    assert "Fraction(16, 25)" in example.run()
    assert example.write("for die in (1, 2):\n    print(die)\n1 / 0\n'<b>on</b>'").run() == (
        "1\n2\nZeroDivisionError: division by zero\n'<b>on</b>'\n"
    )
    assert "SyntaxError" in example.write("1 +").run()
    assert example.write(">>> import statistics\n>>> statistics.median([1, 5, 9])\n5").run() == "5\n"
    assert "OverflowError: Stopped after" in example.write("while True: print('again')").run()
    example.press("Reset")
    expect(example.element.locator("pre")).to_contain_text(">>> from exrules")
    expect(example.output).to_be_empty()


def test_a_reference_example_has_its_modules_names_and_the_earlier_examples(reader):
    visit(reader, "reference/dice/")
    module = reader.locator(".doc-module:has(> [id='exrules.dice.pool'])")
    first, second = Example(module, 0), Example(module, 1)
    first.write("three = Pool(3)")
    assert second.write("three.score([10, 7, 3]).successes").run() == "3\n"
    assert "NameError" in first.write("three").run()


def test_an_endless_loop_can_be_stopped_and_spoils_nothing(page):
    page.goto("basics/dice/")
    example, odds = Example(page), Calculator(page, "odds")
    doors = (
        "import js\n[door for door in ('localStorage', 'caches', 'indexedDB', 'Worker') if hasattr(js, door)]"
    )
    assert example.write(doors).run() == "[]\n"

    example.write("import exrules.dice.pool as pool\npool.Pool = None\nwhile True: pass").press("Run")
    example.says("Running")
    assert odds.type(dice=14).value("mean") == "7"
    example.press("Stop")
    example.says("Stopped")
    assert example.write("from exrules.dice.pool import Pool\nPool(2).score([7, 8]).successes").run() == "2\n"


def test_an_edit_that_was_stopped_is_named_and_left_out_of_later_examples(reader):
    visit(reader, "reference/base/")
    first, second = Example(reader, 0), Example(reader, 1)
    first.write("while True: pass")
    second.write("1 + 1").press("Run")
    second.says("Running your edit of example 1")
    second.press("Stop")
    second.says("Stopped in your edit of example 1")
    assert second.run() == "2\n"
    second.says("Your stopped edit of example 1 was left out")

    first.write("while 1: pass").press("Run")
    first.says("Running")
    assert second.run() == "2\n"
    first.says("Stopped")
    first.write("two = 2")
    assert second.write("two").run() == "2\n"


def test_the_editor_wraps_a_long_line_and_shows_all_of_it(reader):
    visit(reader, "basics/dice/")
    editor = Example(reader).write(f"sum([{'1, ' * 100}])").element.get_by_role("textbox")
    hidden = "(box) => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]"
    assert editor.evaluate(hidden) == [0, 0]


def test_a_link_runs_no_code(page):
    page.goto("reference/dice/?code=1&run#exrules.dice.pool", wait_until="networkidle")
    expect(page.get_by_role("button", name="Run").first).to_be_attached()
    assert not [worker for worker in page.workers if "sandbox" in worker.url]
