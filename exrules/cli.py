"""The entry point for the shell: `exrules NAME --flag VALUE`."""

import atexit
import codecs
import dataclasses
import gc
import re
import signal
import sys
from collections.abc import Sequence
from functools import cache, partial
from importlib import import_module
from io import TextIOWrapper

from exrules.calculators import find
from exrules.errors import Refusal
from exrules.shell import calculator
from exrules.shell.overview import overview

BAD_INPUT = 2
_COMMANDS = ("character", "foes", "saved")  # Each is a module in `shell/`.
_STAND_INS = {
    "−": "-",
    "–": "-",
    "→": "->",
    "×": "x",
    "·": "*",
    "…": "...",
    "“": '"',
    "”": '"',
    "’": "'",
    "█": "#",
    "\xa0": " ",
}


def _stand_in(fault: UnicodeError) -> tuple[str, int]:
    """Something plain for the characters that the output's encoding lacks."""
    assert isinstance(fault, UnicodeEncodeError)
    return "".join(_STAND_INS.get(char, "?") for char in fault.object[fault.start : fault.end]), fault.end


codecs.register_error("exrules", _stand_in)


def _own_the_process() -> None:
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # end quietly under `| head`
    # Looking for garbage among the imports, and again on the way out, is a quarter of a command's time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    if sys.version_info < (3, 13):
        _write_methods_at_first_call()


def _write_methods_at_first_call() -> None:
    """These Pythons compile each of a dataclass's six methods apart. A command calls few of them."""
    names = vars(dataclasses)
    write = names["_create_fn"]

    def deferred(name: str, *parts: object, **more: object) -> object:
        if name == "__init__":  # Its signature is read.
            return write(name, *parts, **more)
        written = cache(partial(write, name, *parts, **more))

        def method(*given: object) -> object:
            return written()(*given)

        method.__name__ = name
        return method

    names["_create_fn"] = deferred


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return the exit code."""
    if arguments is None:
        _own_the_process()
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="exrules")
    name, *words = (sys.argv[1:] if arguments is None else arguments) or ["--help"]
    if name in ("-h", "--help", "help"):
        print(overview())
        return 0
    try:
        run = (
            import_module(f"exrules.shell.{name}").run
            if name in _COMMANDS
            else partial(calculator.run, find(name))
        )
    except Refusal as refusal:
        return _refuse(f"exrules: {refusal} `exrules --help` lists every calculator.")
    try:
        print(_printable(run(words)))
    except Refusal as refusal:
        return _refuse(f"exrules {name}: {refusal}")
    return 0


def _printable(text: str) -> str:
    """A file's words cannot send codes to the terminal."""
    return re.sub(r"[^ -~\n]", lambda odd: odd[0] if odd[0].isprintable() else " ", text)


def _refuse(message: str) -> int:
    print(_printable(message), file=sys.stderr)
    return BAD_INPUT
