"""Writes a position as the query fields of /analyse, which mean the same in every language."""

import re
from collections.abc import Iterable

from game.engine.cards import Card, Cards
from game.engine.notation.sketch import Sketch
from game.engine.notation.typed import write_hand
from game.opponent.batch.observations import PERSON
from game.web.table.forms import new_game_data

# The form's text boxes for cards, each named after a field of `Sketch`. The "places" say where the
# cards are, and the optional "details" say how they got there.
PLACE_BOXES = ("hand", "top", "gone", "taken")
DETAIL_BOXES = ("took", "drew", "upcard", "you_threw", "they_threw", "order")
CARD_BOXES = (*PLACE_BOXES, *DETAIL_BOXES)

_CARD_CODES = re.compile(r"(?:[A2-9TJQK][CDHS](?:\s|$))*")
# In Spanish and French, C may mean hearts and AS is the word for an ace. But a card code that ends
# in H, or any other that ends in S, can only be English.
_ENGLISH_ONLY_CODE = re.compile(r"\b(?:.H|[^A]S)\b")
# Typed text may have at most 40 cards to a line, so a long order of play takes several lines.
_CARDS_PER_LINE = 20
_GAME_DEFAULTS = new_game_data(level=PERSON)


def are_english_codes(texts: Iterable[str]) -> bool:
    """Return whether the texts hold only codes such as 7H, and cannot be in another language."""
    text = " ".join(filter(None, texts))
    return bool(_CARD_CODES.fullmatch(text) and _ENGLISH_ONLY_CODE.search(text))


def with_suit_symbols(cards: Iterable[Card]) -> str:
    """Return the cards, in the given order, as text such as "7♥ 10♠"."""
    words = [write_hand(Cards(card.mask)) for card in cards]
    starts = range(0, len(words), _CARDS_PER_LINE)
    return "\n".join(" ".join(words[start : start + _CARDS_PER_LINE]) for start in starts)


def query_fields(sketch: Sketch, level: str) -> dict[str, object]:
    """Return the query of the URL that analyses a sketch, without any empty or default field."""
    boxes = {name: _as_list(getattr(sketch, name)) for name in CARD_BOXES}
    texts = {name: " ".join(map(str, cards)) for name, cards in boxes.items()}
    if not are_english_codes(texts.values()):
        texts = {name: with_suit_symbols(cards) for name, cards in boxes.items()}
    you, them = sketch.score if sketch.rules.target else (0, 0)
    checkboxes = {"offer": sketch.is_offer and "on", "dealer": sketch.is_dealer and "on"}
    fields = {**texts, **checkboxes, "you": you, "them": them}
    game = new_game_data(sketch.rules, level)
    chosen = {name: value for name, value in game.items() if _GAME_DEFAULTS.get(name) != value}
    return {name: value for name, value in fields.items() if value} | chosen


def editing_fields(completed: Sketch, level: str) -> dict[str, object]:
    """Return the query of the URL that opens the set-up form, filled in with this sketch."""
    return {"edit": 1, "copied": 1, **query_fields(completed, level)}


def _as_list(cards: Card | Iterable[Card] | None) -> list[Card]:
    return [cards] if isinstance(cards, Card) else list(cards or ())
