"""Runs every `>>>` example in pages and docstrings, and fixes Hypothesis's seed."""

import doctest
import re

from hypothesis import settings
from sybil import Sybil
from sybil.evaluators.doctest import DocTestEvaluator
from sybil.parsers.abstract import DocTestStringParser

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

FENCE = re.compile(r"^[ \t]*```.*$", re.MULTILINE)
OPTIONS = doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS
parse_doctests = DocTestStringParser(DocTestEvaluator(OPTIONS))


def examples(document):
    """Sybil's own Markdown parser skips most fences in silence, so blank them and read plain doctests."""
    return parse_doctests(FENCE.sub(lambda fence: " " * len(fence[0]), document.text), document.path)


EXAMPLES = Sybil(parsers=[examples], patterns=["*.md", "*.py"], excludes=["tests/*", "conftest.py"])
pytest_collect_file = EXAMPLES.pytest()
