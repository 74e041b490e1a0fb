"""Trims the standard library to what Pyodide and the package import."""

import ast
import shutil
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZIP_STORED, ZipFile

from site_plugins.runtime.bytecode import COMPILER, in_pyodide, py_compile, whole_library
from site_plugins.runtime.cache import HERE, cached

SHIPPED = sorted((HERE / "shipped").glob("[!_]*.py"))
REHEARSAL = HERE / "rehearsal.py"

LAZY = ("_pylong", "encodings.cp437", "heapq")
"""What the standard library imports in the middle of everyday calls. Listing it saves a later download."""

OPTIONAL = {"_ssl", "bz2", "compression", "lzma", "ssl"}
"""What Pyodide imports as it starts if it can, and starts sooner without."""

TRACE = """
import sys
sys.path.append("/dependencies/dependencies.zip")
for name in {names!r}:
    module, _, member = name.partition(":")
    try:
        __import__(module, fromlist=[member] if member else [])
    except ModuleNotFoundError:
        pass  # only for type checkers, or only outside the browser
print(*sys.modules)
"""

MAKE_AHEAD = """
import glob, made_ahead, marshal, pkgutil, random, runpy, sys, zipfile
sys.path += [*glob.glob("/wheel/*.whl"), "/dependencies/dependencies.zip"]
for module in pkgutil.walk_packages(__import__("exrules").__path__, "exrules."):
    if module.name != "exrules.__main__":
        __import__(module.name)
# The same dice give every build the same file.
random.Random.__init__ = lambda self, seed=None: self.seed(seed or 0)
runpy.run_path("/runtime/rehearsal.py")["play_everything"]()
with zipfile.ZipFile("/work/library.zip", "a") as library:
    library.writestr(zipfile.ZipInfo(made_ahead.FILE), marshal.dumps(made_ahead.results))
"""


def outside_imports(sources: Iterable[Path]) -> list[str]:
    """Every `module` or `module:member` imported from outside the package, at any depth of the code."""
    names: set[str] = set()
    for source in sources:
        for node in ast.walk(ast.parse(source.read_bytes(), source)):
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names.update(f"{node.module}:{alias.name}" for alias in node.names)
    return sorted(name for name in names if not name.startswith(("exrules.", "exrules:")))


def module_name(entry: str) -> str:
    return entry.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")


def modules_in(archive: Path) -> set[str]:
    with ZipFile(archive) as zipped:
        return {module_name(entry) for entry in zipped.namelist() if entry.endswith((".py", ".pyc"))}


def untrimmed_library() -> Path:
    """All of the standard library, and the shipped modules."""

    def fill(folder: Path) -> None:
        with ZipFile(folder / "library.zip", "w") as archive:
            for source in SHIPPED:
                archive.write(source, source.name)
        py_compile(folder, whole_library())
        with ZipFile(folder / "library.zip", "a") as archive, ZipFile(whole_library()) as whole:
            for entry in whole.infolist():
                archive.writestr(entry, whole.read(entry), ZIP_STORED)

    return cached("untrimmed", [*COMPILER, *SHIPPED, Path(__file__)], fill) / "library.zip"


def trimmed_library(sources: Iterable[Path], dependencies: Path) -> Path:
    """The modules that are loaded once Pyodide has started and made all of these sources' imports."""
    trace = TRACE.format(names=[*outside_imports([*sources, *SHIPPED, REHEARSAL]), *LAZY])

    def fill(folder: Path) -> None:
        loaded = in_pyodide(trace, untrimmed_library(), dependencies=dependencies.parent).split()
        used = {name for name in loaded if name.partition(".")[0] not in OPTIONAL}
        used |= {source.stem for source in SHIPPED}
        with ZipFile(folder / "library.zip", "w") as trimmed, ZipFile(untrimmed_library()) as whole:
            for entry in whole.infolist():
                if module_name(entry.filename) in used:
                    trimmed.writestr(entry, whole.read(entry), ZIP_STORED)

    inputs: list[Path | str] = [*COMPILER, *SHIPPED, Path(__file__), dependencies, trace]
    return cached("library", inputs, fill) / "library.zip"


def with_work_made_ahead(library: Path, wheel: Path, dependencies: Path) -> Path:
    """The library, with what shipped/made_ahead.py records while the package is imported and played."""

    def fill(folder: Path) -> None:
        shutil.copy(library, folder)
        mounts = {"wheel": wheel.parent, "dependencies": dependencies.parent, "work": folder}
        in_pyodide(MAKE_AHEAD, untrimmed_library(), optimize=0, runtime=REHEARSAL.parent, **mounts)

    return cached("ahead", [library, wheel, dependencies, Path(__file__), REHEARSAL], fill) / library.name
