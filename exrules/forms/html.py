"""HTML that escapes by construction: a plain `str` is always text, and only `tag` makes markup."""

from collections.abc import Iterable
from html import escape
from typing import TypeAlias

_VOID = frozenset({"br", "hr", "input"})


class Html(str):
    """Markup that is already safe."""

    def rooted(self, root: str) -> "Html":
        """Point links written as `~/page/` at the site's root. Text cannot match: its quotes are escaped."""
        return Html(self.replace('href="~/', f'href="{escape(root)}'))


Content: TypeAlias = "str | int | Iterable[Content] | None"


def join(*content: Content) -> Html:
    """Pieces of content, one after another. `None` is left out."""
    return Html("".join(map(_render, content)))


def tag(name: str, /, *content: Content, **attributes: str | int | float | None) -> Html:
    """One element. In attribute names `_` becomes `-` or, at the end, is dropped.

    >>> print(tag("p", "<b>", tag("br"), class_="note", data_open=True, hidden=False))
    <p class="note" data-open>&lt;b&gt;<br></p>
    """
    written = "".join(
        f" {key.rstrip('_').replace('_', '-')}" + ("" if value is True else f'="{escape(str(value))}"')
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    return Html(f"<{name}{written}>" if name in _VOID else f"<{name}{written}>{join(*content)}</{name}>")


def _render(content: Content) -> str:
    if isinstance(content, Html):
        return content
    if isinstance(content, str | int):
        return escape(str(content))
    return "" if content is None else "".join(map(_render, content))
