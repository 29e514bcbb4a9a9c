"""A game's score sheet: one line for each hand, then any end-of-game bonuses and the total.

Each line has a score for each game on the sheet. That is one game, or three in Hollywood.
"""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.engine.moves import Seat
from game.engine.rules import Rules
from game.engine.scoring import Outcome
from game.engine.tally import Bonuses, Column, Tally, closing_bonuses
from game.store.snapshot import ScoredHand

# The two players' points, indexed by `Seat`.
Score = tuple[int, int]


class HandLine(NamedTuple):
    hand_id: int
    number: int
    outcome: Outcome
    scores: list[Score]


class TotalLine(NamedTuple):
    name: str
    scores: list[Score]


class ScoreSheet(NamedTuple):
    lines: list[HandLine]
    totals: list[TotalLine]
    """The points from the hands, each bonus, and their sum. Without bonuses, only the sum."""
    winners: list[Seat | None]
    """The winner of each game on the sheet, or None for a game that is unfinished."""

    @property
    def is_hollywood(self) -> bool:
        return len(self.winners) > 1

    @property
    def has_bonuses(self) -> bool:
        return len(self.totals) > 1

    @property
    def games_won(self) -> Score:
        return self.winners.count(Seat.SOUTH), self.winners.count(Seat.NORTH)

    @property
    def deciding_score(self) -> Score:
        """The score that decides the winner: games won in Hollywood, else points before bonuses."""
        return self.games_won if self.is_hollywood else self.totals[0].scores[0]

    @property
    def grand_total(self) -> Score:
        """Each player's points with bonuses, summed over all the games on the sheet."""
        return _sum_of(self.totals[-1].scores)

    def lines_of(self, game: int) -> list[HandLine]:
        """Return the hands that scored in game 0, 1 or 2. Game 0 also has those with no points."""
        return [
            line
            for line in self.lines
            if any(line.scores[game]) or (game == 0 and not _has_points(line))
        ]

    def totals_of(self, game: int) -> list[TotalLine]:
        """Return the lines to show under one game's hands. An unfinished game has only its sum."""
        if self.winners[game] is None:
            return self.totals[-1:]
        return [total for total in self.totals if any(total.scores[game])]


def sheet_for(hands: Sequence[ScoredHand], rules: Rules) -> ScoreSheet:
    """Return a game's sheet. `hands` must be complete for a finished game or for Hollywood."""
    tally = Tally.of([], rules, start=hands[0].score_before if hands else (0, 0))
    lines = []
    for hand in hands:
        games, points = tally.entered_in(hand.result), hand.result.added_to((0, 0))
        scores = [points if game in games else (0, 0) for game in range(rules.columns)]
        lines.append(HandLine(hand.hand_id, hand.number, hand.result.outcome, scores))
        tally = tally.after(hand.result)
    return ScoreSheet(lines, _totals(tally), [column.winner for column in tally.columns])


def sheet_for_day(hands: Sequence[ScoredHand]) -> ScoreSheet:
    """Return a sheet that lists one day's one-hand games as if they were one unfinished game."""
    lines = [
        HandLine(hand.hand_id, number, hand.result.outcome, [hand.result.added_to((0, 0))])
        for number, hand in enumerate(hands, start=1)
    ]
    total = TotalLine(_("Points"), [_sum_of([line.scores[0] for line in lines])])
    return ScoreSheet(lines, [total], [None])


def _totals(tally: Tally) -> list[TotalLine]:
    points = TotalLine(_("Points"), [column.score for column in tally.columns])
    games = [_bonuses_by_seat(column, tally.rules) for column in tally.columns]
    for_hands = _("Hands won, %(bonus)s each") % {"bonus": tally.rules.hand_bonus}
    bonuses = [
        TotalLine(for_hands, [(south.for_hands, north.for_hands) for south, north in games]),
        TotalLine(_("Game bonus"), [(south.for_game, north.for_game) for south, north in games]),
        TotalLine(_("Shutout"), [(south.for_shutout, north.for_shutout) for south, north in games]),
    ]
    sums = [
        (score[0] + south.total, score[1] + north.total)
        for score, (south, north) in zip(points.scores, games, strict=True)
    ]
    total = TotalLine(_("Total"), sums)
    earned = [bonus for bonus in bonuses if _has_points(bonus)]
    return [points, *earned, total] if earned else [total]


def _bonuses_by_seat(column: Column, rules: Rules) -> list[Bonuses]:
    if column.winner is None:
        return [Bonuses(0, 0, 0)] * len(Seat)
    return [closing_bonuses(column.results, rules, seat) for seat in Seat]


def _has_points(line: HandLine | TotalLine) -> bool:
    return any(map(any, line.scores))


def _sum_of(scores: list[Score]) -> Score:
    return sum(south for south, north in scores), sum(north for south, north in scores)
