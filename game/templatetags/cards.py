from functools import cache

from django import template
from django.template.loader import render_to_string

from game.engine.cards import RANKS, SUITS, Card, parse_card

register = template.Library()


@register.filter
@cache
def face(card: Card | str) -> str:
    """A card's picture. There are 52 and they never change, so each is rendered once."""
    if isinstance(card, str):
        card = parse_card(card)
    rank, suit = RANKS[card.rank], SUITS[card.suit]
    context = {"name": card.name, "rank": rank.replace("T", "10"), "suit": suit}
    return render_to_string("cards/face.html", context)


@register.filter
def among(card: Card, texts: list[str] | None) -> bool:
    return str(card) in (texts or ())


@register.filter
def tag_in(card: Card, tags: dict[Card, str]) -> str:
    return tags.get(card, "")
