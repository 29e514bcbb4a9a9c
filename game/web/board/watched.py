"""A finished hand as the board is given it, and its moves in words."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from game.coach.verdicts import BothSeats
from game.engine.cards import Card
from game.engine.melds import deadwood
from game.engine.moves import Action, Step
from game.engine.result import Result, Showdown
from game.store.snapshot import COMPUTER, VISITOR, RevealedHand
from game.web.common.cards import the_card
from game.web.common.text import describe_draw, describe_move
from game.web.table.result import how_it_ended


@dataclass(frozen=True)
class WatchedHand:
    positions: BothSeats
    showdown: Showdown
    result: Result
    level: str | None
    """It is None in a sent deal, whose link holds no level."""
    route: str
    key: int | str
    """The route and its first argument give the address of each step."""

    @property
    def is_sent(self) -> bool:
        return self.level is None

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.positions[-1][VISITOR].public.history

    @property
    def address(self) -> str:
        return reverse(self.route, args=[self.key])

    def card_in(self, number: int, shows_truth: bool = True) -> Card | None:
        """The card that a move took, drew or threw. Moves count from 1."""
        step = self.steps[number - 1]
        may_see = shows_truth or step.seat is VISITOR
        return step.card or (self.positions[number][step.seat].new_card if may_see else None)

    def sentence(self, number: int, shows_truth: bool = True) -> str:
        step, card = self.steps[number - 1], self.card_in(number, shows_truth)
        left = (
            deadwood(self.positions[number][step.seat].held) if step.action is Action.KNOCK else 0
        )
        if self.is_sent and step.seat is VISITOR:
            return _of_the_sender(step.action, card, left)
        if step.action is Action.DRAW and card:
            return describe_draw(step.seat, card)
        return describe_move(step, left)

    @property
    def ending(self) -> str:
        winner, points = self.result.winner, {"points": self.result.points}
        if winner is None:
            scored = _("Nobody knocked, so nobody scored.") if self.is_sent else ""
        elif winner is COMPUTER:
            scored = _("The computer scored %(points)s.") % points
        elif self.is_sent:
            scored = _("The sender scored %(points)s.") % points
        else:
            scored = _("You scored %(points)s.") % points
        if self.is_sent:
            return scored
        return f"{how_it_ended(self.positions[-1][VISITOR].public, self.showdown)} {scored}".strip()


def watched(own: RevealedHand) -> WatchedHand:
    return WatchedHand(own.positions, own.showdown, own.result, own.level, "review", own.hand_id)


def _of_the_sender(action: Action, card: Card | None, left: int) -> str:
    # Translators: the sender is the person who played a hand and then sent a link to it.
    match action:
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
