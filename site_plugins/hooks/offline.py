"""Makes the built site installable and usable offline. Under `make serve`, nothing is kept."""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from site_plugins.offline.service_worker import write_retiring_worker, write_service_worker

LINKS = {"manifest": "manifest.webmanifest", "apple-touch-icon": "assets/icons/192.png"}
serving = False


def on_startup(command: str, **_: object) -> None:
    global serving
    serving = command == "serve"


def on_post_page(output: str, page: Page, **_: object) -> str:
    """offline.js saves the site only if the page links to the web manifest."""
    links = (f'<link rel="{rel}" href="{get_relative_url(to, page.url)}">' for rel, to in LINKS.items())
    return output if serving else output.replace("</head>", f"{''.join(links)}</head>", 1)


@event_priority(-100)  # last, when every other file has been written
def on_post_build(config: MkDocsConfig) -> None:
    (write_retiring_worker if serving else write_service_worker)(Path(config.site_dir))
