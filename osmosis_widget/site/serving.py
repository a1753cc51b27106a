"""Serves a built site on this computer, for trying it out."""

import os
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from .hosting import TYPES
from .steps import SiteError


class SiteServer(ThreadingHTTPServer):
    """A server that refuses a port which is in use."""

    # Elsewhere this lets a restarted server have its port back. On Windows it lets two share one.
    allow_reuse_address = os.name != "nt"
    allow_reuse_port = False


class SiteHandler(SimpleHTTPRequestHandler):
    # Windows takes these types from its registry, where they are often wrong.
    extensions_map = TYPES

    def handle(self) -> None:
        # Leaving a page drops its downloads, which is no error.
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *arguments: object) -> None:
        """Log nothing. A visit makes hundreds of requests, which would bury the address."""


def serve(site: Path, port: int) -> None:
    """Serve until Ctrl+C is pressed."""
    try:
        server = SiteServer(("127.0.0.1", port), partial(SiteHandler, directory=site))
    except OSError as error:
        raise SiteError(f"Cannot serve on port {port} ({error}): choose another --port.") from None
    with server, suppress(KeyboardInterrupt):
        print(f"Open http://127.0.0.1:{server.server_port}/ (Ctrl+C stops)", flush=True)
        server.serve_forever()
