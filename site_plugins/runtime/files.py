"""The runtime's files, by their addresses in the site."""

import gzip
import json
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_STORED, ZipFile

from site_plugins.runtime.bytecode import PYODIDE, STOCK_LIBRARY
from site_plugins.runtime.cache import ROOT, cached, digest
from site_plugins.runtime.engine import trimmed_engine
from site_plugins.runtime.library import modules_in, trimmed_library, with_work_made_ahead
from site_plugins.runtime.package import compiled_dependencies, compiled_wheel, package_files, split

FOLDER = "assets/runtime/"


@dataclass(frozen=True)
class Runtime:
    files: dict[str, bytes]
    """Every address holds a hash of the content."""

    manifest: str
    """What boot.js needs to find them. Each page carries it, and so gets the package it was built with."""

    archives: dict[str, str]
    """The address of each archive that is downloaded on demand, by its name."""


def gzipped_whole(archive: Path) -> Path:
    """A zip file with nothing compressed, then gzipped. Some hosts would inflate a name in .gz themselves."""
    name = f"{archive.stem}.bin"

    def fill(folder: Path) -> None:
        with ZipFile(archive) as deflated, ZipFile(buffer := BytesIO(), "w") as stored:
            for entry in deflated.infolist():
                stored.writestr(entry, deflated.read(entry), ZIP_STORED)
        (folder / name).write_bytes(gzip.compress(buffer.getvalue(), mtime=0))

    return cached("gzipped", [name, archive], fill) / name


def build_runtime(project: Path = ROOT) -> Runtime:
    # What an optional group or the shell imports is left out of the library that every visit downloads.
    dependencies, *optional = compiled_dependencies(project)
    sources = [
        file
        for file in package_files(project)
        if file.suffix == ".py" and file.name != "cli.py" and file.parent.name != "shell"
    ]
    package = compiled_wheel(project)
    library = with_work_made_ahead(trimmed_library(sources, dependencies), package, dependencies)
    wheel, parts = split(package)
    engine_files = sorted(trimmed_engine().iterdir())
    engine = f"pyodide-{digest(engine_files)}/"
    files = {FOLDER + engine + file.name: file.read_bytes() for file in engine_files}

    def publish(name: str, content: bytes) -> str:
        address = f"{digest([content])}/{name}"
        files[FOLDER + address] = content
        return address

    def copy(file: Path) -> str:
        return publish(file.name, file.read_bytes())

    archives = {archive: copy(gzipped_whole(archive)) for archive in (*parts, dependencies, *optional)}
    index = {
        "lock": {"info": json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"], "packages": {}},
        "onDemand": {
            address: " ".join(sorted(modules_in(archive) - modules_in(library)))
            for archive, address in (archives | {STOCK_LIBRARY: copy(STOCK_LIBRARY)}).items()
        },
    }
    manifest = {
        "engine": engine,
        "library": copy(gzipped_whole(library)),
        "wheel": copy(wheel),
        "index": publish("index.json", json.dumps(index).encode()),
    }
    return Runtime(
        files, json.dumps(manifest), {archive.stem: address for archive, address in archives.items()}
    )
