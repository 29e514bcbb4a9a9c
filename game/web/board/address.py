"""A sketch as the fields of an address, which every language reads alike."""

import re
from collections.abc import Iterable
from dataclasses import replace

from game.engine.cards import Card, Cards
from game.engine.notation.sketch import Sketch, complete_sketch
from game.engine.notation.typed import write_hand
from game.opponent.batch.knowledge import PERSON
from game.web.table.forms import new_game_data

PLACES = ("hand", "top", "gone", "taken")
DETAILS = ("took", "drew", "upcard", "you_threw", "they_threw", "order")
BOXES = (*PLACES, *DETAILS)

_CODES = re.compile(r"(?:[A2-9TJQK][CDHS](?:\s|$))*")
# In Spanish and French a C may be a heart, and AS is an ace. These codes can only be English.
_ENGLISH = re.compile(r"\b(?:.H|[^A]S)\b")
# The reader of typed cards takes thirty at a time, so a long order of play has several lines.
_CARDS_A_LINE = 20
_USUAL = new_game_data(level=PERSON)


def are_codes(texts: Iterable[str]) -> bool:
    text = " ".join(filter(None, texts))
    return bool(_CODES.fullmatch(text) and _ENGLISH.search(text))


def in_symbols(cards: Iterable[Card]) -> str:
    words = [write_hand(Cards(card.mask)) for card in cards]
    lines = (words[at : at + _CARDS_A_LINE] for at in range(0, len(words), _CARDS_A_LINE))
    return "\n".join(map(" ".join, lines))


def fields_of(sketch: Sketch, level: str) -> dict[str, object]:
    """Whatever is as usual is left out."""
    boxes = {name: _listed(getattr(sketch, name)) for name in BOXES}
    texts = {name: " ".join(map(str, cards)) for name, cards in boxes.items()}
    if not are_codes(texts.values()):
        texts = {name: in_symbols(cards) for name, cards in boxes.items()}
    you, them = sketch.score if sketch.rules.target else (0, 0)
    game = {k: v for k, v in new_game_data(sketch.rules, level).items() if _USUAL.get(k) != v}
    ticks = {"offer": sketch.is_offer and "on", "dealer": sketch.is_dealer and "on"}
    return {k: v for k, v in {**texts, **ticks, "you": you, "them": them}.items() if v} | game


def fields_to_change(sketch: Sketch, level: str) -> dict[str, object]:
    """These open the form, with every card in its place and the details marked as copied."""
    placed = complete_sketch(sketch)
    if not sketch.order:  # An upcard that was only inferred would not hold for other cards.
        placed = replace(placed, upcard=sketch.upcard)
    return {"edit": 1, "copied": 1, **fields_of(placed, level)}


def _listed(cards: Card | Iterable[Card] | None) -> list[Card]:
    return [cards] if isinstance(cards, Card) else list(cards or ())
