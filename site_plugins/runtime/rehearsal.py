"""Runs inside Pyodide before its snapshot is taken, so that a page finds its imports and first uses done."""

import gc
import json
import re
import sys
from html import unescape
from importlib import import_module
from pathlib import Path
from zipfile import ZipFile
from zipimport import zipimporter

TAPS = 8


def module_of(entry: str) -> str:
    """The module in an archive's entry, or nothing if it holds data."""
    return (
        entry.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
        if entry.endswith(".pyc")
        else ""
    )


def modules_in(archive: Path) -> list[str]:
    with ZipFile(archive) as zipped:
        return list(filter(None, map(module_of, zipped.namelist())))


def import_everything() -> None:
    """Installs the archives as boot.js would, but with no JavaScript to call: a snapshot can hold none."""
    [wheel], archives = Path("/lib").glob("*.whl"), sorted(Path("/lib").glob("*.bin"))
    sys.path.append(str(wheel))
    for archive in archives:
        import_module("on_demand").offer(" ".join(modules_in(archive)), str(archive), None)
    for archive in (wheel, *archives):
        for name in modules_in(archive):
            if name.startswith("exrules"):
                import_module(name)


def calculate_everything() -> None:
    from exrules import browser
    from exrules.calculators import every_calculator
    from exrules.forms.links import query

    for calculator in every_calculator():
        question = {"calculator": calculator.name, "inputs": query(calculator.form.example), "root": "/"}
        next(browser.handle(json.dumps(question)))


def play(system: str) -> None:
    """Opens a sheet and a fight. Undo makes the fight be read back from what was saved."""
    from exrules.characters.samples import SAMPLES
    from exrules.fights.saves.store import Store
    from exrules.screens.router import reply

    store = Store({})
    store.system = system

    def tap(screen: str, **event: str) -> str:
        nonlocal store
        drawn = reply(store, {"screen": screen, "system": system, "event": event, "view": {}, "root": "/"})
        if drawn["bug"] or drawn["errors"]:
            raise RuntimeError(drawn["bug"] or drawn["errors"])
        store = Store({key: store.text(key) or "" for key in store.under("")})
        return drawn["html"]

    tap("sheet", do="sample", name=next(iter(SAMPLES)))
    tap("sheet", do="show")
    page = tap("tracker", do="sample")
    for _ in range(TAPS):
        if found := re.search(r'"do": "take", "option": "([^"]+)"', unescape(page)):
            page = tap("tracker", do="take", option=found[1])
    tap("tracker", do="undo")


def play_everything() -> None:
    for system in import_module("exrules.systems").FIGHT_SYSTEMS:
        play(system)


def drop_what_was_imported() -> None:
    """The archives go into the snapshot. It needs only their data, and any module not yet used."""
    for archive in filter(Path.is_file, Path("/lib").iterdir()):
        with ZipFile(archive) as whole:
            kept = {
                entry: whole.read(entry) for entry in whole.namelist() if module_of(entry) not in sys.modules
            }
        with ZipFile(archive, "w") as rest:
            for entry, content in kept.items():
                rest.writestr(entry, content)
        zipimporter(str(archive)).invalidate_caches()


if __name__ == "__main__":
    import_everything()
    calculate_everything()
    play_everything()
    drop_what_was_imported()
    gc.unfreeze()
    gc.collect()
    gc.freeze()  # Later collections then pass over all of this.
    import_module("on_demand").withdraw()
    import_module("asleep").fall()
