"""The puzzle of the cheapest arrangement."""

from random import Random
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from game.coach import arranging
from game.engine.cards import Cards
from game.engine.melds import Arrangement, arrange, is_meld
from game.engine.rules import HAND_SIZE
from game.guards import limits
from game.web.common.card_names import the_subject
from game.web.common.showdown import Side, side_of
from game.web.puzzles.addresses import cards_or_404

GRADE_NAMES = {
    "easy": gettext_lazy("Easy"),
    "medium": gettext_lazy("Medium"),
    "hard": gettext_lazy("Hard"),
}


class Solution(NamedTuple):
    is_solved: bool
    cheapest: Side
    obvious: Side


@require_safe
def new_puzzle(request: HttpRequest, grade: str) -> HttpResponse:
    if grade not in arranging.GRADES:
        raise Http404
    limits.STUDY.spend(request)
    return redirect("arrange", grade, str(arranging.new_hand(grade, Random())).replace(" ", ""))


@require_safe
def puzzle(request: HttpRequest, grade: str, cards: str) -> HttpResponse:
    held, query = cards_or_404(cards), request.GET
    if grade not in arranging.GRADES or len(held) not in (HAND_SIZE, HAND_SIZE + 1):
        raise Http404
    chosen, way, notice = cards_or_404(*query.getlist("card")), Arrangement((), held), ""
    melds = [cards_or_404(text) for text in query.getlist("meld") if text != query.get("undo")]
    if "make" in query or ("check" in query and chosen):
        melds.append(chosen)
    for meld in melds:
        if notice := _objection(way, meld):
            break
        way = arranging.with_meld(way, meld)
    context = {
        "grade": grade,
        "grade_name": GRADE_NAMES[grade],
        "way": way,
        "side": side_of(way),
        "loose": sorted(way.loose, key=lambda card: card.rank),
        "chosen": chosen,
        "notice": notice,
        "solution": _solution(held, way) if "check" in query and not notice else None,
    }
    return render(request, "puzzles/arrange.html", context)


def _objection(way: Arrangement, meld: Cards) -> str:
    if stray := meld - way.loose:
        return _("%(Card)s is not one of the loose cards.") % {"Card": the_subject(min(stray))}
    if len(meld) < 3:
        return _("A meld needs at least three cards.")
    if not is_meld(meld):
        return _("Those cards are neither a set of one rank nor a run in one suit.")
    return ""


def _solution(held: Cards, way: Arrangement) -> Solution:
    cheapest = arrange(held)
    is_solved = way.deadwood == cheapest.deadwood
    return Solution(is_solved, side_of(cheapest), side_of(arranging.obvious_way(held)))
