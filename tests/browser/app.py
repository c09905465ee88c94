"""The app, built and served as any web host would, under a path of its own."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.support import ROOT

PYODIDE = ROOT / "node_modules/pyodide"
CAN_BUILD = PYODIDE.is_dir() and shutil.which("node")


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class WebHost:
    def __init__(self, folder):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder))
        self.url = f"http://127.0.0.1:{self._server.server_port}/"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()
