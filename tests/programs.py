"""Other people's programs that some tests run."""

import os
import shutil
import socket
from pathlib import Path

import pytest


def give_up(reason):
    """CI installs everything, so there a missing program is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def program(name):
    # Debian keeps these off an ordinary user's PATH.
    places = [os.environ["PATH"], "/usr/sbin", *Path("/usr/lib/postgresql").glob("*/bin")]
    path = shutil.which(name, path=os.pathsep.join(map(str, places)))
    return path or give_up(f"{name} is not installed.")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
