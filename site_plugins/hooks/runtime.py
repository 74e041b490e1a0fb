"""Adds Pyodide and the compiled package to the site."""

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from site_plugins.runtime.files import runtime_files


def on_files(files: Files, config: MkDocsConfig) -> None:
    for address, content in runtime_files().items():
        files.append(File.generated(config, address, content=content))
