"""Training, fitting, rivals and the arena. No page imports it. Internal."""

import os

__all__: list[str] = []

# The lab runs a process on each core, so NumPy's own threads would only fight for them. NumPy reads
# this as it loads, which for `python -m game.lab...` is after this file.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
