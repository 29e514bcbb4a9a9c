"""A card as markup. One serves both decks, and cards.css chooses between them."""

from functools import lru_cache

from django.templatetags.static import static
from django.utils.translation import get_language
from markupsafe import Markup

from game.engine.cards import DECK, Card
from game.web.common.card_names import printed_on

# A move shows a dozen cards, so they are kept ready, which a template's macro could not do.
_FACE = Markup(
    '<span class="card {suit}" role="img" aria-label="{name}" data-rank="{rank}"><b>{rank}</b>'
    '<svg viewBox="-100 -140 200 280"><use class="face" href="{deck}#{card}"/>'
    '<use class="upper" href="#{suit}"/><use class="lower" href="#{suit}"/></svg></span>'
)


def card_face(card: Card) -> Markup:
    return card_faces()[card.index]


def card_faces() -> tuple[Markup, ...]:
    """The whole deck, in its order."""
    return _in_language(get_language())


@lru_cache
def _in_language(language: str) -> tuple[Markup, ...]:
    return tuple(map(_face, DECK))


def _face(card: Card) -> Markup:
    name, rank = printed_on(card)
    return _FACE.format(card=card, suit=str(card)[1], name=name, rank=rank, deck=static("deck.svg"))
