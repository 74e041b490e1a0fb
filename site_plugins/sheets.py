"""Lays out a quick-reference sheet: each of its sections is a panel that no column or page splits."""

import re

from exrules.forms.html import tag

_SECTION = re.compile(r"<h2[^>]*>.*?(?=<h2|\Z)", re.DOTALL)


def lay_out(html: str) -> str:
    """A sheet's HTML, in panels under a Print button. A heading of class `ex-across` spans the columns."""

    def panel(section: str) -> str:
        across = ' class="ex-across"' if "ex-across" in section else ""
        return f"<section{across}>{section}</section>"

    button = tag("button", "Print this sheet", type="button", class_="ex-button ex-print")
    panels = "".join(map(panel, _SECTION.findall(html)))
    return (
        f'{html.partition("<h2")[0]}<p data-search-exclude>{button}</p><div class="ex-sheet">{panels}</div>'
    )
