"""Two set-ups side by side, made from a system's takedown calculator."""

from collections.abc import Iterator
from copy import copy
from fractions import Fraction
from itertools import islice

from exrules.base.payoffs import average
from exrules.calculators.shared.takedowns import TakedownAnswer, attacks_figure
from exrules.forms.answer import Answer, Progress
from exrules.forms.blocks import Block, Note, Row, Table
from exrules.forms.calculator import Calculator
from exrules.forms.display import decimal, percent
from exrules.forms.fields import Number
from exrules.forms.form import Form, Input
from exrules.forms.plots import Curves, until_settled
from exrules.forms.results import Data

_MOST_DRAWN = 100


def side_by_side(title: str, takedown: Calculator, **example_changes: int) -> Calculator:
    """Set-up A takes the takedown's inputs. Each number has a twin, `b_NAME`, that changes it for B."""
    inputs = {name: entry for name, entry in takedown.form.inputs.items() if name != "within"}
    twins = {
        f"b_{name}": Input(_twin(field, example_changes.get(name)), None)
        for name, (field, _) in inputs.items()
        if isinstance(field, Number)
    }

    def compare(**values: object) -> Iterator[Progress | Answer]:
        """Two attacks or two targets side by side: which fells the target sooner?

        Fill in set-up A, then only the numbers that differ in B.
        """
        a = {name: values[name] for name in inputs}
        changed = {name: b for name in inputs if (b := values.get(f"b_{name}")) not in (None, a[name])}
        answers = []
        for setup in (a, a | changed):
            for stage in takedown.function(**setup):  # type: ignore[union-attr]
                if isinstance(stage, TakedownAnswer):
                    answers.append(stage)
                else:
                    yield stage
        told = ", ".join(f"{inputs[name].field.label} {a[name]} → {b}" for name, b in changed.items())
        yield _compared(dict(zip("AB", answers, strict=True)), told)

    compare.__name__ = takedown.function.__name__.replace("takedown", "compare")
    return Calculator(title, takedown.system, compare, Form(inputs | twins))


def _twin(field: Number, example: int | None) -> Number:
    twin = copy(field)
    twin.label, twin.slider = f"{field.label} in B", False
    twin.placing = {"group": "What changes in B (blank: as in A)", "more": field.placing.get("more", False)}
    if example is not None:
        twin.placing["example"] = example
    return twin


def _compared(answers: dict[str, TakedownAnswer], changes: str) -> Answer:
    takedowns = {side: answer.takedown for side, answer in answers.items()}
    means = {side: answer.results()["mean_attacks"] for side, answer in answers.items()}
    first = {
        side.lower(): {"hit": takedown.odds_at(0).hit, "mean_levels": average(takedown.attack_at(0))}
        for side, takedown in takedowns.items()
    }

    def table() -> Table:
        rows = [
            ("Hits", *(percent(odds["hit"]) for odds in first.values())),
            ("Average levels", *(decimal(odds["mean_levels"]) for odds in first.values())),
        ]
        return Table(("The first attack", *takedowns), rows)

    def explain() -> Iterator[Block]:
        count = max(2, *(len(until_settled(each.rough_falls(), _MOST_DRAWN)) for each in takedowns.values()))
        lines = {
            side: [min(max(chance, 1e-9), 1 - 1e-9) for chance in islice(each.rough_falls(), count)]
            for side, each in takedowns.items()
        }
        yield Row(Curves("The chance that the target is down", "Attacks", range(1, count + 1), lines))
        yield Note(f"B changes: {changes}." if changes else "B is the same as A so far.")

    figures = [
        attacks_figure(f"{side.lower()}_mean_attacks", f"{side}: average attacks", mean)
        for side, mean in means.items()
        if mean is None or isinstance(mean, Fraction)
    ]
    return Answer(*figures, Data("first_attack", first, table), explain=explain)
