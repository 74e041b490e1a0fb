"""Builds the site and serves it, as a static host would."""

import os
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

ROOT = Path(__file__).parent.parent
SUB_PATH = "table/rules"


def build_site(folder, url, project=ROOT):
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", str(folder)]
    built = subprocess.run(
        command, cwd=project, env=os.environ | {"SITE_URL": url}, capture_output=True, text=True
    )
    assert built.returncode == 0, built.stderr


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Host:
    """Serves `folder` at `url`, which has a sub-path."""

    def __init__(self, root):
        self.folder = root / SUB_PATH
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=root))
        self._server.handle_error = lambda *_: None  # a closed page drops its downloads
        self.url = f"http://127.0.0.1:{self._server.server_port}/{SUB_PATH}/"

    def __enter__(self):
        Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def pages(self):
        """Every page's address, from the site's root."""
        found = (page.parent.relative_to(self.folder).as_posix() for page in self.folder.rglob("index.html"))
        return sorted("" if address == "." else f"{address}/" for address in found)
