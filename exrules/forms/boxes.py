"""A row of boxes, as on a character sheet."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from exrules.forms.blocks import Block
from exrules.forms.html import Html, tag


class Box(NamedTuple):
    """One box, marked or not, with a short label under it. A fleeting one is drawn dashed."""

    marked: bool
    label: str = ""
    kind: Literal["lasting", "fleeting"] = "lasting"


class Boxes(Block):
    """Boxes in a row. `meaning` says in words what they show, under the row and for a screen reader."""

    def __init__(self, boxes: Iterable[Box], meaning: str) -> None:
        self.boxes, self.meaning = list(boxes), meaning

    def html(self) -> Html:
        boxes = (
            tag("span", class_=f"ex-box ex-{kind}", data_marked=marked, data_label=label or None)
            for marked, label, kind in self.boxes
        )
        return tag(
            "div",
            tag("div", boxes, class_="ex-boxes", aria_hidden="true"),
            tag("p", self.meaning, class_="ex-note"),
            class_="ex-stack",
        )

    def text(self) -> str:
        drawn = (f"[{'x' if box.marked else ' '}]{box.label}" for box in self.boxes)
        return f"{' '.join(drawn)}\n{self.meaning}" if any(box.label for box in self.boxes) else self.meaning
