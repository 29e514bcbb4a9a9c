"""One move, in a sentence."""

from django.utils.translation import gettext as _

from game.engine.cards import Card
from game.engine.moves import Action, Seat, Step
from game.store.snapshot import VISITOR
from game.web.common.card_names import the_card


def told(step: Step, deadwood: int = 0) -> str:
    """One move, as both sides saw it. `deadwood` is what a knock left."""
    yours = step.seat is VISITOR
    match step.action:
        case Action.PASS:
            sentence = _("You passed.") if yours else _("The computer passed.")
        case Action.DRAW if yours:
            sentence = _("You drew from the stock.")
        case Action.DRAW:
            sentence = _("The computer drew from the stock.")
        case Action.TAKE:
            sentence = _("You took %(card)s.") if yours else _("The computer took %(card)s.")
        case Action.DISCARD if yours:
            sentence = _("You discarded %(card)s.")
        case Action.DISCARD:
            sentence = _("The computer discarded %(card)s.")
        case Action.KNOCK:
            sentence = _knock(yours, step.card, deadwood)
    return sentence % {"card": step.card and the_card(step.card), "deadwood": deadwood}


def drew(seat: Seat, card: Card) -> str:
    sentence = _("You drew %(card)s.") if seat is VISITOR else _("The computer drew %(card)s.")
    return sentence % {"card": the_card(card)}


def _knock(yours: bool, card: Card | None, deadwood: int) -> str:
    if not card:
        return _("You went big gin.") if yours else _("The computer went big gin.")
    if yours and deadwood:
        return _("You discarded %(card)s and knocked with %(deadwood)s.")
    if yours:
        return _("You discarded %(card)s and went gin.")
    if deadwood:
        return _("The computer discarded %(card)s and knocked with %(deadwood)s.")
    return _("The computer discarded %(card)s and went gin.")
