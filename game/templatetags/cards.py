from django import template

from game.engine.cards import RANKS, SUITS, Card, parse_card
from game.templatetags.parts import part

register = template.Library()


@register.filter
def face(card: Card | str) -> str:
    if isinstance(card, str):
        card = parse_card(card)
    rank, suit = RANKS[card.rank], SUITS[card.suit]
    return part("cards/face.html", spoken=card.name, rank=rank.replace("T", "10"), suit=suit)


@register.filter
def among(card: Card, texts: list[str] | None) -> bool:
    return str(card) in (texts or ())


@register.filter
def tag_in(card: Card, tags: dict[Card, str]) -> str:
    return tags.get(card, "")
