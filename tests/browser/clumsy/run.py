"""The clumsy player's long run, of 300 hands. Resume it with `--last-failed` or `-k`."""

import pytest

from tests.browser.clumsy.conftest import SCREENS

# Debian's WebKit has no touch input and is slow without a GPU, so it gets only a fifth of the
# cases.
CASES = [
    ("webkit" if seed % 5 == 4 else "chromium", list(SCREENS)[seed % len(SCREENS)], seed)
    for seed in range(100, 160)
]


@pytest.mark.parametrize(("engine", "screen", "seed"), CASES)
def test_five_hands(play_clumsily, engine, screen, seed):
    play_clumsily(engine, screen, seed, hands=5)
