"""Every sentence that the source marks for translation, as `pybabel` finds it."""

import subprocess
import sys
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages.pofile import read_po

from tests.helpers import ROOT


def extracted():
    return read_po(BytesIO(_template()))


@cache
def _template():
    command = [Path(sys.executable).with_name("pybabel"), "--quiet", "extract", "-o", "/dev/stdout"]
    return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
