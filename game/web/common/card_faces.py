"""A card as markup. One serves both decks, and cards.css chooses between them."""

from functools import lru_cache

from django.templatetags.static import static
from django.utils.translation import get_language
from markupsafe import Markup

from game.engine.cards import Card
from game.web.common.card_names import printed_on

# A move shows a dozen cards, so they are kept ready, which a template's macro could not do.
_FACE = Markup(
    '<span class="card {suit}" role="img" aria-label="{name}" data-rank="{rank}"><b>{rank}</b>'
    '<svg viewBox="-100 -140 200 280"><use class="face" href="{deck}#{card}"/>'
    '<use class="upper" href="#{suit}"/><use class="lower" href="#{suit}"/></svg></span>'
)


def card_face(card: Card) -> Markup:
    return _in_language(card, get_language())


@lru_cache(maxsize=512)
def _in_language(card: Card, language: str) -> Markup:
    name, rank = printed_on(card)
    return _FACE.format(card=card, suit=str(card)[1], name=name, rank=rank, deck=static("deck.svg"))
