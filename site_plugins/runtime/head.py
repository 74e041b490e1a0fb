"""What goes in a page's head, so that it finds Python and starts it early."""

import json
import re
from html import escape

from exrules.systems import FIGHT_SYSTEMS
from site_plugins.runtime.cache import HERE
from site_plugins.runtime.files import Runtime

EARLY = "".join(
    line.strip() for line in re.sub(r"// .*", "", (HERE / "early.js").read_text("utf-8")).splitlines()
)
SYSTEM_OF = {system.removesuffix("s"): system for system in FIGHT_SYSTEMS}
"""A calculator's system, by the first word of its name."""


def needed_first(page: str, address: str) -> list[str]:
    """The archives that a page's first answer is sure to import. A page that can wait has none."""
    if system := re.search(r'<ex-fight [^>]*data-system="(\w+)"', page):
        return ["dependencies", "characters", "fights", "tracker", system[1], f"{system[1]}-fights"]
    if "<ex-screen " in page and not address.startswith("foes/"):
        return ["dependencies", "characters", "fights"] + ["sheet"] * ('data-screen="sheet"' in page)
    if "<ex-calculator " in page and (named := re.fullmatch(r"calculators/(\w+)[\w-]*/", address)):
        return ["calculators", *(["characters", SYSTEM_OF[named[1]]] if named[1] in SYSTEM_OF else [])]
    return []


def with_runtime(page: str, address: str, root: str, runtime: Runtime) -> str:
    """`root` leads from the page to the site's root. The script goes first, or it would wait for styles."""
    tags = f'<meta name="python-runtime" content="{escape(runtime.manifest)}">'
    if needed := needed_first(page, address):
        manifest = json.loads(runtime.manifest) | {"first": [runtime.archives[name] for name in needed]}
        data = {
            "manifest": json.dumps(manifest),
            "worker": f"{root}/assets/js/worker.js",
            "only-example": "yes" if "calculators" in needed else "",
        }
        attributes = " ".join(f'data-{name}="{escape(text)}"' for name, text in data.items())
        tags += f"<script {attributes}>{EARLY}</script>"
    return page.replace('<meta charset="utf-8">', f'<meta charset="utf-8">{tags}', 1)
