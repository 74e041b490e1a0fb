"""Arranges the search index just before Material writes it."""

from importlib import import_module
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority


@event_priority(50)
def on_post_build(config: MkDocsConfig) -> None:
    search: Any = config.plugins["material/search"]
    arranged = import_module("site_plugins.finding.search").arranged  # afresh, as in pages.py
    search.search_index.entries = arranged(search.search_index.entries)
