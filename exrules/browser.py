"""The entry point for the site's worker: JSON in, JSON out."""

import json
import sys
from collections.abc import Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from exrules.characters.roster import Roster
    from exrules.screens.messages import Reply
    from exrules.screens.router import Router

PIECE = 500_000  # characters


class Picked(Protocol):
    """A file that the player picked, as JavaScript hands it over."""

    def to_bytes(self) -> bytes: ...


def handle(request: str, file: Picked | None = None) -> Iterator[str]:
    """The replies to one request from a page. All but the last are marked `partial`."""
    asked = json.loads(request)
    # Exact means of long fights have thousands of digits. Such a number in a file would take minutes to read.
    sys.set_int_max_str_digits(sys.int_info.default_max_str_digits if "screen" in asked else 0)
    if file is not None:
        asked["event"]["content"] = file.to_bytes()
    # A calculator with only typed figures needs nothing that is stored.
    yield from map(json.dumps, _from_saves(asked) if "revision" in asked else _calculated(asked, None))
    if asked.get("screen") == "tracker":
        from exrules.fights.options import menu_for

        menu_for(asked["system"])  # The last reply has gone. Now the tap that starts a fight need not wait.


def _from_saves(asked: Mapping[str, Any]) -> Iterator[Mapping[str, object]]:
    from exrules.fights.saves.partial import Unsent

    try:
        store = _router().store(asked)
        if "screen" in asked:
            yield from _in_pieces(_router().reply(store, asked))
        else:
            yield from _calculated(asked, store.roster)
    except Unsent as unsent:
        yield {"resend": unsent.wanted}


def _in_pieces(reply: "Reply") -> Iterator[Mapping[str, object]]:
    """A large import or export goes ahead in pieces, since each reply is copied several times on its way."""
    writes, size = {}, 0
    for key, text in reply["writes"].items():
        writes[key], size = text, size + len(text or "")
        if size > PIECE:
            yield {"partial": True, "writes": writes}
            writes, size = {}, 0
    download, rest, size = reply["download"], [], 0
    for piece in download["pieces"] if download else ():
        rest.append(piece)
        if (size := size + len(piece)) > PIECE:
            yield {"partial": True, "text": "".join(rest)}
            rest, size = [], 0
    file = download and {
        "name": download["name"],
        "everything": download["everything"],
        "text": "".join(rest),
    }
    yield {**reply, "writes": writes, "download": file}


def _calculated(asked: Mapping[str, Any], roster: "Roster | None") -> Iterator[Mapping[str, object]]:
    from exrules.calculators import find  # A sheet or a fight does not wait for these.
    from exrules.forms.page import Question, replies

    question = Question(**{name: asked[name] for name in Question._fields if name in asked})
    if roster is None:
        return replies(find(asked["calculator"]), question)
    from exrules.calculators.shared.guests import replies_with_guests

    return replies_with_guests(find(asked["calculator"]), question, roster)


@cache
def _router() -> "Router":
    """Made on first use, since a calculator needs none of it."""
    from exrules.screens.router import Router

    return Router()
