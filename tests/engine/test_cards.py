import subprocess
import sys

import pytest

from game.engine import parse_cards
from game.engine.cards import DECK, parse_card
from game.engine.moves import parse_move


def test_every_card_survives_its_text_form():
    assert [parse_card(str(card)) for card in DECK] == list(DECK)


@pytest.mark.parametrize("text", ["pass", "take", "draw", "discard AC", "knock TS"])
def test_every_kind_of_move_survives_its_text_form(text):
    assert str(parse_move(text)) == text


def test_an_ace_counts_one_a_picture_ten_and_any_other_card_its_number():
    assert [card.points for card in parse_cards("AC 2C 9C TC JC QC KC")] == [1, 2, 9] + [10] * 4


@pytest.mark.parametrize("text", ["th 7c", "10H, 7C", " 7C\tTH\r\n", "TH\N{NO-BREAK SPACE}7C"])
def test_case_and_spacing_do_not_matter(text):
    assert parse_cards(text) == parse_cards("7C TH")


@pytest.mark.parametrize(
    ("text", "message"),
    [("7H 1H", "'1H' is not a card"), ("7X", "'7X' is not a card"), ("7H 7h", "7 of hearts is")],
)
def test_bad_text_is_named(text, message):
    with pytest.raises(ValueError, match=message):
        parse_cards(text)


def test_the_engine_imports_without_django():
    code = "import sys; sys.modules['django'] = None; import game.engine; print('imported')"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "imported\n"
