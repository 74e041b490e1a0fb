"""What a calculator returns."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from exrules.forms.blocks import Block, Button, Buttons, paragraphs
from exrules.forms.html import Html, join
from exrules.forms.results import Figure, Figures, Result
from exrules.rulings import Switched


class Answer:
    """Results, and how to explain them.

    Args:
        blocks: The results, in the order shown. Other cheap blocks may stand among them.
        explain: Makes the blocks that follow. It is not called for someone who wants only numbers.
        memo: A line for the page's history, if dice were rolled.
        unused: Inputs that have no bearing on this answer, or a mapping from each to the reason. The page
            hides them, and the answer reports any that was given.
        switched: Those of the switched rulings that counted, if not all of them.
    """

    def __init__(
        self,
        *blocks: Block,
        explain: Callable[[], Iterable[Block]] = tuple,
        memo: str | None = None,
        unused: Collection[str] = (),
        switched: Switched | None = None,
    ) -> None:
        self.blocks, self.explain, self.memo, self.switched = blocks, explain, memo, switched
        self.unused = dict(unused) if isinstance(unused, Mapping) else dict.fromkeys(unused, "")

    def results(self) -> dict[str, object]:
        """The results by key."""
        return {block.key: block.result() for block in self.blocks if isinstance(block, Result)}

    def summary(self) -> str:
        """The headline figures in one line, for a screen reader."""
        return ". ".join(block.text() for block in self.blocks if isinstance(block, Figure)) or "Updated"

    def html(self) -> Html:
        return join(block.html() for block in self._arranged())

    def text(self) -> str:
        return paragraphs(self._arranged())

    def _arranged(self) -> Iterator[Block]:
        """Every block, with neighboring figures and neighboring buttons each set in a row."""
        for row, run in groupby((*self.blocks, *self.explain()), _row_for):
            blocks = list(run)
            yield from [row(*blocks)] if row else blocks


def unused_if(*cases: tuple[str, str, object]) -> dict[str, str]:
    """The `unused` of an answer. Each case is some inputs' names, the reason, and whether it holds."""
    return {name: why for names, why, holds in cases if holds for name in names.split()}


def _row_for(block: Block) -> Callable[..., Block] | None:
    return Figures if isinstance(block, Figure) else Buttons if isinstance(block, Button) else None


class Progress(NamedTuple):
    """A slow calculator is a generator: it yields these every 50 ms or so, then its `Answer`.

    The page shows a bar and a Stop button, and drops the work if the inputs change.
    """

    done: int
    total: int
    so_far: Answer | None = None
