"""A real nginx with TLS on loopback, configured by the manual's example."""

import socket
import subprocess
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from rig.processes import HOST, Process, free_port
from rig.services import program
from rig.sites import CHECKOUT

MAIN = """
daemon off;
master_process off;
pid nginx.pid;
error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    {example}
}}
"""


def make_certificate(folder: Path) -> Path:
    """A self-signed one for localhost, with its key beside it."""
    command = (
        "req -x509 -newkey rsa:2048 -nodes -days 2 -keyout privkey.pem -out fullchain.pem "
        "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
    )
    subprocess.run(
        [program("openssl"), *command.split()], cwd=folder, check=True, capture_output=True
    )
    return folder / "fullchain.pem"


def nginx(certificate: Path, port: int, upstream: str, edits: Mapping[str, str] = {}) -> Process:
    """Serves https://localhost:PORT. `edits` replace parts of the example, to make mistakes."""
    folder = certificate.parent
    example = (CHECKOUT / "docs/nginx.conf").read_text()
    for old, new in {
        **edits,
        "/etc/letsencrypt/live/duels.example.org": str(folder),
        "duels.example.org": "localhost",
        "listen 80": f"listen {HOST}:{free_port()}",
        "listen 443": f"listen {HOST}:{port}",
        "http://127.0.0.1:8000": upstream,
    }.items():
        if old not in example:
            raise ValueError(f"The example has no {old!r}")
        example = example.replace(old, new)
    (folder / "nginx.conf").write_text(MAIN.format(example=example))
    command = [program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    return Process(command, folder / "nginx.log", is_ready=partial(_is_listening, port))


def _is_listening(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex((HOST, port)) == 0
