"""The entry point for the site's worker: JSON in, JSON out."""

import json
import sys
from collections.abc import Iterator

from exrules.calculators import find
from exrules.forms.page import replies


def handle(request: str) -> Iterator[str]:
    """The replies to one request from a page. All but the last are marked `partial`."""
    sys.set_int_max_str_digits(0)  # exact means of long fights have thousands of digits
    asked = json.loads(request)
    for reply in replies(find(asked["calculator"]), asked["inputs"], asked["root"]):
        yield json.dumps(reply)
