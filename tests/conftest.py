from random import Random

import pytest
from django.db import connection
from django.utils import translation

from game import services
from game.guards import limits
from game.lab.playing import shuffled_deck
from game.store.snapshot import COMPUTER
from gin_site.ops import catalogues
from tests.servers import Site


@pytest.fixture(autouse=True, scope="session")
def _compiled_catalogues():
    catalogues.compile_all()


@pytest.fixture(autouse=True)
def _fresh_limits():
    for limit in limits.ALL:
        limit.reset()


@pytest.fixture(autouse=True)
def _in_english():
    """Reset the language, since LocaleMiddleware leaves the last request's language active."""
    translation.deactivate()


@pytest.fixture
def seeded_deals(monkeypatch):
    """Deal the same decks in every run, with the computer as the first dealer."""
    rng = Random(6)
    monkeypatch.setattr(services, "shuffled_deck", lambda: shuffled_deck(rng))
    monkeypatch.setattr(services, "first_dealer", lambda: COMPUTER)


@pytest.fixture
def new_site(tmp_path_factory):
    """Return a factory of `Site`s. Each has its own folder, and is killed after the test."""
    sites = []

    def new_site(database=connection.vendor):
        sites.append(Site(tmp_path_factory.mktemp("site"), database))
        return sites[-1]

    yield new_site
    for site in sites:
        site.kill()


@pytest.fixture
def site(new_site):
    return new_site()
