"""Adds Pyodide and the compiled package to the site, and tells each page where they are."""

from html import escape

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from site_plugins.runtime.files import build_runtime


def on_files(files: Files, config: MkDocsConfig) -> None:
    runtime = build_runtime()
    config.extra["python_runtime"] = runtime.manifest
    for address, content in runtime.files.items():
        files.append(File.generated(config, address, content=content))


def on_post_page(output: str, config: MkDocsConfig, **_: object) -> str:
    tag = f'<meta name="python-runtime" content="{escape(config.extra["python_runtime"])}">'
    return output.replace("</head>", f"{tag}</head>", 1)
