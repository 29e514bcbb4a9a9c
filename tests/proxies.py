"""Caddy and nginx on loopback, each with the configuration that ships and a local certificate."""

import re
import socket
import ssl
import subprocess
from contextlib import contextmanager

from tests.helpers import ROOT
from tests.programs import free_port, program
from tests.servers import wait_for

DEPLOY = ROOT / "gin_site" / "deploy"


def caddy(folder, port, upstream):
    options = "admin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\n"
    text = (DEPLOY / "Caddyfile").read_text().replace("127.0.0.1:8000", upstream)
    text = text.replace("gin.example.com {", f"localhost:{port} {{\nbind 127.0.0.1")
    (folder / "Caddyfile").write_text(f"{{\n{options}}}\n{text}")
    return [program("caddy"), "run", "--config", "Caddyfile"]


def nginx(folder, port, upstream):
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost"
    request += " -keyout privkey.pem -out fullchain.pem"
    subprocess.run(
        [program("openssl"), *request.split()], cwd=folder, check=True, capture_output=True
    )
    text = re.sub(r"listen \[::\].*", "", (DEPLOY / "nginx.conf").read_text())
    for shipped, local in {
        "127.0.0.1:8000": upstream,
        "/etc/letsencrypt/live/gin.example.com": folder,
        "gin.example.com": "localhost",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
    }.items():
        text = text.replace(shipped, str(local))
    # As in Debian's own file, the logs are on unless the site turns them off.
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}\n"
        "http { access_log access.log;\n"
        + "".join(
            f"{kind}_temp_path {kind};\n"
            for kind in ("client_body", "proxy", "fastcgi", "scgi", "uwsgi")
        )
        + f"{text}}}"
    )
    return [program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]


@contextmanager
def proxied(site, proxy):
    """Starts both, and gives the public address. What the proxy logs lands in `site.folder`."""
    port = free_port()
    site.env["GIN_SITE_URL"] = f"https://localhost:{port}"
    command = proxy(site.folder, port, site.start().removeprefix("http://"))
    with (
        (site.folder / "proxy.log").open("w") as log,
        subprocess.Popen(command, cwd=site.folder, env={"HOME": site.home}, stderr=log) as process,
    ):
        try:
            wait_for(lambda: _shakes_hands(port))
            yield site.env["GIN_SITE_URL"]
        finally:
            process.kill()


def _shakes_hands(port):
    context = ssl.create_default_context()
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    try:
        with socket.create_connection(("127.0.0.1", port)) as plain:
            context.wrap_socket(plain, server_hostname="localhost").close()
    except OSError:
        return False
    return True
