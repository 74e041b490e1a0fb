"""Downloads an archive of modules when one of them is first imported, so no import can be trimmed away."""

import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from zipimport import zipimporter


class OnDemand:
    """An import finder. `download` saves the archive and returns its path."""

    def __init__(self, modules: str, download: Callable[[], str]) -> None:
        self.modules = set(modules.split())
        self.download = download
        self.archive = ""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self.modules:
            return None
        self.archive = self.archive or self.download()
        return zipimporter("/".join([self.archive, *name.split(".")[:-1]])).find_spec(name)


def offer(modules: str, download: Callable[[], str]) -> None:
    sys.meta_path.append(OnDemand(modules, download))
