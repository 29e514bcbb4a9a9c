"""The popular tips that are tested on the principles' pages, keyed as in principles/worth.json."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from game.engine.cards import Card, parse_card
from game.opponent.principles.keys import Principle
from game.web.common.text import Text


class Tip(NamedTuple):
    principle: Principle
    saying: Text
    cards: list[Card]
    about: Text


def _in_order(cards: str) -> list[Card]:
    return [parse_card(card) for card in cards.split()]


TIPS = {
    "hold-triangles": Tip(
        Principle.KEEP_LIVE_CARDS,
        _("“Always hold on to a triangle.”"),
        _in_order("7S 7H 8H"),
        _(
            "A triangle is three cards that could become either a set or a run. Four cards would "
            "make a meld here: two sevens, and the 6 and 9 of hearts. We compared keeping "
            "triangles with simply throwing the highest loose card."
        ),
    ),
    "bait": Tip(
        Principle.THROW_SAFE_CARDS,
        _("“Throw a card as bait.”"),
        _in_order("JS QH KH"),
        _(
            "You need the jack of hearts, so you throw the jack of spades. The other player may "
            "then think that jacks are safe, and throw yours. We tried it on a level that "
            "reads your discards."
        ),
    ),
    "always-knock": Tip(
        Principle.GO_FOR_GIN,
        _("“Knock as soon as you can.”"),
        _in_order("3C 4C 5C 8D 8H 8S 9H TH JH 2D"),
        _("These cards may knock. But several cards would give gin, so it is tempting to wait."),
    ),
    "take-on-spec": Tip(
        Principle.TAKE_ONLY_MELDS,
        _("“Take any discard that gives you a pair, or two cards towards a run.”"),
        _in_order("7H 8H"),
        _(
            "If you hold the 7, taking the 8 makes no meld yet, and it costs you a draw. We tried "
            "it in every turn after the first upcard."
        ),
    ),
    "throw-highest": Tip(
        Principle.SHED_HIGH_CARDS,
        _("“Always throw your highest loose card.”"),
        _in_order("QH QS 9D"),
        _("The queens count most. But one more card would meld them, and the 9 has no partner."),
    ),
}
