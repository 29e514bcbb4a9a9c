"""What the table shows once a hand is over: both hands face up, the score, and who won and how."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from game.engine.melds import arrange, deadwood
from game.engine.moves import Action, Seat
from game.engine.position import Position
from game.engine.public import PublicState
from game.engine.result import Result, Showdown
from game.engine.rules import DEAD_STOCK, MAX_TAKES
from game.engine.scoring import Outcome
from game.store.snapshot import COMPUTER, VISITOR
from game.web.common.cards import the_card
from game.web.common.hands import FaceUpHand, ScoreTerm, face_up_hand, score_terms, settled_hands

_SEAT_NAMES = {VISITOR: "you", COMPUTER: "computer", None: ""}


class FinishedHand(NamedTuple):
    """What table/result.html shows. Fields that name a side hold "you", "computer" or ""."""

    position: Position
    result: Result
    phase: str
    you: FaceUpHand
    computer: FaceUpHand
    deadwood: int
    """The visitor's deadwood before any lay-offs."""
    terms: list[ScoreTerm]
    dealer: str
    knocker: str
    winner: str
    headline: str
    headline_winner: str
    """The game's winner if the game has reached its target score, or else the hand's winner."""
    sentence: str
    shows_ribbon: bool
    """Whether a ribbon names the hand's outcome: only if the hand's winner is the headline's."""
    is_celebrated: bool


def finished_hand(
    position: Position,
    showdown: Showdown,
    result: Result,
    is_game_over: bool,
    winner_at_target: Seat | None = None,
    is_practice: bool = False,
    by_suit: bool = False,
) -> FinishedHand:
    """Work out what the table shows. `winner_at_target` is set if a game to a target has ended."""
    you, computer, terms = showdown_hands(showdown, by_suit)
    has_reached_target = winner_at_target is not None
    winner = winner_at_target if has_reached_target else result.winner
    return FinishedHand(
        position=position,
        result=result,
        phase="game-over" if is_game_over else "hand-over",
        you=you,
        computer=computer,
        deadwood=deadwood(position.held),
        terms=terms,
        dealer=_SEAT_NAMES[position.public.dealer],
        knocker=_SEAT_NAMES[showdown.knocker],
        winner=_SEAT_NAMES[result.winner],
        headline=_headline(winner, has_reached_target, is_practice),
        headline_winner=_SEAT_NAMES[winner],
        sentence=how_it_ended(position.public, showdown),
        shows_ribbon=winner is not None and winner is result.winner,
        is_celebrated=winner is VISITOR and (has_reached_target or result.outcome is Outcome.GIN),
    )


def showdown_hands(
    showdown: Showdown, by_suit: bool = False
) -> tuple[FaceUpHand, FaceUpHand, list[ScoreTerm]]:
    """Return the visitor's hand, the computer's hand, and the sum that scores them."""
    settlement, knocker = showdown.settlement, showdown.knocker
    if not settlement or knocker is None:
        you, computer = (face_up_hand(arrange(hand), by_suit) for hand in showdown.held)
        return you, computer, []
    by_seat = dict(zip((knocker, knocker.other), settled_hands(settlement, by_suit), strict=True))
    # Translators: these two stand under a number in a sum, and say whose deadwood it is.
    captions = {VISITOR: _("yours"), COMPUTER: _("computer's")}
    terms = score_terms(settlement, captions[knocker], captions[knocker.other])
    return by_seat[VISITOR], by_seat[COMPUTER], terms


def _headline(winner: Seat | None, has_reached_target: bool, is_practice: bool) -> str:
    if winner is None:
        return _("A dead hand")
    is_yours = winner is VISITOR
    if has_reached_target:
        return _("You win the game") if is_yours else _("Computer wins the game")
    if is_practice:
        return _("You win in practice") if is_yours else _("Computer wins in practice")
    return _("You win the hand") if is_yours else _("Computer wins the hand")


def how_it_ended(public: PublicState, showdown: Showdown) -> str:
    """Return a sentence or two that say who knocked and with what, or why the hand is dead."""
    if not (settlement := showdown.settlement):
        return _why_dead(public)
    is_yours = showdown.knocker is VISITOR
    match settlement.outcome:
        case Outcome.GIN if settlement.is_big_gin:
            sentence = _("Big gin!") if is_yours else _("The computer went big gin.")
        case Outcome.GIN:
            sentence = _("Gin!") if is_yours else _("The computer went gin.")
        case Outcome.UNDERCUT if is_yours:
            sentence = _("You knocked with %(deadwood)s, but the computer undercut you.")
        case Outcome.UNDERCUT:
            sentence = _("The computer knocked with %(deadwood)s, but you undercut it.")
        case _ if is_yours:
            sentence = _("You knocked with %(deadwood)s.")
        case _:
            sentence = _("The computer knocked with %(deadwood)s.")
    ending = sentence % {"deadwood": settlement.knocker_deadwood}
    # This is the draw before the knock, or the knock itself if that opened an eleven-card deal.
    step = public.history[-2:][0]
    if not is_yours and step.action is Action.TAKE and step.card:
        ending += " " + _("It had just taken %(card)s.") % {"card": the_card(step.card)}
    return ending


def _why_dead(public: PublicState) -> str:
    if public.stock_count <= DEAD_STOCK:
        cause = _("Only two cards were left in the stock, and nobody knocked.")
    else:
        cause = _("The pile was taken from %(takes)s times, and nobody knocked.")
    return cause % {"takes": MAX_TAKES} + " " + _("Nobody scores, and the hand is dealt again.")
