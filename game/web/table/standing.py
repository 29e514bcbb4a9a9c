"""The game around the cards: its score, the day's tally and the tools. A lesson has none of it."""

from datetime import date
from typing import NamedTuple

from game.engine.tally import Tally
from game.store import history, totals
from game.store.current_game import SavedGame
from game.store.snapshot import COMPUTER, VISITOR, Snapshot
from game.store.totals import DayTotals
from game.web.common.text import Text
from game.web.rules import variants


class Score(NamedTuple):
    you: int
    computer: int
    target: int
    level: str
    is_practice: bool
    rules_name: Text
    is_doubled: bool
    you_dealt: bool
    open_game: int | None
    """In Hollywood, which of the three games the points are those of."""
    today: DayTotals | None
    """In games of one hand, what each side won on this hand's day, which is today until it ends."""
    last_day: DayTotals | None
    """It is recalled until the new day has a result."""
    keeps_a_game_waiting: bool


class Aids(NamedTuple):
    hand_id: int
    fingerprint: str
    is_over: bool
    is_practice: bool
    can_undo: bool
    has_finished_hands: bool


def score_of(saved: SavedGame, today: date) -> Score:
    snapshot, game = saved.snapshot, saved.hand.game
    public, score = snapshot.position.public, snapshot.score
    day = saved.hand.ended_on or today
    day_totals = None if public.rules.target else totals.one_hand_games_on(saved.player, day)
    is_new_day = day_totals and game.number > 1 and not day_totals.has_results
    return Score(
        you=score[VISITOR],
        computer=score[COMPUTER],
        target=public.rules.target,
        level=snapshot.level,
        is_practice=snapshot.is_practice,
        rules_name=variants.name_of(public.rules),
        is_doubled=public.multiplier > 1,
        you_dealt=public.dealer is VISITOR,
        open_game=_open_game(saved) if public.rules.columns > 1 else None,
        today=day_totals,
        last_day=totals.one_hand_games_before(saved.player, day) if is_new_day else None,
        keeps_a_game_waiting=bool(game.keeps_a_game_waiting),
    )


def _open_game(saved: SavedGame) -> int:
    columns = Tally.of(history.results_before(saved.hand), saved.snapshot.rules).columns
    return 1 + sum(column.winner is not None for column in columns)


def aids_of(snapshot: Snapshot) -> Aids:
    return Aids(
        hand_id=snapshot.hand_id,
        fingerprint=snapshot.fingerprint,
        is_over=bool(snapshot.result),
        is_practice=snapshot.is_practice,
        can_undo=any(step.seat is VISITOR for step in snapshot.position.public.history),
        has_finished_hands=bool(snapshot.result) or snapshot.hand_number > 1,
    )
