"""Folders under `.cache/`, each named after everything that went into it."""

import hashlib
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
CACHE = ROOT / ".cache" / "runtime"


def digest(inputs: Iterable[Path | str | bytes]) -> str:
    """A short hash of some texts, bytes and the contents of some files."""
    total = hashlib.sha256()
    for part in inputs:
        content = part.read_bytes() if isinstance(part, Path) else part
        total.update(hashlib.sha256(content.encode() if isinstance(content, str) else content).digest())
    return total.hexdigest()[:12]


def cached(name: str, inputs: Iterable[Path | str], fill: Callable[[Path], object]) -> Path:
    """The folder that `fill` makes from these inputs. It appears whole or not at all."""
    folder = CACHE / f"{name}-{digest(inputs)}"
    if not folder.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=CACHE) as scratch:
            draft = Path(scratch, name)
            draft.mkdir()
            fill(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.exists():  # else a build beside this one got there first
                    raise
    return folder
