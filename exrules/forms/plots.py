"""Drawings that compare: how soon something happens, lines, ranked bars and a heat map."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import islice, pairwise
from math import ceil
from typing import NamedTuple

from exrules.forms.blocks import Block, Note, Section, Table
from exrules.forms.charts import column_chart, whole_percent
from exrules.forms.display import decimal, percent, uncertain
from exrules.forms.html import Html, tag
from exrules.phrases import counted

_TOO_FEW = 0.005
_MOST_COLUMNS = 26
_TEXT_BAR = 24

Value = Fraction | float


def until_settled(by_then: Iterable[float], most: int, never: Value = 0) -> list[float]:
    """Growing chances, up to the first that leaves little but the chance of `never`, or `most` of them.

    >>> until_settled([0.5, 0.999, 1.0], most=9), until_settled([0.0, 0.1, 0.2], most=2)
    ([0.5, 0.999], [0.0, 0.1])
    >>> until_settled([0.1, 0.25, 0.25], most=9, never=0.75)
    [0.1, 0.25]
    """
    seen = []
    for chance in islice(by_then, most):
        seen.append(min(max(chance, 0.0), 1 - 1e-9))  # a float cannot vouch for certainty
        if chance >= 1 - float(never) - _TOO_FEW:
            break
    return seen


class Timeline(Block):
    """When something happens, from its chance of having happened by each `step` in turn."""

    def __init__(self, event: str, step: str, by_then: Sequence[float], never: Value = 0) -> None:
        self.event, self.step, self.never = event, step, never
        self.stride = ceil(len(by_then) / _MOST_COLUMNS)
        self.by_then = list(enumerate(by_then, 1))[self.stride - 1 :: self.stride]
        self.just_then = [(n, now - was) for (_, was), (n, now) in pairwise([(0, 0.0), *self.by_then])]

    def html(self) -> Html:
        when = f"on this {self.step}" if self.stride == 1 else f"in the {self.stride} {self.step}s up to this"
        charts = (
            column_chart(f"{self.event} {when}", self.just_then),
            column_chart(f"{self.event} by this {self.step}", self.by_then),
        )
        folded = Section("As a table", self._table(), folded=True)
        return tag("div", tag("div", charts, class_="ex-row"), self._rest().html(), folded.html())

    def text(self) -> str:
        return f"{self._table().text()}\n{self._rest().text()}"

    def _table(self) -> Table:
        pairs = zip(self.just_then, self.by_then, strict=True)
        rows = [(n, percent(uncertain(just)), percent(uncertain(by))) for (n, just), (_, by) in pairs]
        return Table((self.step.capitalize(), f"{self.event} then", f"{self.event} by then"), rows)

    def _rest(self) -> Note:
        last, chance = self.by_then[-1]
        longer = percent(1 - uncertain(chance))
        words = f"The chance that it takes more than {counted(last, self.step)} is {longer}."
        if self.never:
            words += f" That includes the {percent(self.never)} chance that it never {self.event.lower()}."
        return Note(words)


class Curves(Block):
    """Up to four lines over the same whole numbers. `chances` draws them as percentages."""

    def __init__(
        self,
        title: str,
        across: str,
        xs: Iterable[int],
        lines: Mapping[str, Iterable[Value]],
        *,
        chances: bool = True,
    ) -> None:
        self.title, self.across, self.xs, self.chances = title, across, list(xs), chances
        self.lines = {name: list(values) for name, values in lines.items()}

    def html(self) -> Html:
        highest = max(float(value) for values in self.lines.values() for value in values)
        scales = (0.2, 0.4, 0.6, 0.8, 1) if self.chances else (1, 2, 4, 6, 8, 12, 20, 40)
        top = next((scale for scale in scales if highest <= scale), 4 * ceil(highest / 4))
        first, span = self.xs[0], self.xs[-1] - self.xs[0] or 1

        def x(number: int) -> int:
            return round(38 + 310 * (number - first) / span)

        def y(value: Value) -> float:
            return round(150 - 140 * float(value) / top, 1)

        marks = [top * quarter / 4 for quarter in range(5)]
        axes = [
            [tag("path", d=f"M38 {y(mark)}H348") for mark in marks],
            [
                tag("text", f"{mark:.0%}" if self.chances else f"{mark:g}", x=18, y=y(mark) + 4)
                for mark in marks
            ],
            [tag("text", number, x=x(number), y=166) for number in self.xs[:: ceil(len(self.xs) / 12)]],
            tag("text", self.across, x=193, y=183),
        ]
        lines = [
            tag("polyline", points=" ".join(f"{x(n)},{y(v)}" for n, v in zip(self.xs, values, strict=True)))
            for values in self.lines.values()
        ]
        label = f"{self.title}. A table follows."
        return tag(
            "div",
            tag("p", self.title, class_="ex-heading"),
            tag("p", (tag("span", name) for name in self.lines), class_="ex-legend"),
            tag("svg", axes, tag("g", lines), viewBox="0 0 360 188", role="img", aria_label=label),
            Section("As a table", self._table(), folded=True).html(),
            class_="ex-curves",
        )

    def text(self) -> str:
        return f"{self.title}\n{self._table().text()}"

    def _table(self) -> Table:
        worded = percent if self.chances else decimal
        rows = [(n, *map(worded, values)) for n, *values in zip(self.xs, *self.lines.values(), strict=True)]
        return Table((self.across, *self.lines), rows[:: ceil(len(rows) / _MOST_COLUMNS)])


class Bar(NamedTuple):
    """One choice in a ranking, with a line of detail."""

    label: str
    value: Value
    detail: str = ""


class Ranking(Block):
    """Choices as bars, with the best pointed out. A value below 0 is drawn hatched."""

    def __init__(
        self, title: str, bars: Iterable[Bar], *, chances: bool = False, least_is_best: bool = False
    ) -> None:
        self.title, self.bars, self.worded = title, list(bars), percent if chances else decimal
        self.best = (min if least_is_best else max)(self.bars, key=lambda bar: bar.value)
        self.longest = max(abs(float(bar.value)) for bar in self.bars) or 1

    def html(self) -> Html:
        rows = (
            tag(
                "li",
                tag("span", bar.label),
                tag("b", self.worded(bar.value)),
                tag(
                    "i",
                    style=f"--w:{abs(float(bar.value)) / self.longest:.3f}",
                    class_="ex-poor" if bar.value < 0 else None,
                ),
                tag("small", bar.detail) if bar.detail else None,
                aria_current="true" if bar is self.best else None,
            )
            for bar in self.bars
        )
        return tag("div", tag("p", self.title, class_="ex-heading"), tag("ul", rows, class_="ex-ranking"))

    def text(self) -> str:
        rows = [
            (label, self.worded(value), "█" * round(_TEXT_BAR * float(value) / self.longest), detail)
            for label, value, detail in self.bars
        ]
        return Table((self.title, "", "", ""), rows).text()


class HeatMap(Block):
    """A value for each row and column, shaded by size. `chances` writes them in whole percent."""

    def __init__(
        self, title: str, down: str, across: str, grid: Mapping[int, Mapping[int, Fraction]], *, chances: bool
    ) -> None:
        self.caption = f"{title}. {down} run down, and {across} across."
        self.grid, self.chances = grid, chances
        self.columns = list(next(iter(grid.values())))

    def html(self) -> Html:
        sizes = {heading: list(map(float, row.values())) for heading, row in self.grid.items()}
        hottest = 1 if self.chances else max(map(max, sizes.values())) or 1
        cell = cache(lambda words, heat: tag("td", words, data_heat=heat))  # Many cells read the same.
        rows = (
            tag(
                "tr",
                tag("th", heading, scope="row"),
                (
                    cell(self._worded(value), ceil(7 * size / hottest - 0.1))
                    for value, size in zip(row.values(), sizes[heading], strict=True)
                ),
            )
            for heading, row in self.grid.items()
        )
        headings = tag("tr", tag("td"), (tag("th", heading, scope="col") for heading in self.columns))
        parts = tag("caption", self.caption), tag("thead", headings), tag("tbody", rows)
        return tag("div", tag("table", parts, class_="ex-heat"), class_="ex-scroll", tabindex=0)

    def text(self) -> str:
        rows = [(str(heading), *map(self._worded, row.values())) for heading, row in self.grid.items()]
        return Table(("", *map(str, self.columns)), rows, caption=self.caption).text()

    def _worded(self, value: Fraction) -> str:
        if self.chances:
            return whole_percent(value)
        rough = float(value)
        return "0" if not value else "<.1" if rough < 0.05 else f"{rough:.{int(rough < 9.95)}f}"
