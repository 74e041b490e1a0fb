"""The runtime's files, by their addresses in the site."""

import json
from pathlib import Path

from site_plugins.runtime.bytecode import PYODIDE, STOCK_LIBRARY
from site_plugins.runtime.cache import ROOT, digest
from site_plugins.runtime.library import modules_in, trimmed_library
from site_plugins.runtime.package import compiled_dependencies, compiled_wheel, package_files

FOLDER = "assets/runtime"
ENGINE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")


def runtime_files(project: Path = ROOT) -> dict[str, bytes]:
    """Every address holds a hash of its content, but for `runtime.json`, which lists the others."""
    dependencies = compiled_dependencies(project)
    sources = [file for file in package_files(project) if file.suffix == ".py"]
    library = trimmed_library(sources, dependencies)
    engine = f"pyodide-{digest(PYODIDE / name for name in ENGINE)}/"
    files = {engine + name: (PYODIDE / name).read_bytes() for name in ENGINE}

    def publish(file: Path) -> str:
        address = f"{digest([file])}/{file.name}"
        files[address] = file.read_bytes()
        return address

    manifest = {
        "engine": engine,
        "lock": {"info": json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"], "packages": {}},
        "library": publish(library),
        "wheel": publish(compiled_wheel(project)),
        "onDemand": {
            publish(archive): " ".join(sorted(modules_in(archive) - modules_in(library)))
            for archive in (dependencies, STOCK_LIBRARY)
        },
    }
    files["runtime.json"] = json.dumps(manifest).encode()
    return {f"{FOLDER}/{address}": content for address, content in files.items()}
