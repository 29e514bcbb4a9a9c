"""The memory puzzle: watch the start of a hand, then say which cards are gone."""

import secrets
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.coach import memory
from game.coach.memory import MemoryPuzzle, Sighting
from game.engine.cards import Card, Cards
from game.engine.melds import arrange
from game.engine.moves import Action
from game.guards import limits
from game.store.snapshot import VISITOR
from game.web.common import move_names
from game.web.common.showdown import side_of
from game.web.puzzles.addresses import cards_or_404

_SEEDS = 10**9


class Answer(NamedTuple):
    card: Card
    fact: str
    is_right: bool


@require_safe
def new_puzzle(request: HttpRequest) -> HttpResponse:
    limits.STUDY.spend(request)
    return redirect("memory", memory.puzzle_from(secrets.randbelow(_SEEDS)).seed)


@require_safe
def puzzle(request: HttpRequest, seed: int, number: int = 0) -> HttpResponse:
    if number > memory.ROUNDS + 1 or seed > 2 * _SEEDS:
        raise Http404
    limits.STUDY.spend(request)
    found, query = memory.puzzle_from(seed), request.GET
    position = found.positions[min(number, memory.ROUNDS)]
    context = {"puzzle": found, "side": side_of(arrange(position.held))}
    if number <= memory.ROUNDS:
        seen_before = len(found.positions[number - 1].public.history) if number else 0
        steps = [
            (move_names.told(step), step.card) for step in position.public.history[seen_before:]
        ]
        watching = {"number": number, "rounds": memory.ROUNDS, "steps": steps}
        return render(request, "puzzles/watch.html", context | watching)
    if "check" not in query:
        return render(request, "puzzles/recall.html", context)
    gone, taken = (cards_or_404(*query.getlist(name)) for name in ("gone", "taken"))
    return render(request, "puzzles/recalled.html", context | _marked(found, gone, taken))


def _marked(found: MemoryPuzzle, gone: Cards, taken: Cards) -> dict[str, list[Answer]]:
    needed = [
        Answer(card, _where_it_is(found.sightings(card)), (card in found.gone) == (card in gone))
        for card in found.needed
    ]
    offered = [
        Answer(card, _if_taken(found.sightings(card)), (card in found.taken) == (card in taken))
        for card in found.offered
    ]
    return {"needed": needed, "offered": offered}


def _where_it_is(sightings: list[Sighting]) -> str:
    if not sightings:
        return _("Not seen yet, so it may still come.")
    last = sightings[-1]
    if last.seat is None:
        return _("Gone: it was turned up at the deal.")
    if last.seat is VISITOR:
        return _("Gone: you discarded it in turn %(turn)s.") % {"turn": last.round}
    return _("Gone: the computer discarded it in turn %(turn)s.") % {"turn": last.round}


def _if_taken(sightings: list[Sighting]) -> str:
    for sighting in sightings:
        if sighting.action is Action.TAKE and sighting.seat is not VISITOR:
            return _("The computer took it in turn %(turn)s.") % {"turn": sighting.round}
    return _("The computer did not take it.")
