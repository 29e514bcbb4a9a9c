"""The page that analyses any position, and the POST that plays on from within a finished hand."""

from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game import services
from game.coach.analysis import advice_on_sketch
from game.engine.cards import DECK, Card
from game.engine.moves import parse_move
from game.engine.notation.hand_code import PlayedHand
from game.engine.notation.sketch import Sketch, is_possible
from game.web.advice.study import in_combinations
from game.web.board.forms import SketchForm
from game.web.board.parts import Board, OddsGrid, RankedMoves
from game.web.board.url_fields import editing_fields, query_fields
from game.web.common import visitor
from game.web.rules import house_rules
from game.web.table.new_game import rate_limit_new_game
from game.web.table.render import change_table, refuse_at_table


@require_safe
def analyse(request: HttpRequest) -> HttpResponse:
    """Analyse the position in the URL's query, or else show the set-up form. Nothing is stored."""
    form = SketchForm(request.GET.dict())
    context = {"form": form, "has_query": bool(request.GET)}
    if not (form.sketch and form.completed_sketch):
        return render(request, "board/analyse.html", context | {"ranked": None, "deck": DECK})
    given, completed, level = form.sketch, form.completed_sketch, form.chosen_level
    fields = query_fields(given, level)
    if "show" in request.GET:
        # The form sends every field as it was typed, so redirect to a short URL that can be shared.
        return redirect(reverse("analyse", query=fields))

    advice = advice_on_sketch(completed, level)
    grid = OddsGrid(advice.orders, level)
    # An upcard that was inferred from the other cards may be wrong once those have been edited.
    editable = completed if given.order else replace(completed, upcard=given.upcard)
    context |= {
        "board": Board(advice.position, is_top_known=bool(completed.top)),
        "own_hand": in_combinations(completed.hand),
        "ranked": RankedMoves(advice, request.GET.dict()),
        "grid": grid,
        "likely_hands": list(map(in_combinations, grid.likely_hands)),
        "departures": house_rules.departures(completed.rules),
        "is_averaged": len(advice.orders) > 1,
        "fields": fields,
        "editing_fields": editing_fields(editable, level),
        "queries_if_taken": _queries_if_taken(given, level),
        "queries_if_offered": _url_parameters_as_offer(given, level),
    }
    return render(request, "board/analyse.html", context)


def _queries_if_taken(sketch: Sketch, level: str) -> dict[Card, dict[str, object]]:
    """For each card that the player may just have taken from the pile, return a query saying so."""
    if not sketch.must_discard or sketch.took or sketch.drew or sketch.order:
        return {}
    variants = {card: replace(sketch, took=card) for card in sketch.hand}
    return {card: query_fields(new, level) for card, new in variants.items() if is_possible(new)}


def _url_parameters_as_offer(sketch: Sketch, level: str) -> list[dict[str, object]]:
    """Return URL parameters that make this position the first upcard's offer: non-dealer, dealer.

    Return none if the position is already marked as that offer, or cannot be it.
    """
    offer = replace(sketch, is_offer=True)
    if sketch.is_offer or not is_possible(offer):
        return []
    return [query_fields(replace(offer, is_dealer=is_dealer), level) for is_dealer in (False, True)]


def play_on(
    request: HttpRequest, hand: PlayedHand, number: int, level: str, score: tuple[int, int] = (0, 0)
) -> HttpResponse:
    """Start a practice game just before move `number`, and play the posted move, if any."""
    if not 1 <= number <= len(hand.moves):
        raise Http404
    try:
        move = parse_move(text) if (text := request.POST.get("move")) else None
    except ValueError:
        return refuse_at_table(request, _("That is not a move, so nothing was played."))
    player = visitor.player(request)
    rate_limit_new_game(request, player)
    so_far = hand._replace(moves=hand.moves[: number - 1])
    day = visitor.today(request)
    return change_table(
        request, lambda form: services.play_on(form, player, so_far, score, move, level, day)
    )
