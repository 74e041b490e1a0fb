"""What a calculator returns."""

from collections.abc import Callable, Collection, Iterable
from itertools import groupby
from typing import NamedTuple

from exrules.forms.blocks import Block, Button
from exrules.forms.html import Html, join, tag
from exrules.forms.results import Figure, Result


class Answer:
    """Results, and how to explain them.

    Args:
        blocks: The results, in the order shown. Other cheap blocks may stand among them.
        explain: Makes the blocks that follow. It is not called for someone who wants only numbers.
        memo: A line for the page's history, if dice were rolled.
        unused: Inputs that have no bearing on this answer. The page hides them.
    """

    def __init__(
        self,
        *blocks: Block,
        explain: Callable[[], Iterable[Block]] = tuple,
        memo: str | None = None,
        unused: Collection[str] = (),
    ) -> None:
        self.blocks, self.explain, self.memo, self.unused = blocks, explain, memo, unused

    def results(self) -> dict[str, object]:
        """The results by key."""
        return {block.key: block.result() for block in self.blocks if isinstance(block, Result)}

    def summary(self) -> str:
        """The headline figures in one line, for a screen reader."""
        return ". ".join(block.text() for block in self.blocks if isinstance(block, Figure)) or "Updated"

    def html(self) -> Html:
        """Everything, with neighboring figures and neighboring buttons each set in a row."""
        drawn = []
        for kind, run in self._runs():
            pieces = join(block.html() for block in run)
            if kind is Figure:
                pieces = tag("dl", pieces, class_="ex-figures")
            drawn.append(tag("div", pieces, class_="ex-buttons") if kind is Button else pieces)
        return join(drawn)

    def text(self) -> str:
        """Everything, for the shell."""
        runs = (
            ("\n" if kind is Figure else "\n\n").join(filter(None, (block.text() for block in run)))
            for kind, run in self._runs()
        )
        return "\n\n".join(filter(None, runs))

    def _runs(self) -> Iterable[tuple[type | None, Iterable[Block]]]:
        return groupby(
            (*self.blocks, *self.explain()),
            lambda block: next((kind for kind in (Figure, Button) if isinstance(block, kind)), None),
        )


class Progress(NamedTuple):
    """A slow calculator is a generator: it yields these every 50 ms or so, then its `Answer`.

    The page shows a bar and a Stop button, and drops the work if the inputs change.
    """

    done: int
    total: int
    so_far: Answer | None = None
