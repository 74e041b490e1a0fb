"""Adds a snapshot of Python's memory to the runtime. A return visit starts from it."""

import gzip
import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from site_plugins.runtime.cache import HERE, cached, digest
from site_plugins.runtime.engine import SNAPSHOT_JS, trimmed_engine
from site_plugins.runtime.files import FOLDER, Runtime
from site_plugins.runtime.library import REHEARSAL
from site_plugins.runtime.package import SEPARATE

NAME = "snapshot.bin"
MAKERS = (
    Path(__file__),
    HERE / "snapshot.mjs",
    REHEARSAL,
    SNAPSHOT_JS,
    SNAPSHOT_JS.with_stem("snapshot-file"),
)
HELD = ("dependencies", *(name for name in SEPARATE if name != "seldom"))


def with_snapshot(runtime: Runtime) -> Runtime:
    """No two snapshots have the same bytes, so its address is a hash of everything that it is made from."""
    manifest = json.loads(runtime.manifest)
    address = f"{digest([runtime.manifest, *MAKERS])}/{NAME}"

    def inflated(archive: str) -> bytes:
        content = runtime.files[FOLDER + archive]
        return gzip.decompress(content) if archive.endswith(".bin") else content

    def fill(folder: Path) -> None:
        with TemporaryDirectory() as scratch:
            work = Path(scratch)
            (work / "library.zip").write_bytes(inflated(manifest["library"]))
            (work / "lib").mkdir()
            for archive in (manifest["wheel"], *map(runtime.archives.__getitem__, HELD)):
                name = archive.replace("/", "-")  # as boot.js names it
                (work / "lib" / name).write_bytes(inflated(archive))
            subprocess.run(["node", HERE / "snapshot.mjs", trimmed_engine(), work, address], check=True)
            (folder / NAME).write_bytes((work / NAME).read_bytes())

    content = (cached("snapshot", [address], fill) / NAME).read_bytes()
    files = runtime.files | {FOLDER + address: content}
    return Runtime(files, json.dumps(manifest | {"snapshot": address}), runtime.archives)
