"""A question that is answered by lifting cards, and the verdict on those that were lifted."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _

from game.engine.cards import Card, Cards
from game.web.common.hands import CardGroup, FaceUpHand, ScoreTerm
from game.web.common.text import Text


class Spread(NamedTuple):
    """A row of cards on the felt."""

    caption: Text
    side: FaceUpHand


class Solution(NamedTuple):
    moral: Text
    spreads: Sequence[Spread]
    terms: Sequence[ScoreTerm] = ()
    """The sum that scores a knock."""
    notes: Sequence[tuple[str, Card]] = ()


class CardsQuestion(NamedTuple):
    prompt: Text
    choices: Spread
    """Its loose cards can be lifted."""
    slip_in: Callable[[Cards], str]
    """What is wrong with lifting these cards. It is empty if they are an answer."""
    solution: Solution
    spreads: Sequence[Spread] = ()
    """What else is in view."""
    clues: Sequence[tuple[Text, Sequence[Card]]] = ()
    """Captioned rows of small cards."""


class CardsAttempt(NamedTuple):
    question: CardsQuestion
    lifted: Cards
    headline: str = ""
    notice: str = ""
    is_over: bool = False
    asks_for: str = "cards"


def try_cards(
    request: HttpRequest, question: CardsQuestion, sent: QueryDict | None = None
) -> CardsAttempt:
    sent = sent or request.GET
    lifted, groups = sent.getlist("card"), question.choices.side.groups
    loose = (card for group in groups if not group.meld for card in group.cards)
    attempt = CardsAttempt(question, Cards.of(card for card in loose if str(card) in lifted))
    if "show" in sent:
        return attempt._replace(headline=_("The answer"), is_over=True)
    if "check" not in sent:
        return attempt
    if not (slip := question.slip_in(attempt.lifted)):
        return attempt._replace(headline=_("That is right"), is_over=True)
    if not attempt.lifted:
        slip = _("Tap the cards first, so that they lift, and then tap Check.")
    return attempt._replace(notice=slip)


def in_a_row(cards: Iterable[Card]) -> FaceUpHand:
    """Cards by rank, with no meld outlined."""
    row = sorted(cards, key=lambda card: (card.rank, card.suit))
    return FaceUpHand([CardGroup(row)], Cards.of(row).points)
