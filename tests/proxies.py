"""Runs Caddy or nginx on loopback, with the project's configuration and a local certificate."""

import re
import socket
import ssl
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

import trustme

from tests.helpers import ROOT
from tests.programs import free_port, program
from tests.servers import wait_for

DEPLOY = ROOT / "gin_site" / "deploy"


def caddy(folder, port, upstream):
    for path in (DEPLOY / "Caddyfile", *DEPLOY.glob("*.caddy")):
        text = path.read_text()
        for shipped, local in {
            "127.0.0.1:8000": upstream,
            "gin.example.com} {": f"localhost:{port}}} {{\nbind 127.0.0.1\ntls site.pem site.pem",
            "import gin-rummy-options": "admin off\nauto_https off\nimport gin-rummy-options",
        }.items():
            text = text.replace(shipped, local)
        (folder / path.name).write_text(text)
    return [program("caddy"), "run", "--config", "Caddyfile"]


def nginx(folder, port, upstream):
    text = re.sub(r"listen \[::\].*", "", (DEPLOY / "nginx.conf").read_text())
    text = re.sub(r"/etc/letsencrypt/.*\.pem", str(folder / "site.pem"), text)
    for shipped, local in {
        "127.0.0.1:8000": upstream,
        "gin.example.com": "localhost",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
    }.items():
        text = text.replace(shipped, local)
    # As in Debian's nginx.conf, logging is on unless the site's configuration turns it off.
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log stderr info; events {}\n"
        "http { access_log access.log;\n"
        + "".join(
            f"{kind}_temp_path {kind};\n"
            for kind in ("client_body", "proxy", "fastcgi", "scgi", "uwsgi")
        )
        + f"{text}}}"
    )
    return [program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]


@contextmanager
def running(proxy, folder, upstream, port=None):
    """Run a proxy in front of `upstream`, and yield its URL. Its logs are written to `folder`."""
    port = port or free_port()
    certificate = trustme.CA().issue_cert("localhost")
    certificate.private_key_and_cert_chain_pem.write_to_path(folder / "site.pem")
    command, url = proxy(folder, port, urlsplit(upstream).netloc), f"https://localhost:{port}"
    with (
        (folder / "proxy.log").open("w") as log,
        subprocess.Popen(command, cwd=folder, env={"HOME": folder}, stderr=log) as process,
    ):
        try:
            wait_for(lambda: process.poll() is not None or _shakes_hands(url))
            assert process.poll() is None, logs_in(folder)
            yield url
        finally:
            process.kill()


@contextmanager
def proxied(site, proxy):
    """Start the site behind a proxy, and yield the proxy's URL."""
    port = free_port()
    site.env["GIN_SITE_URL"] = f"https://localhost:{port}"
    with running(proxy, site.folder, site.start(), port) as url:
        yield url


def logs_in(folder):
    return "".join(path.read_text() for path in folder.glob("*.log"))


def connect(url, source="127.0.0.1"):
    """Open a TLS connection without verifying the certificate, which is a local one."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    with socket.create_connection(("127.0.0.1", urlsplit(url).port), 20, (source, 0)) as plain:
        return context.wrap_socket(plain, server_hostname="localhost")


def _shakes_hands(url):
    try:
        connect(url).close()
    except OSError:
        return False
    return True
