from random import Random

import pytest

from game import dealer
from game.snapshot import COMPUTER
from gin_site import limits
from tests.helpers import shuffled_deck
from tests.servers import Site


@pytest.fixture(autouse=True)
def _fresh_limits():
    for limit in limits.ALL:
        limit.forget()


@pytest.fixture
def seeded_deals(monkeypatch):
    """The same decks in every run, with the computer as the first dealer."""
    rng = Random(6)
    monkeypatch.setattr(dealer, "shuffled_deck", lambda: shuffled_deck(rng))
    monkeypatch.setattr(dealer, "first_dealer", lambda: COMPUTER)


@pytest.fixture
def site(tmp_path):
    """The real command in a folder of its own, not yet started."""
    site = Site(tmp_path)
    yield site
    site.kill()
