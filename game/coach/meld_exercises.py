"""Exercises in melds and lay-offs, which the learner answers by selecting some of their cards."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from game.engine.cards import RANKS, Card, Cards
from game.engine.melds import arrange, deadwood
from game.engine.scoring import Settlement, settle


class Task(Enum):
    FIND_SET = auto()
    FIND_RUN = auto()
    FIND_DEADWOOD = auto()
    PLACE_SHARED_CARD = auto()
    FIND_LEAST_DEADWOOD = auto()
    LAY_OFF = auto()
    LAY_OFF_CHAIN = auto()
    UNDERCUT = auto()


class Fault(Enum):
    """Why the selected cards are not the answer to an exercise."""

    TOO_FEW = auto()
    ACE_IS_LOW = auto()
    MIXED_SUITS = auto()
    NOT_A_MELD = auto()
    MELDED = auto()
    LEFT_OVER = auto()
    NOT_CHEAPEST = auto()
    DOES_NOT_FIT = auto()
    ANOTHER_FITS = auto()


class WrongAnswer(NamedTuple):
    fault: Fault
    card: Card | None = None


@dataclass(frozen=True)
class MeldExercise:
    task: Task
    held: Cards
    knocker: Cards | None = None
    """The cards of the opponent who has knocked, if the exercise is about lay-offs."""

    @property
    def settlement(self) -> Settlement | None:
        return settle(self.knocker, self.held) if self.knocker else None

    @property
    def answer(self) -> Cards:
        if settlement := self.settlement:
            return Cards.of(settlement.layoffs)
        unmelded = arrange(self.held).loose
        return self.held - unmelded if self.task in (Task.FIND_SET, Task.FIND_RUN) else unmelded

    def error_in(self, selected: Cards) -> WrongAnswer | None:
        """Return what is wrong with selecting these cards, or None if they are a right answer."""
        answer = self.answer
        if selected == answer:
            return None
        if self.task in (Task.FIND_SET, Task.FIND_RUN):
            return WrongAnswer(_why_not_a_meld(selected))
        if self.knocker:
            if extra := selected - answer:
                return WrongAnswer(Fault.DOES_NOT_FIT, min(extra))
            return WrongAnswer(Fault.ANOTHER_FITS)
        # The learner was asked for the deadwood, so the cards that they left must all be melded.
        unselected = self.held - selected
        if left_over := arrange(unselected).loose:
            return WrongAnswer(Fault.LEFT_OVER, min(left_over))
        if selected.points == answer.points:
            return None  # Several arrangements may tie for the least deadwood.
        for card in selected:
            if not deadwood(unselected | card):
                return WrongAnswer(Fault.MELDED, card)
        return WrongAnswer(Fault.NOT_CHEAPEST)


def _why_not_a_meld(cards: Cards) -> Fault:
    if len(cards) < 3:
        return Fault.TOO_FEW
    ranks = {card.rank for card in cards}
    if {RANKS.index("A"), RANKS.index("K")} <= ranks and len({card.suit for card in cards}) == 1:
        return Fault.ACE_IS_LOW
    are_consecutive = max(ranks) - min(ranks) + 1 == len(ranks) == len(cards)
    return Fault.MIXED_SUITS if are_consecutive else Fault.NOT_A_MELD
