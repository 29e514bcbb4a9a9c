"""How the computer plays. A player is a function from a seat's view to a legal move. Internal."""

import os

__all__: list[str] = []

# Before NumPy loads: its thread pool would fight the web workers for cores, and gain nothing.
for _library in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ[_library] = "1"
