"""Puzzles in which a few turns are watched, one to a page, before their questions."""

import secrets
from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from game.coach import hand_reading, memory
from game.coach.watching import ROUNDS, Watched
from game.engine.cards import Card
from game.engine.melds import arrange
from game.web.common.cards import the_card
from game.web.common.hands import face_up_hand
from game.web.common.text import Text, describe_move
from game.web.exercises.cards import CardsQuestion, try_cards
from game.web.puzzles import reading, recalling

_SEEDS = 10**9
# About one deal in fifteen makes a puzzle. After this many, the search goes on in a new request.
_DEALS_AT_ONCE = 60


class _Kind(NamedTuple):
    name: Text
    task: Text
    puzzle_among: Callable[[range], Watched | None]
    questions: Callable[[Any], list[CardsQuestion]]


KINDS = {
    "memory": _Kind(
        _("What is still out there?"),
        _(
            "This hand is played for you, and not very well. Watch five turns, and remember which "
            "cards go by and which are taken."
        ),
        memory.puzzle_among,
        recalling.questions,
    ),
    "read": _Kind(
        _("Read the hand"),
        _(
            "This hand is played for you, and not very well. Watch five turns, and work out what "
            "the computer can hold. It takes a card only to meld it."
        ),
        hand_reading.puzzle_among,
        reading.questions,
    ),
}


@require_safe
def start(request: HttpRequest, kind: str) -> HttpResponse:
    seed = secrets.randbelow(_SEEDS)
    puzzle = KINDS[kind].puzzle_among(range(seed, seed + _DEALS_AT_ONCE))
    return redirect(kind, puzzle.seed if puzzle else seed + _DEALS_AT_ONCE)


@require_safe
def step(request: HttpRequest, kind: str, seed: int, number: int = 0) -> HttpResponse:
    if seed > 2 * _SEEDS:
        raise Http404
    name, task, puzzle_among, questions_of = KINDS[kind]
    if not (puzzle := puzzle_among(range(seed, seed + _DEALS_AT_ONCE))):
        return redirect(reverse(kind, args=[seed + _DEALS_AT_ONCE, number], query=request.GET))
    context: dict[str, object] = {
        "name": name,
        "start": reverse(kind, args=[puzzle.seed]),
        "onward": reverse(kind, args=[puzzle.seed, number + 1]),
    }
    if number <= ROUNDS:
        side = face_up_hand(arrange(puzzle.positions[number].held))
        context |= {"task": task, "side": side, "steps": _told(puzzle, number)}
        return render(request, "puzzles/watch.html", context | {"number": number, "total": ROUNDS})
    questions, number = questions_of(puzzle), number - ROUNDS
    if number > len(questions):
        raise Http404
    context["attempt"] = try_cards(questions[number - 1], request.GET)
    if len(questions) > 1:
        context |= {"number": number, "total": len(questions)}
    if number == len(questions):
        context["onward"] = reverse(next(each for each in KINDS if each != kind))
    return render(request, "puzzles/puzzle.html", context)


def _told(puzzle: Watched, number: int) -> list[tuple[str, Card | None]]:
    public = puzzle.positions[number].public
    if not number:
        card = public.pile[-1]
        return [(_("The computer dealt, and turned up %(card)s.") % {"card": the_card(card)}, card)]
    seen_before = len(puzzle.positions[number - 1].public.history)
    return [(describe_move(each), each.card) for each in public.history[seen_before:]]
