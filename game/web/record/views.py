"""The pages that show a player's list of games, their totals, and one game's score sheet."""

import re
from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.engine.scoring import Outcome
from game.models import Game
from game.opponent.levels import LEVELS
from game.store import history, learning, totals
from game.store.snapshot import COMPUTER, VISITOR, PastGame
from game.web.common import visitor
from game.web.rules import house_rules, variants
from game.web.table.score_sheet import Score, sheet_for

_GAMES_PER_PAGE = 20
_DAYS_SHOWN = 7


class GameSummary:
    """A game with its score sheet, its result in words, and the score to list beside that."""

    def __init__(self, game: PastGame) -> None:
        self.game = game
        self.rules_name = variants.name_of(game.rules)
        self.sheet = sheet = sheet_for(game.hands, game.rules)
        self.score: Score | None = None
        # A replayed deal is over after one hand, even if neither side has reached the target.
        if game.winner is not None and None in sheet.winners:
            self.result = _("Hand won") if game.winner is VISITOR else _("Hand lost")
            return
        self.result = {VISITOR: _("Won"), COMPUTER: _("Lost"), None: _("Unfinished")}[game.winner]
        if game.hands:
            self.score = sheet.games_won if sheet.is_hollywood else sheet.grand_total


class WinRate(NamedTuple):
    won: int
    played: int

    @property
    def percent(self) -> int:
        return round(100 * self.won / self.played)


class LevelTotals:
    """A player's results against one level of the computer. A dead hand is not a loss."""

    def __init__(self, endings: Sequence[totals.EndingCount]) -> None:
        games_by_winner = Counter[int | None]()
        hands_by_winner = Counter[int | None]()
        wins_by_outcome = Counter[str]()
        for ending in endings:
            games_by_winner[ending.game_winner] += ending.hands
            hands_by_winner[ending.winner] += ending.hands
            if ending.winner == VISITOR:
                wins_by_outcome[ending.outcome] += ending.hands
        self.games = _win_rate(games_by_winner)
        self.hands = _win_rate(hands_by_winner)
        self.dead_hands = hands_by_winner[None]
        self.gins = wins_by_outcome[Outcome.GIN]
        self.undercuts = wins_by_outcome[Outcome.UNDERCUT]


def _win_rate(wins: Counter[int | None]) -> WinRate:
    return WinRate(wins[VISITOR], wins[VISITOR] + wins[COMPUTER])


@require_safe
def record(request: HttpRequest) -> HttpResponse:
    if not (player := visitor.player(request)):
        notice = visitor.LOST_RECORD_NOTICE if visitor.has_lost_record(request) else ""
        return render(request, "record/record.html", {"has_record": False, "notice": notice})
    page, rows = _page_of_games(history.listed_games(player), request.GET.get("page", ""))
    games = history.past_games(rows[:_GAMES_PER_PAGE])
    current_game_id = player.hand and player.hand.game_id
    # After a recovery code is entered, `joined` is the id of the game that this browser was on.
    joined = request.GET.get("joined")
    paused_ids = [game.id for game in games if game.winner is None and game.id != current_game_id]
    endings = totals.ending_counts(player)
    totals_by_level = {
        level: LevelTotals(against_level)
        for level in LEVELS
        if (against_level := [ending for ending in endings if ending.level == level])
    }
    context = {
        "has_record": True,
        "has_just_joined": joined is not None,
        "interrupted_game_id": next((pk for pk in paused_ids if str(pk) == joined), None),
        "lessons": len(learning.finished_lessons(player)),
        "bests": totals.personal_bests(player),
        "days": totals.latest_days(player, _DAYS_SHOWN),
        "totals_by_level": totals_by_level,
        "games_won": sum(level.games.won for level in totals_by_level.values()),
        "summaries": [GameSummary(game) for game in games],
        "current_game_id": current_game_id,
        "newer_page": page - 1 if page > 1 else None,
        "older_page": page + 1 if len(rows) > _GAMES_PER_PAGE else None,
    }
    return render(request, "record/record.html", context)


@require_safe
def game(request: HttpRequest, game_id: int) -> HttpResponse:
    for past_game in history.past_games(visitor.player_or_404(request).games.filter(pk=game_id)):
        context = {
            "summary": GameSummary(past_game),
            "departures": house_rules.departures(past_game.rules),
            "can_carry_on": past_game.winner is None,
            "has_game_review": len(past_game.hands) > 1,
        }
        return render(request, "record/game.html", context)
    raise Http404


def _page_of_games(games: QuerySet[Game], page_field: str) -> tuple[int, list[Game]]:
    """Return a page's number and its games, followed by one more game if there is a next page.

    Unlike Django's paginator, this counts all the games only if the page is past the last one.
    """
    page = int(page_field) if re.fullmatch("[1-9][0-9]{0,8}", page_field) else 1
    rows = list(games[(page - 1) * _GAMES_PER_PAGE :][: _GAMES_PER_PAGE + 1])
    if page > 1 and not rows:
        return _page_of_games(games, str(ceil(games.count() / _GAMES_PER_PAGE)))
    return page, rows
