"""Pyodide's engine, made to start sooner. It loses its links for C extensions: the site loads none."""

import shutil
from functools import cache
from pathlib import Path

from site_plugins.runtime import wasm
from site_plugins.runtime.bytecode import PYODIDE
from site_plugins.runtime.cache import HERE, ROOT, cached
from site_plugins.runtime.engine_script import trimmed_script, words

LOADER, SCRIPT, WASM = FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
SNAPSHOT_JS = ROOT / "docs/assets/js/python/snapshot.js"
INTEGER = b"\x7f"  # WebAssembly's name for that type


def trimmed_engine() -> Path:
    """A folder with the three files. Of the thousands of exports, it keeps those that a script uses."""

    def fill(folder: Path) -> None:
        module = wasm.Module((PYODIDE / WASM).read_bytes())
        callers = " ".join(file.read_text("utf-8") for file in (PYODIDE / LOADER, SNAPSHOT_JS))
        script = trimmed_script((PYODIDE / SCRIPT).read_text("utf-8"), callers, module.imports)
        wanted = words(script)
        module.exports = [export for export in module.exports if export[0].decode() in wanted]
        _empty_unused_functions(module)
        _gather_indirect_calls(module)
        shutil.copy(PYODIDE / LOADER, folder)
        (folder / SCRIPT).write_text(script, "utf-8")
        (folder / WASM).write_bytes(bytes(module))

    makers = [Path(__file__), HERE / "engine_script.py", HERE / "wasm.py", ROOT / "package.json", SNAPSHOT_JS]
    return cached("engine", [*makers, *(PYODIDE / name for name in FILES)], fill)


def _empty_unused_functions(module: wasm.Module) -> None:
    """Nothing can call them: they are not exported, not in the table, and not called by any that is."""
    unused = dict(module.bodies)
    reached = [*module.in_table, *(at for _, kind, at in module.exports if kind == wasm.FUNCTION)]
    for function in reached:
        if body := unused.pop(function, None):
            reached += [numbers[0] for call, numbers, _ in wasm.calls_in(body) if call == wasm.CALL]
    module.bodies |= dict.fromkeys(unused, wasm.body_of(bytes([wasm.UNREACHABLE])))


def _gather_indirect_calls(module: wasm.Module) -> None:
    """Makes every call through the table from one small function for each type.

    Chrome bets that such a call will go where it has gone before. When it loses, it drops the caller's fast
    code and compiles it again: Python's main loop, several times at each start. It makes no bet on a call
    that has gone to many places.
    """

    @cache
    def go_between(type_: int, table: int) -> int:
        _, takes, gives = module.types[type_]
        takes += INTEGER  # the place in the table
        passing = b"".join(bytes([wasm.LOCAL_GET, each]) for each in range(len(takes)))
        call = bytes([wasm.CALL_INDIRECT]) + wasm.number(type_) + wasm.number(table)
        return module.add_function(takes, gives, passing + call)

    for function, body in list(module.bodies.items()):
        changed = bytearray(body)
        for call, numbers, place in reversed(list(wasm.calls_in(body))):
            if call == wasm.CALL_INDIRECT:
                changed[place] = bytes([wasm.CALL]) + wasm.number(go_between(*numbers))
        module.bodies[function] = bytes(changed)
