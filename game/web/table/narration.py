"""What happened at the table, in sentences."""

from itertools import dropwhile, takewhile

from django.utils.translation import gettext as _

from game.engine.cards import Card
from game.engine.moves import Action, Step
from game.engine.public import PublicState
from game.engine.result import Showdown
from game.engine.rules import DEAD_STOCK, MAX_TAKES
from game.engine.scoring import Outcome
from game.store.snapshot import COMPUTER, VISITOR
from game.web.common.cards import the_card
from game.web.common.text import describe_move


def last_computer_turn(public: PublicState) -> list[Step]:
    earlier = dropwhile(lambda step: step.seat is VISITOR, reversed(public.history))
    return list(takewhile(lambda step: step.seat is COMPUTER, earlier))[::-1]


def what_the_computer_did(public: PublicState) -> str:
    match last_computer_turn(public):
        case [Step(card=Card() as taken), Step(card=Card() as thrown)]:
            cards = {"taken": the_card(taken), "card": the_card(thrown)}
            return _("The computer took %(taken)s and discarded %(card)s.") % cards
        case [Step(), Step(card=Card() as thrown)]:
            sentence = _("The computer drew from the stock and discarded %(card)s.")
            return sentence % {"card": the_card(thrown)}
        case [step]:
            return describe_move(step)
    return _("The computer dealt.")


def how_it_ended(public: PublicState, showdown: Showdown) -> str:
    if not (settlement := showdown.settlement):
        return _why_dead(public)
    yours = showdown.knocker is VISITOR
    match settlement.outcome:
        case Outcome.GIN if settlement.is_big_gin:
            sentence = _("Big gin!") if yours else _("The computer went big gin.")
        case Outcome.GIN:
            sentence = _("Gin!") if yours else _("The computer went gin.")
        case Outcome.UNDERCUT if yours:
            sentence = _("You knocked with %(deadwood)s, but the computer undercut you.")
        case Outcome.UNDERCUT:
            sentence = _("The computer knocked with %(deadwood)s, but you undercut it.")
        case _ if yours:
            sentence = _("You knocked with %(deadwood)s.")
        case _:
            sentence = _("The computer knocked with %(deadwood)s.")
    ending = sentence % {"deadwood": settlement.knocker_deadwood}
    # After an eleven-card deal, the knock may be the only move.
    pick_up = public.history[-2:][0]
    if not yours and pick_up.action is Action.TAKE and pick_up.card:
        return " ".join(
            [ending, _("It had just taken %(card)s.") % {"card": the_card(pick_up.card)}]
        )
    return ending


def _why_dead(public: PublicState) -> str:
    if public.stock_count <= DEAD_STOCK:
        cause = _("Only two cards were left in the stock, and nobody knocked.")
    else:
        cause = _("The pile was taken from %(takes)s times, and nobody knocked.")
    return " ".join(
        [cause % {"takes": MAX_TAKES}, _("Nobody scores, and the hand is dealt again.")]
    )
