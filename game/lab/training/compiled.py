"""Builds features.c with the machine's C compiler, and calls it."""

import ctypes
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from game.opponent.batch.masks import Floats, Ints
from game.opponent.batch.solver import SUIT_COST, SUIT_THROW
from game.opponent.expert.features import COUNT, SITUATION_COUNT, Setting

# Sums may be reordered, so that the compiler can use vector instructions for them.
_FLAGS = "-O3 -march=native -fassociative-math -fno-signed-zeros -fno-trapping-math -fno-math-errno"


def describe_hands(setting: Setting, owner: Ints, kept: Ints, thrown: Ints) -> Floats:
    rows = np.empty((len(owner), COUNT), np.float32)
    arrays = [np.ascontiguousarray(each) for each in (rows, *setting, owner, kept, thrown)]
    _library().describe_hands(len(owner), SITUATION_COUNT, *(each.ctypes for each in arrays))
    return rows


@cache
def _library() -> ctypes.CDLL:
    with TemporaryDirectory() as folder:
        source, built = Path(__file__).with_name("features.c"), f"{folder}/features.so"
        command = ["cc", *_FLAGS.split(), "-shared", "-fPIC", "-o", built, str(source), "-lm"]
        subprocess.run(command, check=True)
        library = ctypes.CDLL(built)
    library.set_tables(SUIT_COST.ctypes, SUIT_THROW.ctypes)
    return library
