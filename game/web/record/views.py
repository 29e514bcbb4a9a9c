"""A visitor's figures and their list of games."""

import re
from math import ceil
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.models import Game
from game.store import history, learning, totals
from game.web.common import visitor
from game.web.record.figures import figures_of, listed
from game.web.rules import house_rules

_GAMES_A_PAGE = 20
_DAYS_SHOWN = 7


class _Page(NamedTuple):
    games: list[Game]
    number: int
    has_next: bool


@require_safe
def record(request: HttpRequest) -> HttpResponse:
    if not (player := visitor.player(request)):
        notice = visitor.LOST_RECORD_NOTICE if visitor.has_lost_record(request) else ""
        return render(request, "record/record.html", {"has_record": False, "notice": notice})
    page = _page_of(history.listed_games(player), request.GET.get("page", ""))
    figures = figures_of(totals.ending_counts(player))
    context = {
        "has_record": True,
        "lessons": len(learning.finished_lessons(player)),
        "bests": totals.personal_bests(player),
        "days": totals.latest_days(player, _DAYS_SHOWN),
        "figures": figures,
        "games_won": sum(each.games.won for each in figures.values()),
        "page": page,
        "games": [listed(game) for game in history.past_games(page.games)],
        "on_the_table": player.hand and player.hand.game_id,
    }
    return render(request, "record/record.html", context)


@require_safe
def game(request: HttpRequest, game_id: int) -> HttpResponse:
    for found in history.past_games(visitor.player_or_404(request).games.filter(pk=game_id)):
        context = {"listed": listed(found), "departures": house_rules.departures(found.rules)}
        return render(request, "record/game.html", context)
    raise Http404


def _page_of(games: QuerySet[Game], asked: str) -> _Page:
    """Django's paginator counts every game. This does so only to find the last page."""
    number = int(asked) if re.fullmatch("[1-9][0-9]{0,8}", asked) else 1
    found = list(games[(number - 1) * _GAMES_A_PAGE :][: _GAMES_A_PAGE + 1])
    if number > 1 and not found:
        return _page_of(games, str(ceil(games.count() / _GAMES_A_PAGE)))
    return _Page(found[:_GAMES_A_PAGE], number, len(found) > _GAMES_A_PAGE)
