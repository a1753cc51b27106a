"""A real nginx on 127.0.0.1, with the list of file types that it was installed with."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.browser.hosts import free_port, is_listening
from tests.browser.site.visiting import hosted
from tests.support import eventually

TYPES = Path("/etc/nginx/mime.types")
CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    include {types}; default_type application/octet-stream; gzip on; access_log off;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    server {{ listen 127.0.0.1:{port}; root "{root}"; }}
}}
"""


@contextmanager
def nginx(root, folder):
    """Outside CI, a plain host stands in on a computer that has no nginx."""
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not (program and TYPES.exists()):
        if os.environ.get("CI"):
            pytest.fail("Install nginx.")
        with hosted(root) as address:
            yield address
        return
    port = free_port()
    (folder / "nginx.conf").write_text(CONFIGURATION.format(types=TYPES, port=port, root=root))
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as server:
        try:
            eventually(lambda: is_listening(port))
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()
