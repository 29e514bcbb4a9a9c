"""The clumsy player's short run. `make clumsy` does the long one."""

import pytest


@pytest.mark.usefixtures("chromium_only")
@pytest.mark.parametrize(
    ("engine", "screen", "seed"),
    [("chromium", "phone", 0), ("chromium", "upright tablet", 1), ("webkit", "laptop", 2)],
)
def test_the_stored_moves_are_those_that_the_screen_offered(play_clumsily, engine, screen, seed):
    play_clumsily(engine, screen, seed, hands=2)
