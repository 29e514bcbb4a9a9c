"""Offline tools for training, fitting and comparing players. The website imports none of them."""

import os

# These tools run one process on each core, so NumPy's own threads would only compete with them.
# NumPy reads this variable when it is imported, which `python -m game.lab...` does after this file.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
