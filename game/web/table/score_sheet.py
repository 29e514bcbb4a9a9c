"""The score sheet: one line a hand, then any bonuses that close the game.

A row has a pair of numbers for each game that is being scored, and Hollywood scores three.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.engine.moves import Seat
from game.engine.rules import Rules
from game.engine.scoring import Outcome
from game.engine.tally import Bonuses, Column, Tally, closing_bonuses
from game.store.snapshot import ScoredHand

Pair = tuple[int, int]


class Line(NamedTuple):
    hand_id: int
    number: int
    outcome: Outcome
    pairs: list[Pair]


class Total(NamedTuple):
    name: str
    pairs: list[Pair]


@dataclass(frozen=True)
class Sheet:
    lines: list[Line]
    totals: list[Total]
    """The last is the one that counts."""
    winners: list[Seat | None]

    @property
    def has_bonuses(self) -> bool:
        return len(self.totals) > 1

    @property
    def final(self) -> Pair:
        """Each side's total, over all the games on the sheet."""
        south, north = map(sum, zip(*self.totals[-1].pairs, strict=True))
        return south, north

    def shows(self, line: Line, column: int) -> bool:
        """A hand that scored nothing is listed in the first game only."""
        return any(line.pairs[column]) or not (column or any(map(any, line.pairs)))

    def totals_of(self, column: int) -> list[Total]:
        """The rows under one game. A game that is still open has only its total."""
        if self.winners[column] is None:
            return self.totals[-1:]
        return [total for total in self.totals if any(total.pairs[column])]

    @property
    def games_won(self) -> Pair:
        return self.winners.count(Seat.SOUTH), self.winners.count(Seat.NORTH)


def sheet_for(hands: Sequence[ScoredHand], rules: Rules) -> Sheet:
    """`hands` may be only the latest ones, unless the game is over or is Hollywood."""
    tally, lines = Tally.of([], rules, start=hands[0].score_before if hands else (0, 0)), []
    for hand in hands:
        places, points = tally.entered_in(hand.result), hand.result.added_to((0, 0))
        pairs = [points if place in places else (0, 0) for place in range(rules.columns)]
        lines.append(Line(hand.hand_id, hand.number, hand.result.outcome, pairs))
        tally = tally.after(hand.result)
    return Sheet(lines, _totals(tally), [column.winner for column in tally.columns])


def sheet_of_a_day(hands: Sequence[ScoredHand]) -> Sheet:
    """Single hands, numbered through the day. Each is its own game, so the sheet has no winner."""
    lines = [
        Line(hand.hand_id, number, hand.result.outcome, [hand.result.added_to((0, 0))])
        for number, hand in enumerate(hands, start=1)
    ]
    south, north = (sum(line.pairs[0][seat] for line in lines) for seat in Seat)
    return Sheet(lines, [Total(_("Points"), [(south, north)])], [None])


def _totals(tally: Tally) -> list[Total]:
    points = Total(_("Points"), [column.score for column in tally.columns])
    both = [_bonuses(column, tally.rules) for column in tally.columns]
    for_hands = _("Hands won, %(bonus)s each") % {"bonus": tally.rules.hand_bonus}
    bonuses = [
        Total(for_hands, [(south.for_hands, north.for_hands) for south, north in both]),
        Total(_("Game bonus"), [(south.for_game, north.for_game) for south, north in both]),
        Total(_("Shutout"), [(south.for_shutout, north.for_shutout) for south, north in both]),
    ]
    sums = [
        (score[0] + south.total, score[1] + north.total)
        for score, (south, north) in zip(points.pairs, both, strict=True)
    ]
    earned = [bonus for bonus in bonuses if any(map(any, bonus.pairs))]
    return [*([points, *earned] if earned else []), Total(_("Total"), sums)]


def _bonuses(column: Column, rules: Rules) -> list[Bonuses]:
    if column.winner is None:
        return [Bonuses(0, 0, 0)] * len(Seat)
    return [closing_bonuses(column.results, rules, seat) for seat in Seat]
