"""Compares the moves that the screen offered under each press with those that were stored."""

from collections import defaultdict
from typing import NamedTuple

from game.engine.cards import DECK
from game.models import Hand, Player
from game.store import codec
from game.store.snapshot import VISITOR
from game.web.common.cards import card_name

ANY_CARD = "any card"
_DEALING = ("Next hand", "Play again", "Deal again")


class Offer(NamedTuple):
    action: str
    card: str | None = None
    is_certain: bool = True
    """False if it is acceptable for the press to do nothing, as on the very edge of a card."""

    def allows(self, action, card):
        return action == self.action and self.card in (card, ANY_CARD)


def card_named(name):
    return next(card for card in DECK if card_name(card) == name)


def lifted_on(screen):
    return next((card["name"] for card in screen["cards"] if card["isLifted"]), None)


def offered(screen, *texts):
    found = (each for each in screen["controls"] if each["isOffered"] and each["text"] in texts)
    return next(found, None)


def pile_for_discards(screen):
    return offered(screen, "Discard", "Play on")


def offer_of(control, screen, thrown):
    """Return the move that a control offers, if any. `thrown` is the card it would discard."""
    if not control or not control["isOffered"]:
        return None
    text = control["text"]
    # When the player could go gin, a discard or a plain knock only asks for confirmation.
    may_throw = thrown and not offered(screen, "Gin", "Go gin")
    if text in _DEALING:
        return Offer("deal")
    if text in ("Draw", "Pass"):
        return Offer(text.lower())
    if text == "Take":
        return Offer("take", screen["faceUp"])
    if text in ("Gin", "Go gin"):
        return Offer("knock", ANY_CARD)
    if text in ("Discard anyway", "Knock anyway") and thrown:
        return Offer(text.split()[0].lower(), thrown)
    if text in ("Discard", "Play on", "Knock") and may_throw:
        return Offer("knock" if text == "Knock" else "discard", thrown)
    return None


class Ledger:
    """The moves that the player's presses could have made, by the turn counter then on screen.

    Each stored move raises the counter by one, so it can be matched with the presses of its turn.
    """

    def __init__(self, player):
        self.player, self.offers = player, defaultdict(list)
        self.known = {}
        self.first_turn = Player.objects.get(pk=player).turn - len(self.stored())

    def stored(self):
        """Return the player's deals and moves from the database, in order."""
        hands = Hand.objects.filter(game__player=self.player).select_related("game")
        finished = [pk for pk, (is_over, _) in self.known.items() if is_over]
        for hand in hands.exclude(pk__in=finished).order_by("pk"):
            steps = codec.states_of(hand)[-1].public.history
            own = [step for step in steps if step.seat is VISITOR]
            moves = [(str(step.action), self._name(step)) for step in own]
            self.known[hand.pk] = bool(hand.outcome), [("deal", None), *moves]
        return [move for _, moves in self.known.values() for move in moves]

    @staticmethod
    def _name(step):
        return card_name(step.card) if step.card and step.action != "draw" else None

    @property
    def hands_finished(self):
        return sum(is_over for is_over, _ in self.known.values())

    def note(self, turn, offer):
        self.offers[turn].append(offer)

    def leave_page(self):
        """Mark every offer as uncertain, since leaving the page may cancel a pending request."""
        for offers in self.offers.values():
            offers[:] = [offer._replace(is_certain=False) for offer in offers]

    def check(self):
        """Assert that every stored move was offered. Return any certain offer not yet stored."""
        stored = self.stored()
        for turn, move in enumerate(stored, start=self.first_turn):
            offers = self.offers[turn]
            certain = [index for index, offer in enumerate(offers) if offer.is_certain]
            fair = offers[: certain[0] + 1] if certain else offers
            is_first_deal = turn == self.first_turn
            assert is_first_deal or any(offer.allows(*move) for offer in fair), (
                f"{move} was stored, where the screen offered {fair}"
            )
        waiting = self.offers[self.first_turn + len(stored)]
        return next((offer for offer in waiting if offer.is_certain), None)
