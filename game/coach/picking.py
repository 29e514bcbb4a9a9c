"""Exercises in melds and lay-offs, answered by lifting cards. The engine judges them."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from game.engine.cards import Card, Cards
from game.engine.melds import arrange, deadwood
from game.engine.scoring import Settlement, settle

_ACE, _KING, _SMALLEST_MELD = 0, 12, 3


class Ask(Enum):
    SET = auto()
    RUN = auto()
    DEADWOOD = auto()
    SHARED_CARD = auto()
    CHEAPEST = auto()
    LAY_OFF = auto()
    CHAIN = auto()
    UNDERCUT = auto()


class Fault(Enum):
    TOO_FEW = auto()
    ACE_IS_LOW = auto()
    MIXED_SUITS = auto()
    NOT_A_MELD = auto()
    MELDED = auto()
    LEFT_OVER = auto()
    NOT_CHEAPEST = auto()
    DOES_NOT_FIT = auto()
    ANOTHER_FITS = auto()


class Slip(NamedTuple):
    fault: Fault
    card: Card | None = None


@dataclass(frozen=True)
class Picking:
    ask: Ask
    held: Cards
    knocker: Cards | None = None
    """The hand that has knocked, in an exercise about lay-offs."""

    @property
    def settlement(self) -> Settlement | None:
        return settle(self.knocker, self.held) if self.knocker else None

    @property
    def answer(self) -> Cards:
        if settlement := self.settlement:
            return Cards.of(settlement.layoffs)
        loose = arrange(self.held).loose
        return self.held - loose if self._asks_for_a_meld else loose

    def slip_in(self, lifted: Cards) -> Slip | None:
        """What is wrong with lifting these of the cards held, or None if they are the answer."""
        wrong, missed = lifted - self.answer, self.answer - lifted
        if not wrong and not missed:
            return None
        if self._asks_for_a_meld:
            return Slip(_why_no_meld(lifted))
        if self.knocker:
            return Slip(Fault.DOES_NOT_FIT, min(wrong)) if wrong else Slip(Fault.ANOTHER_FITS)
        return self._slip_in_deadwood(lifted)

    def _slip_in_deadwood(self, lifted: Cards) -> Slip | None:
        """Any of the cheapest arrangements will do."""
        rest = self.held - lifted
        if left_over := arrange(rest).loose:
            return Slip(Fault.LEFT_OVER, min(left_over))
        if lifted.points == self.answer.points:
            return None
        fits = (card for card in lifted if not deadwood(rest | card))
        return next((Slip(Fault.MELDED, card) for card in fits), Slip(Fault.NOT_CHEAPEST))

    @property
    def _asks_for_a_meld(self) -> bool:
        return self.ask in (Ask.SET, Ask.RUN)


def _why_no_meld(cards: Cards) -> Fault:
    ranks = {card.rank for card in cards}
    if len(cards) < _SMALLEST_MELD:
        return Fault.TOO_FEW
    if {_ACE, _KING} <= ranks and len({card.suit for card in cards}) == 1:
        return Fault.ACE_IS_LOW
    is_in_a_row = max(ranks) - min(ranks) + 1 == len(ranks) == len(cards)
    return Fault.MIXED_SUITS if is_in_a_row else Fault.NOT_A_MELD
