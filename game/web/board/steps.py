"""One step of a finished hand. Step N shows the cards as move N is about to be made."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.coach.advice import Advice
from game.coach.course import Course, Swing, course_of
from game.coach.verdicts import HandAnalysis, Verdict, level_faced, verdict_on
from game.engine.cards import Card
from game.engine.moves import Action, Move, Seat, Step
from game.engine.notation.sketch import sketch_of
from game.engine.position import Position, legal_moves
from game.engine.public import PublicState
from game.store.snapshot import COMPUTER, VISITOR
from game.web.advice.combinations import in_combinations
from game.web.advice.hints import Hint, cost_in_words, tell
from game.web.board.address import fields_to_change
from game.web.board.graph import Graph, graph_of
from game.web.board.ranked import RankedMoves
from game.web.board.reading import Grid, grid_of
from game.web.board.watched import WatchedHand
from game.web.common.hands import FaceUpHand, ScoreTerm, score_terms
from game.web.table.result import showdown_hands


class Entry(NamedTuple):
    """A move in the list."""

    number: int
    action: Action
    card: Card | None
    sentence: str
    swing: Swing | None


@dataclass(frozen=True)
class Moment:
    """`board/hand.html` draws it. Step 0 is the deal, and the last step is the result."""

    hand: WatchedHand
    number: int
    query: Mapping[str, str]
    analysis: HandAnalysis
    """Of the player's own hand, it has every verdict. Of a sent deal, it may have any or none."""

    @cached_property
    def shows_truth(self) -> bool:
        """The player's own hand opens as they saw it, and a sent one face up."""
        return self.query.get("truth", "1" if self.hand.is_sent else "0") == "1"

    @property
    def is_result(self) -> bool:
        return self.number > len(self.hand.steps)

    @property
    def step(self) -> Step | None:
        return self.hand.steps[self.number - 1] if self.number and not self.is_result else None

    @property
    def both(self) -> tuple[Position, Position]:
        return self.hand.positions[max(0, self.number - 1)]

    @property
    def public(self) -> PublicState:
        return self.both[VISITOR].public

    def address(self, number: int, shows_truth: bool | None = None) -> str:
        shows_truth = self.shows_truth if shows_truth is None else shows_truth
        query = "" if shows_truth == self.hand.is_sent else f"?truth={shows_truth:d}"
        return f"{self._start}/{number}{query}" if number else self._start + query

    @property
    def sentence(self) -> str:
        return self.hand.sentence(self.number, self.shows_truth) if self.step else self.hand.ending

    @property
    def score(self) -> tuple[int, int]:
        return self.hand.result.added_to(self.public.score) if self.is_result else self.public.score

    @cached_property
    def sides(self) -> tuple[FaceUpHand, FaceUpHand | None]:
        """The computer's is None while it is face down."""
        if self.is_result:
            return showdown_hands(self.hand.showdown)[:2]
        own, other = (position.held for position in self.both)
        return in_combinations(own), in_combinations(other) if self.shows_truth else None

    @property
    def terms(self) -> list[ScoreTerm]:
        showdown = self.hand.showdown
        if not (self.is_result and showdown.settlement and showdown.knocker is not None):
            return []
        # Translators: these stand under a number in a sum, and say whose deadwood it is.
        owners = _("sender's") if self.hand.is_sent else _("yours"), _("computer's")
        return score_terms(
            showdown.settlement, owners[showdown.knocker], owners[showdown.knocker.other]
        )

    @cached_property
    def tags(self) -> dict[Card, str]:
        if not (step := self.step):
            return {}
        is_corrected = self.ranked and self.is_mistake
        marked = (
            (self.both[step.seat].new_card, "taken" if self.public.just_taken else "new"),
            (self.verdict.best.card if is_corrected else None, "better"),
            (step.card, "taken" if step.action is Action.TAKE else "thrown"),
        )
        return {card: tag for card, tag in marked if card}

    @cached_property
    def moves(self) -> list[Move]:
        """What could be played now. The computer's moves would give its cards away."""
        if not self.step or (self.step.seat is COMPUTER and not self.shows_truth):
            return []
        return legal_moves(self.both[self.step.seat])

    @property
    def is_judged(self) -> bool:
        if not (step := self.step) or (self.hand.is_sent and step.seat is VISITOR):
            return False
        return len(legal_moves(self.both[step.seat])) > 1

    @property
    def swing(self) -> Swing | None:
        return self._swings.get(self.number)

    @property
    def is_mistake(self) -> bool:
        return self.swing in (Swing.MISTAKE, Swing.THEIR_MISTAKE)

    @property
    def next_mistake(self) -> int | None:
        """The step of the player's next one. The review's first page lists the worst instead."""
        later = (number for number in self.analysis.own_mistakes if number > self.number)
        return min(later, default=None) if self.number else None

    @cached_property
    def verdict(self) -> Verdict:
        assert self.step
        return self.analysis.verdicts.get(self.number) or verdict_on(self._advice, self.step.move)

    @property
    def cost(self) -> str:
        return cost_in_words(self.both[self.verdict.seat], self.verdict)

    @cached_property
    def ranked(self) -> RankedMoves | None:
        if not (self.step and self.moves and self.is_judged):
            return None
        return RankedMoves(self._advice, self.query, self.step.move)

    @property
    def reason(self) -> Hint:
        """For the coach's move against this one, whichever two the visitor has put side by side."""
        if self.ranked and not self.ranked.asked:
            return self.ranked.hint
        return tell(self._advice.against(self.verdict.move))

    @property
    def graph(self) -> Graph | None:
        """A sent deal has none, because each fall would be a verdict on the sender."""
        return None if self.hand.is_sent else graph_of(self.course, self.number)

    @property
    def turns(self) -> list[tuple[Seat, list[Entry]]]:
        hand, truth = self.hand, self.shows_truth
        return [
            (
                seat,
                [
                    Entry(
                        n,
                        step.action,
                        hand.card_in(n, truth),
                        hand.sentence(n, truth),
                        self._swings.get(n),
                    )
                    for n, step in steps
                ],
            )
            for seat, steps in groupby(enumerate(hand.steps, start=1), lambda each: each[1].seat)
        ]

    def grid(self, seat: int) -> Grid:
        """What one seat could know of the other's hand."""
        position = self.both[seat]
        level = level_faced(position.seat, self.hand.level)
        is_known = self.shows_truth or position.seat is COMPUTER
        return grid_of([position], level, self.both[position.seat.other].held if is_known else None)

    @property
    def what_if(self) -> dict[str, object]:
        """The fields that open the visitor's position for changing, if it is theirs to move."""
        if not (self.hand.level and self.is_judged and self.public.to_move is VISITOR):
            return {}
        return fields_to_change(sketch_of(self.both[VISITOR]), self.hand.level)

    @cached_property
    def course(self) -> Course:
        return course_of(
            self.hand.positions, self.hand.result, self.hand.level, self.analysis.verdicts
        )

    @cached_property
    def _swings(self) -> dict[int, Swing]:
        if not self.hand.is_sent:
            return self.course.swings
        verdicts = self.analysis.verdicts or ({self.number: self.verdict} if self.is_judged else {})
        return {n: Swing.THEIR_MISTAKE for n, verdict in verdicts.items() if verdict.is_mistake}

    @cached_property
    def _advice(self) -> Advice:
        seat = self.public.to_move
        return Advice(self.both[seat], level_faced(seat, self.hand.level))

    @cached_property
    def _start(self) -> str:
        return self.hand.address
