"""The coach's move on the table, and beside any other. Asking changes nothing in the game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.coach.advice import Advice
from game.engine.cards import Cards
from game.engine.moves import Move
from game.guards.notices import Notice
from game.store import current_game
from game.web.advice.hints import hint_at_the_table, tell
from game.web.advice.side_by_side import side_by_side
from game.web.common import visitor
from game.web.common.hands import sorted_cards
from game.web.table.render import render_table


@require_safe
def hint(request: HttpRequest) -> HttpResponse:
    saved = visitor.saved_game(request)
    if not saved or saved.snapshot.result:
        return render_table(request, saved)
    saved = current_game.record_hint(saved)
    advice = Advice(saved.snapshot.position, saved.snapshot.level)
    asked = _asked(request, advice)
    is_unanswered = "card" in request.GET and not asked
    notice = _("To ask why not, first lift a card that you may discard.") if is_unanswered else ""
    return render_table(request, saved, Notice(notice), hint=hint_at_the_table(advice, asked))


@require_safe
def why(request: HttpRequest) -> HttpResponse:
    saved = visitor.saved_game(request)
    if not saved or saved.snapshot.result:
        return render(request, "advice/why.html", {"hint": None})
    saved = current_game.record_hint(saved)
    advice = Advice(saved.snapshot.position, saved.snapshot.level)
    asked = _asked(request, advice)
    other = asked if asked and asked != advice.best else advice.hint().other.move
    comparison = advice.compare(advice.best, other)
    throwable = Cards.of(move.card for move in advice.ranked if move.card)
    context = {
        "hint": tell(comparison),
        "both": side_by_side(comparison),
        "askable": sorted_cards(throwable - (advice.best.card or Cards()), by_suit=False),
    }
    return render(request, "advice/why.html", context)


def _asked(request: HttpRequest, advice: Advice) -> Move | None:
    card = {str(card): card for card in advice.position.held}.get(request.GET.get("card", ""))
    return advice.best_with(card) if card else None
