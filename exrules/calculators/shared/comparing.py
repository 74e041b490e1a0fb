"""Two set-ups side by side, made from a system's takedown calculator."""

from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING

from exrules.base.payoffs import average
from exrules.calculators.shared.takedowns import TakedownAnswer, attacks_figure
from exrules.forms.answer import Answer, Progress
from exrules.forms.blocks import Block, Note, Row, Table
from exrules.forms.calculator import Calculator
from exrules.forms.display import decimal, percent, uncertain
from exrules.forms.fields import Field, Number
from exrules.forms.form import Form, Input, is_blank
from exrules.forms.people import Theirs, Who
from exrules.forms.plots import Curves, until_settled
from exrules.forms.results import Data

if TYPE_CHECKING:
    from exrules.characters.roster import Roster

_MOST_DRAWN = 100


@dataclass(frozen=True, kw_only=True)
class Comparison(Calculator):
    """Set-up A takes the takedown's inputs. A twin of an input, `b_NAME`, changes it for B."""

    takedown: Calculator

    def about(self, given: Mapping[str, object], roster: "Roster | None" = None) -> Calculator:
        given = self.form.named(given)
        if roster is None and not self.picked(given):
            return self
        in_a = {name: given[name] for name in self.takedown.form.inputs if name in given}
        twins = {name: f"b_{name}" for name in self.takedown.form.inputs if f"b_{name}" in self.form.inputs}
        changes = {name: given[twin] for name, twin in twins.items() if not is_blank(given.get(twin))}
        b = self.takedown.about(in_a | changes, roster)
        whose = b.form.whose
        # What was typed for one of A's people is not typed for someone else in B.
        in_b = {name: typed for name, typed in in_a.items() if whose.get(name) not in changes} | changes
        if in_b != in_a | changes:
            b = self.takedown.about(in_b, roster)
        a = self.takedown.about(in_a, roster) if changes else b

        form = Form({name: a.form.inputs.get(name, entry) for name, entry in self.form.inputs.items()})
        form.people, form.whose, form.folded = dict(a.form.people), dict(a.form.whose), dict(a.form.folded)
        form.people |= {twins[who]: name for who, name in b.form.people.items() if who in changes}
        for name, twin in twins.items():
            field, default = b.form.inputs[name]
            theirs = whose.get(name) in changes
            form.inputs[twin] = Input(_twin(field, None, theirs), default if theirs else None)
            if theirs:
                form.whose[twin] = twins[whose[name]]
            if theirs and name in b.form.folded:
                form.folded[twin] = twins[whose[name]]
        form.refusal = a.form.refusal or b.form.refusal
        if form.refusal and not a.form.refusal:
            form.refusal.field = twins.get(form.refusal.field or "")
        return replace(self, form=form, carried={"a": a, "b": b, "in_b": in_b})


def side_by_side(title: str, takedown: Calculator, **example_changes: int) -> Calculator:
    """Each of the takedown's numbers, people and people's own things gets a twin."""
    inputs = {name: entry for name, entry in takedown.form.inputs.items() if name != "within"}
    twins = {
        f"b_{name}": Input(_twin(field, example_changes.get(name)), None)
        for name, (field, _) in inputs.items()
        if isinstance(field, Number | Who | Theirs)
    }

    def compare(
        a: Calculator = takedown,
        b: Calculator = takedown,
        in_b: Mapping[str, object] | None = None,
        **values: object,
    ) -> Iterator[Progress | Answer]:
        """Two attacks or two targets side by side: which fells the target sooner?

        Fill in set-up A, then only what differs in B.
        """
        one = {name: values[name] for name in inputs}
        other = {name: twin for name in inputs if (twin := values.get(f"b_{name}")) is not None}
        if in_b is not None:  # B's people have figures that no twin holds, and may use another weapon.
            read = b.form.read(in_b)[0]
            other = {name: read[name] for name in b.form.whose} | other
        other = one | other
        answers = []
        for side, setup in ((a, one), (b, other)):
            for stage in side.work({"within": 0} | setup):
                if isinstance(stage, TakedownAnswer):
                    answers.append(stage)
                else:
                    yield stage
        told = "; ".join(
            f"{field.label}: {_worded(a, name, one)} → {_worded(b, name, other)}"
            for name, (field, _) in inputs.items()
            if one[name] != other[name]
        )
        answer = _compared(dict(zip("AB", answers, strict=True)), told)
        answer.unused = {name: why for name, why in answers[0].unused.items() if name in answers[1].unused}
        answer.unused |= {f"b_{name}": why for name, why in answers[1].unused.items() if f"b_{name}" in twins}
        yield answer

    compare.__name__ = takedown.function.__name__.replace("takedown", "compare")
    return Comparison(title, takedown.system, compare, Form(inputs | twins), takedown=takedown)


def _worded(side: Calculator, name: str, values: Mapping[str, object]) -> str:
    return "none" if values[name] is None else side.form.inputs[name].field.worded(values[name])


def _twin(field: Field, example: int | None, theirs: bool = False) -> Field:
    """An input for B. Unless it belongs to one of B's own people, it may be left as in A."""
    twin = copy(field)
    group = f"{field.placing.get('group', 'What changes')} in B (blank: as in A)"
    twin.placing = {"group": group, "more": field.placing.get("more", False)}
    if example is not None:
        twin.placing["example"] = example
    if isinstance(twin, Number):
        twin.slider = False
    if isinstance(twin, Who | Theirs) and not theirs:
        twin.blank = "As in A"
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
            side: [uncertain(chance) for chance in islice(each.rough_falls(), count)]
            for side, each in takedowns.items()
        }
        yield Row(Curves("The chance that the target is down", "Attacks", range(1, count + 1), lines))
        yield Note(f"What B changes. {changes}." if changes else "B is the same as A so far.")

    figures = [
        attacks_figure(f"{side.lower()}_mean_attacks", f"{side}: average attacks", mean)
        for side, mean in means.items()
        if mean is None or isinstance(mean, Fraction)
    ]
    return Answer(*figures, Data("first_attack", first, table), explain=explain)
