"""Every calculator through Python, the shell and its page, at a table's size and at ten times that.

Each starts from its page's example, with its numbers moved by random amounts. Set `SEED` to repeat a run.
"""

import os
from contextlib import suppress
from random import Random, randrange
from statistics import median
from time import perf_counter

from benchmarks._site import browsing, phone
from benchmarks.odds import solver_caches
from benchmarks.shell import milliseconds
from exrules.calculators import calculate, every_calculator
from exrules.errors import Refusal
from exrules.forms.fields import Dice, Number
from exrules.forms.links import flag, texts
from tests.browser.driving import Calculator

RUNS = 5
ESTIMATING = ("redux-duel", "simulate")
# Sets inputs as a form would. Resolves with the milliseconds until their answer, or an estimate, is painted.
SET = """async ([inputs, orEstimate]) => {
  const start = performance.now();
  const calculator = document.querySelector("ex-calculator");
  calculator.set(inputs);
  await new Promise((resolve) => {
    const hasEstimate = () => orEstimate && calculator.answer.matches(".ex-partial");
    const done = () => (calculator.ariaBusy === "false" || hasEstimate()) && resolve(watcher.disconnect());
    const watcher = new MutationObserver(done);
    watcher.observe(calculator, { attributes: true, subtree: orEstimate });
  });
  await new Promise(painted => requestAnimationFrame(() => setTimeout(painted)));
  return performance.now() - start;
}"""


def varied(calculator, random, scale):
    """The example with other pools or, if it has none, other numbers. What is refused is drawn again."""
    example, inputs = calculator.form.example, calculator.form.inputs
    starts = {name: example.get(name, entry.default) for name, entry in inputs.items()}
    numbers = [
        name
        for name, n in starts.items()
        if isinstance(inputs[name].field, Number) and type(n) is int and n > 0
    ]
    chosen = [name for name in numbers if isinstance(inputs[name].field, Dice)] or numbers
    while True:
        moved = {name: scale * (starts[name] + random.randrange(4)) for name in chosen}
        given = example | {name: min(inputs[name].field.most, n) for name, n in moved.items()}
        with suppress(Refusal):
            calculate(calculator.name, **given)
            return given
        chosen = [name for name in chosen if random.random() < 0.9]


def in_python(name, inputs):
    for cached in solver_caches():
        cached.cache_clear()
    start = perf_counter()
    calculate(name, **inputs)
    return 1000 * (perf_counter() - start)


def in_shell(calculator, inputs):
    words = [
        text if calculator.form.inputs[name].field.placing.get("positional") else f"--{flag(name)}={text}"
        for name, value in inputs.items()
        for text in texts(value)
        if not isinstance(value, bool)
    ]
    words += [f"--{flag(name)}" for name, value in inputs.items() if value is True]
    return milliseconds([calculator.name, *words])


def in_page(page, inputs, *, or_estimate=False):
    return page.evaluate(SET, [{flag(name): texts(value) for name, value in inputs.items()}, or_estimate])


def first_figures(page, calculator, inputs):
    taken = in_page(page, inputs, or_estimate=True)
    Calculator(page, calculator.name).answered()
    return taken


def timed(page, calculator, runs):
    """The median milliseconds in Python, the shell and the page."""
    times = (
        [in_python(calculator.name, inputs) for inputs in runs],
        [in_shell(calculator, inputs) for inputs in runs],
        [in_page(page, inputs) for inputs in runs],
    )
    return [f"{median(each):.{0 if place else 1}f}" for place, each in enumerate(times)]


def main() -> None:
    seed = int(os.environ.get("SEED", randrange(10**6)))
    random = Random(seed)
    print(f"| Seed {seed}, in ms | First input | Python | Shell | Page | × 10: Python | Shell | Page |")
    print("| --- | --: | --: | --: | --: | --: | --: | --: |")
    with browsing() as (browser, url), phone(browser, url) as page:
        for calculator in every_calculator():
            page.goto(f"calculators/{calculator.name}/")
            in_page(page, {})  # The page does as much by itself, unseen.
            Calculator(page, calculator.name).answered()
            first = in_page(page, varied(calculator, random, 1))
            sizes = ([varied(calculator, random, scale) for _ in range(RUNS)] for scale in (1, 10))
            cells = [f"{first:.0f}", *(cell for runs in sizes for cell in timed(page, calculator, runs))]
            print(f"| `{calculator.name}` | {' | '.join(cells)} |", flush=True)
            if calculator.name in ESTIMATING:
                usual, large = (
                    median(
                        first_figures(page, calculator, varied(calculator, random, scale))
                        for _ in range(RUNS)
                    )
                    for scale in (1, 10)
                )
                print(f"| Its first figures | | | | {usual:.0f} | | | {large:.0f} |", flush=True)
