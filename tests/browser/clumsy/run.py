"""The long run, of 300 hands. Each case stands alone, so `--last-failed` or `-k` carries it on."""

import pytest

from tests.browser.clumsy.conftest import SCREENS

# Debian's WebKit has no touch screen, and is slow without a graphics card, so it plays a fifth.
CASES = [
    ("webkit" if seed % 5 == 4 else "chromium", list(SCREENS)[seed % len(SCREENS)], seed)
    for seed in range(100, 160)
]


@pytest.mark.parametrize(("engine", "screen", "seed"), CASES)
def test_five_hands(play_clumsily, engine, screen, seed):
    play_clumsily(engine, screen, seed, hands=5)
