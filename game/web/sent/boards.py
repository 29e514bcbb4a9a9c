"""A sent hand, move by move, with both sides' cards face up and no word from the coach."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from game.engine.cards import Card
from game.engine.melds import arrange, deadwood
from game.engine.moves import Action
from game.engine.notation.hand_code import PlayedHand
from game.engine.result import Showdown
from game.engine.state import State
from game.store.snapshot import COMPUTER
from game.web.common import move_names
from game.web.common.card_names import the_card
from game.web.common.showdown import Side, Term, side_of, sides, sum_of


@dataclass(frozen=True)
class Board:
    sentence: str
    sides: Sequence[Side]
    """The sender's, then the computer's."""
    top_discard: Card | None
    stock_count: int
    tags: dict[Card, str]
    terms: Sequence[Term] = ()


def board_after(hand: PlayedHand, number: int) -> Board:
    """The table after a move, counting from 1. The number past the last move gives the result."""
    state = hand.states()[min(number, len(hand.moves))]
    public, showdown = state.public, state.showdown()
    held: Sequence[Side] = [side_of(arrange(cards)) for cards in state.held]
    middle = (public.pile[-1] if public.pile else None), public.stock_count
    if number <= len(hand.moves) or not showdown:
        tag = "taken" if public.history[-1].action is Action.TAKE else "new"
        return Board(_told(state), held, *middle, {state.new_card: tag} if state.new_card else {})
    if not (settlement := showdown.settlement):
        return Board(_("Nobody knocked, so nobody scored."), held, *middle, {})
    # Translators: these two stand under a number in a sum, and say whose deadwood it is.
    held, names = sides(settlement), (_("sender's"), _("computer's"))
    if showdown.knocker is COMPUTER:
        held, names = held[::-1], names[::-1]
    return Board(_who_scored(showdown), held, *middle, {}, sum_of(settlement, *names))


def _told(state: State) -> str:
    step = state.public.history[-1]
    card, left = step.card or state.new_card, deadwood(state.held[step.seat])
    if step.seat is COMPUTER:
        is_draw = step.action is Action.DRAW
        return move_names.drew(COMPUTER, card) if card and is_draw else move_names.told(step, left)
    # Translators: the sender is the person who played a hand and then sent a link to it.
    match step.action:
        case Action.PASS:
            sentence = _("The sender passed.")
        case Action.DRAW:
            sentence = _("The sender drew %(card)s.")
        case Action.TAKE:
            sentence = _("The sender took %(card)s.")
        case Action.DISCARD:
            sentence = _("The sender discarded %(card)s.")
        case Action.KNOCK if not card:
            sentence = _("The sender went big gin.")
        case Action.KNOCK if not left:
            sentence = _("The sender discarded %(card)s and went gin.")
        case Action.KNOCK:
            sentence = _("The sender discarded %(card)s and knocked with %(deadwood)s.")
    return sentence % {"card": card and the_card(card), "deadwood": left}


def _who_scored(showdown: Showdown) -> str:
    points = {"points": showdown.result.points}
    if showdown.result.winner is COMPUTER:
        return _("The computer scored %(points)s.") % points
    return _("The sender scored %(points)s.") % points
