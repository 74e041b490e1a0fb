"""HTML that escapes by construction: a plain `str` is always text, and only `tag` makes markup."""

from collections.abc import Iterable
from functools import lru_cache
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
    return Html(_render(content))


def tag(name: str, /, *content: Content, **attributes: str | int | float | None) -> Html:
    """One element. In attribute names `_` becomes `-` or, at the end, is dropped.

    >>> print(tag("p", "<b>", tag("br"), class_="note", data_open=True, hidden=False))
    <p class="note" data-open>&lt;b&gt;<br></p>
    """
    opening = [f"<{name}"]
    for key, value in attributes.items():
        if value is True:
            opening.append(_attribute(key))
        elif value is not None and value is not False:
            opening.append(f'{_attribute(key)}="{escape(str(value))}"')
    closing = "" if name in _VOID else f"</{name}>"
    return Html(f"{''.join(opening)}>{_render(content)}{closing}")


@lru_cache(maxsize=256)
def _attribute(key: str) -> str:
    return f" {key.rstrip('_').replace('_', '-')}"


def _render(content: Content) -> str:
    if isinstance(content, str):
        return content if isinstance(content, Html) else escape(content)
    if isinstance(content, int):
        return str(content)
    return "" if content is None else "".join([_render(piece) for piece in content])
