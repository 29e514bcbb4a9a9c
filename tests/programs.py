"""Helpers for tests that run external programs, such as Caddy and PostgreSQL."""

import os
import shutil
import socket
from pathlib import Path

import pytest


def give_up(reason):
    """Skip the test, or fail it in CI, where every program should be installed."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def program(name):
    # Debian installs nginx and PostgreSQL's programs outside an ordinary user's PATH.
    places = [os.environ["PATH"], "/usr/sbin", *Path("/usr/lib/postgresql").glob("*/bin")]
    path = shutil.which(name, path=os.pathsep.join(map(str, places)))
    return path or give_up(f"{name} is not installed.")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
