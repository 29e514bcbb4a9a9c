from random import Random

import pytest

from game.coach.typed import read_cards
from game.engine import parse_cards
from game.engine.cards import DECK, Cards

SPELLINGS = [
    "7h 8h 10h qs",
    "7H8HTHQS",
    "7h8h10hQs",
    "7♥ 8♥ 10♥ Q♠",
    "♥7 ♥8 ♥10 ♠Q",
    "♥7♥8♥10♠Q",
    "7 h, 8 h, 10 h, q s",
    "seven of hearts, EIGHT OF HEARTS; Ten of Hearts and the queen of spades.",
    "7 of hearts 8 hearts 10 heart queen spades",
]
PASTED = {
    "a phone's emoji keyboard": "7♥\ufe0f 8❤\ufe0f 🔟♥\ufe0f Q♠\ufe0f ",
    "keycap emoji": "7\ufe0f\u20e3♥\ufe0f 8\ufe0f\u20e3♥\ufe0f 10♥ Q♠",
    "a phone's punctuation": "“7h”, \u20188h\u2019 — 10h… Qs. ",
    "a chat, with direction marks": "\u200e7h\xa08h\u202f10h\u200b qs\u202c",
    "a Japanese keyboard": "\uff17\uff28\u3001\uff18h\u3000\uff11\uff10h\uff0c\uff31\uff33",
    "Notepad": "\ufeff7H\r\n8H\r\n10H\r\nQS\r\n",
    "a spreadsheet's row": "7H\t8H\t\t10H\tQS\r\n",
    "a spreadsheet's two columns": "7\thearts\r\n8\thearts\r\n10\thearts\r\nQ\tspades\r\n",
    "a CSV file": '"7H";"8H";"10H";"QS";;',
    "a list": "• 7h\n• 8h\n- 10h\n- qs",
    "card pictures": "🂷🂸🂺🂭",
}


@pytest.mark.parametrize("text", [*SPELLINGS, *PASTED.values()], ids=[*SPELLINGS, *PASTED])
def test_cards_are_read_as_people_write_them(text):
    assert read_cards(text) == parse_cards("7H 8H TH QS")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("7h 8h seven of hearts", "The 7 of hearts is there twice"),
        ("7h joker", "“joker” is not a card"),
        ("7h 11h", "“11h” is not a card"),
        ("7h 1h", "“1h” is not a card"),
        ("7h8h9x", "“9x” is not a card"),
        ("three kings", "“kings” is not a card"),
        ("7 8 9 hearts", "“7” has no suit"),
        ("7h spades", "“spades” has no rank"),
        ("7h " + " " * 998, "more than 1,000 characters"),
    ],
    ids=lambda text: text[:25],
)
def test_what_cannot_be_read_is_named(text, message):
    with pytest.raises(ValueError, match=message):
        read_cards(text)


def test_any_mix_of_spellings_gives_back_the_hand():
    rng = Random(1)

    def spell(card):
        rank = rng.choice([str(card)[0], str(card)[0].replace("T", "10")])
        suit = rng.choice([str(card)[1], "♣♦♥♠"[card.suit], "♣♦♥♠"[card.suit] + "\ufe0f"])
        return rng.choice([rank + suit, suit + rank, f" {card.name} "])

    for _ in range(1000):
        cards = rng.sample(DECK, 11)
        text = "".join(
            spell(card) + rng.choice(["", " ", ",", ";", "\t", "\xa0"]) for card in cards
        )
        assert read_cards(rng.choice([str.upper, str.lower, str])(text)) == Cards.of(cards), text


def test_noise_is_read_or_refused_in_a_short_sentence():
    rng, outcomes = Random(2), set()
    pieces = [*"2791tTjqkacdhs♥♠ ,\0\ud800İß\u017f\ufdfa", "10", "of", "ace", "king", "spades", "🂷"]
    for _ in range(10_000):
        text = "".join(rng.choices(pieces, k=rng.randrange(8))) + chr(rng.randrange(0x2700))
        try:
            outcome = read_cards(text)
        except ValueError as error:
            outcome = str(error)
        assert len(outcome) < 120
        outcomes.add(type(outcome))
    assert outcomes == {Cards, str}
