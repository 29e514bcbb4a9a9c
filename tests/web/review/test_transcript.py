import pytest
from django.conf import settings

from game.engine import parse_cards
from game.engine.notation.typed import read_cards
from game.models import Hand
from tests import positions
from tests.visitor import Visitor


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_the_scorer_reads_a_downloaded_hand_as_the_same_cards(language):
    client = Visitor(positions.GIN).client
    text = client.get(f"/{language}/hands/{Hand.objects.get().pk}/text").text
    line = next(each for each in text.splitlines() if "♣" in each)
    written = line.partition(":")[2].partition("·")[0]
    assert read_cards(written, language) == parse_cards("3C 4C 5C 8D 8H 8S JH QH KH TD")
