"""Python runs this as it starts, before Pyodide's own set-up. Each part spares every start some work."""

import gc
import sys
from importlib import import_module
from types import ModuleType, SimpleNamespace
from zipimport import zipimporter

OBJECTS_OF_A_START = 60_000


def _seek_no_garbage_yet() -> None:
    """Nearly all that a start makes stays in use. So it is set aside, in place of the first collection."""
    usual = gc.get_threshold()

    def set_aside(*_: object) -> None:
        gc.freeze()
        gc.set_threshold(*usual)
        gc.callbacks.remove(set_aside)

    gc.set_threshold(OBJECTS_OF_A_START)
    gc.callbacks.append(set_aside)


def _import_sooner() -> None:
    def get_filename(self: zipimporter, fullname: str) -> str:
        """Left to itself, zipimport reads and decodes a whole module to learn its file's name."""
        name = fullname.rpartition(".")[2] + ("/__init__" if self.is_package(fullname) else "")
        return f"{self.archive}/{self.prefix}{name}.pyc"

    zipimporter.get_filename = get_filename  # type: ignore[method-assign]


def _go_without_made_up_docstrings() -> None:
    """The build leaves docstrings out, and a dataclass that has none would work out its signature for one."""
    dataclasses = import_module("dataclasses")
    process = dataclasses._process_class

    def process_class(kind: type, *options: object) -> object:
        kind.__doc__ = kind.__doc__ or kind.__name__
        return process(kind, *options)

    vars(dataclasses)["_process_class"] = process_class


def _go_without_an_event_loop() -> None:
    """Pyodide would import asyncio to start one, and nothing here awaits. So it meets two empty modules."""
    sys.modules["asyncio"] = ModuleType("asyncio")
    sys.modules["pyodide.webloop"] = webloop = ModuleType("pyodide.webloop")

    def start() -> None:
        del sys.modules["asyncio"]
        # Pyodide takes no snapshot unless Python holds this function.
        vars(webloop)["schedule"] = import_module("pyodide_js._api").scheduleCallback

    vars(webloop)["_initialize_event_loop"] = start


def _go_without_a_package_loader() -> None:
    """It would import zipfile, shutil and tempfile. Pyodide's start needs only these three names from it."""
    sys.modules["pyodide._package_loader"] = loader = ModuleType("pyodide._package_loader")
    folder = SimpleNamespace(__str__=lambda: "/lib")

    def start() -> None:
        vars(loader)["loaded"] = import_module("pyodide_js").loadedPackages  # A snapshot needs this too.

    vars(loader).update(SITE_PACKAGES=folder, DSO_DIR=folder, init_loaded_packages=start)


if __name__ == "sitecustomize":  # and not when a test imports this file
    _seek_no_garbage_yet()
    _import_sooner()
    import_module("made_ahead").use()
    _go_without_made_up_docstrings()
    _go_without_an_event_loop()
    _go_without_a_package_loader()
