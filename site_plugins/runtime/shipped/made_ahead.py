"""Work on fixed texts that the build has done ahead: compiling code and patterns, and reading TOML."""

import builtins
import marshal
import pkgutil
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from importlib.util import source_hash
from types import ModuleType, SimpleNamespace
from typing import Any
from zipimport import zipimporter

FILE = "made_ahead.bin"
results: dict[bytes, bytes] = {}
recording = True
"""Only in the build, which has yet to write the file."""

with suppress(OSError):
    results, recording = marshal.loads(pkgutil.get_data(__name__, FILE) or b""), False


def spared(work: Callable[..., Any]) -> Callable[..., Any]:
    """`work`, which now looks first for the build's result from the very same arguments."""

    def look_up(*given: object, **options: object) -> Any:
        if not all(isinstance(each, str | int) for each in given):
            return work(*given, **options)
        key = source_hash(f"{work.__name__} {given} {options}".encode())
        if key in results:
            return marshal.loads(results[key])
        result = work(*given, **options)
        if recording:
            with suppress(ValueError):  # such as a syntax tree, which cannot be written
                results[key] = marshal.dumps(result)
        return result

    return look_up


def use() -> None:
    _for_patterns()
    _for_code()
    _for_toml()


def _for_code() -> None:
    """Named tuples, dataclasses, attrs and cattrs all write functions as text."""

    def runner(mode: str) -> Callable[..., Any]:
        return lambda text, *names: eval(compile(text, "<string>", mode), *names)

    builtins.compile = spared(compile)
    vars(import_module("collections"))["eval"] = runner("eval")
    vars(import_module("dataclasses"))["exec"] = runner("exec")


def _for_patterns() -> None:
    """`re` works out a pattern's program in Python, and last of all hands it to `_sre`."""
    compiler, engine = vars(import_module("re._compiler")), import_module("_sre")

    def kept_back(text: object, flags: int, program: list[int], *groups: object) -> tuple[object, ...]:
        return text, flags, [*map(int, program)], *groups

    compiler["_sre"] = SimpleNamespace(**vars(engine) | {"compile": kept_back})
    work_out = spared(compiler["compile"])
    compiler["compile"] = lambda *pattern: engine.compile(*work_out(*pattern))


def _for_toml() -> None:
    """Not every page reads TOML, so its reader is changed only once it is imported."""

    def exec_module(self: zipimporter, module: ModuleType) -> None:
        usual(self, module)
        if module.__name__ == "tomllib":
            vars(module)["loads"] = spared(module.loads)

    usual, zipimporter.exec_module = zipimporter.exec_module, exec_module  # type: ignore[method-assign]
