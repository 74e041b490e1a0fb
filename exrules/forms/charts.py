"""A distribution as a result, drawn as two charts and a table."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from exrules.dice.distribution import Distribution
from exrules.forms.blocks import Note, Section, Table
from exrules.forms.display import percent, uncertain
from exrules.forms.html import Html, tag
from exrules.forms.results import Result

_TOO_RARE = 2000  # A tail rarer than one in this many is not drawn.
_LEAST_SCALE = 0.01  # A chance below this never fills a chart.
_MOST_LABELS = 14
_TEXT_BAR = 30


class _Column(NamedTuple):
    outcome: int
    exactly: float
    at_least: float


class Spread(Result):
    """The chance of each outcome. `label` names what is counted; outcomes from `good` up stand out."""

    def __init__(self, key: str, label: str, distribution: Distribution, *, good: int = 1) -> None:
        self.key, self.label, self.distribution, self.good = key, label, distribution, good

    def result(self) -> dict[int, Fraction]:
        return self.distribution.chances()

    def html(self) -> Html:
        columns = self._columns()
        rows = [(outcome, percent(exactly), percent(at_least)) for outcome, exactly, at_least in columns]
        table = Table((self.label, "Exactly", "At least"), rows)
        trimmed = any(not columns[0].outcome <= n <= columns[-1].outcome for n in self.distribution.weights)
        notes = [Note(f"Outcomes beyond these come up less than once in {_TOO_RARE:,}.")] if trimmed else []
        charts = (
            self._chart("exactly", [(column.outcome, column.exactly) for column in columns]),
            self._chart("at least", [(column.outcome, column.at_least) for column in columns]),
        )
        folded = Section("As a table", table, *notes, folded=True)
        return tag("div", tag("div", charts, class_="ex-row"), folded.html(), data_result=self.key)

    def text(self) -> str:
        columns = self._columns()
        tallest = max(column.exactly for column in columns)
        rows = [
            (
                outcome,
                percent(exactly).rjust(7),
                percent(at_least).rjust(8),
                "█" * round(_TEXT_BAR * exactly / tallest),
            )
            for outcome, exactly, at_least in columns
        ]
        return Table((self.label, "Exactly", "At least", ""), rows).text()

    def _columns(self) -> list[_Column]:
        weights, total = self.distribution
        columns, left = [], total
        for outcome in range(min(weights), max(weights) + 1):
            weight = weights.get(outcome, 0)
            if left * _TOO_RARE < total:
                break
            if (total - left + weight) * _TOO_RARE >= total:
                columns.append(_Column(outcome, _share(weight, total), _share(left, total)))
            left -= weight
        return columns

    def _chart(self, way: str, bars: Sequence[tuple[int, float]]) -> Html:
        return column_chart(f"{self.label}: {way} this many", bars, self.good)


def column_chart(title: str, bars: Sequence[tuple[int, float]], good: int = 1) -> Html:
    """A column for each outcome's chance. Those from `good` up stand out."""
    tallest = max(_LEAST_SCALE, *(chance for _, chance in bars))
    every = next(step for step in (1, 2, 5, 10, 20, 50, 200, 10**4) if len(bars) <= step * _MOST_LABELS)
    every *= bars[1][0] - bars[0][0] if bars[1:] else 1
    columns = (
        tag(
            "span",
            style=f"--h:{chance / tallest:.3f}",
            class_=None if outcome >= good else "ex-poor",
            title=f"{outcome}: {percent(chance)}",
            data_x=None if outcome % every else outcome,
            data_y=None if outcome % every else whole_percent(chance),
        )
        for outcome, chance in bars
    )
    drawing = tag("div", columns, class_="ex-bars", role="img", aria_label=f"{title}. A table follows.")
    return tag(
        "div", tag("p", title, tag("small", " (%\N{NO-BREAK SPACE}chance)"), class_="ex-heading"), drawing
    )


def _share(weight: int, total: int) -> float:
    """A chance as a float that is 0 or 1 only if the chance is."""
    return weight / total if weight in (0, total) else uncertain(weight / total)


def whole_percent(chance: Fraction | float) -> str:
    """A chance in whole percent, with no sign, that is 0 or 100 only if it is exactly so."""
    whole = f"{100 * float(chance):.0f}"
    return whole if chance in (0, 1) else {"0": "<1", "100": ">99"}.get(whole, whole)
