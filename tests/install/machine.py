"""A Debian 12 machine with a running systemd: a debootstrap tree booted by systemd-nspawn.

It has no network but its own loopback, so its packages and wheels are downloaded beforehand.
"""

import ctypes
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.helpers import ROOT
from tests.programs import program
from tests.servers import wait_for

OLD_DJANGO = "5.2.1"
_ENVIRONMENT = {
    "PATH": "/usr/local/bin:/usr/sbin:/usr/bin",
    "HOME": "/root",
    "DEBIAN_FRONTEND": "noninteractive",
    "PIP_NO_INDEX": "1",
    "PIP_FIND_LINKS": "/srv/wheels",
}


def build(tree):
    def run(*command):
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    packages = "--include=systemd-sysv,dbus,ca-certificates"
    run(program("debootstrap"), "--variant=minbase", packages, "bookworm", tree)
    (tree / "etc/dpkg/dpkg.cfg.d/quick").write_text("force-unsafe-io\n")
    (tree / "etc/apt/apt.conf.d/99offline").write_text('Acquire::Retries "0";\n')
    (tree / "etc/hosts").write_text("127.0.0.1 localhost\n")
    apt = ("chroot", tree, "apt-get", "-qq")
    run(*apt, "update")
    run(*apt, "install", "--download-only", "python3-venv", "caddy", "postgresql")
    pip = (sys.executable, "-m", "pip", "download", "--python-version=3.11", "--only-binary=:all:")
    run(*pip, "--dest", tree / "srv/wheels", f"{ROOT}[postgres]", "hatchling")
    run(*pip, "--dest", tree / "srv/wheels", f"django=={OLD_DJANGO}")


class Machine:
    def __init__(self, tree, pid):
        self.tree, self.pid = tree, pid

    def run(self, script, check=True):
        """Run a shell script in the machine as root, and return its stdout and stderr together."""
        command = ["nsenter", "--all", f"--target={self.pid}", "sh", "-ec", script]
        result = subprocess.run(
            command, env=_ENVIRONMENT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        assert not (check and result.returncode), f"{script}\n{result.stdout}"
        return result.stdout

    def copy_source(self, revision, folder):
        (self.tree / folder).mkdir()
        archive = subprocess.check_output(["git", "archive", revision], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", self.tree / folder], input=archive, check=True)


@contextmanager
def booted(tree):
    """Boot the tree and yield a `Machine`, with this thread inside its network namespace."""
    command = [program("systemd-nspawn"), "--boot", "--directory", tree, "--private-network"]
    command += ["--register=no", "--keep-unit", "--link-journal=no", "--console=passive"]
    with subprocess.Popen(command) as process:
        try:
            wait_for(lambda: _systemd_of(process))
            machine = Machine(tree, _systemd_of(process))
            state = "systemctl is-system-running"
            wait_for(lambda: machine.run(state, False).strip() in ("running", "degraded"), 90)
            with _network_of(machine.pid):
                yield machine
        finally:
            process.send_signal(signal.SIGTERM)


def _systemd_of(process):
    assert process.poll() is None, "systemd-nspawn could not boot the tree."
    found = subprocess.run(["pgrep", "-xP", str(process.pid), "systemd"], capture_output=True)
    return int(found.stdout or 0)


@contextmanager
def _network_of(pid):
    setns = ctypes.CDLL(None).setns  # os.setns needs Python 3.12.
    with Path("/proc/self/ns/net").open() as ours, Path(f"/proc/{pid}/ns/net").open() as theirs:
        assert setns(theirs.fileno(), 0) == 0
        try:
            yield
        finally:
            setns(ours.fileno(), 0)
