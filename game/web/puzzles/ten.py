"""Ten puzzles in a row, with the visitor's own mistakes hidden among them.

The address holds a seed, then the hand and move of each mistake, and its query holds the rating,
so a page always shows the same puzzle. For anyone but that visitor, ordinary puzzles take the
mistakes' places.
"""

import re
import secrets
from contextlib import suppress
from datetime import date
from itertools import chain
from random import Random
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.coach import themed
from game.coach.progress import weakest_principle
from game.coach.themed import TEN
from game.coach.verdicts import decisions_of, move_number
from game.engine.position import Position
from game.guards.idempotency import DuplicateSubmissionError, submission
from game.guards.notices import Notice, form_view
from game.models import Hand
from game.opponent.principles.keys import Principle
from game.store import codec, history, learning
from game.store.players import ConcurrentChangeError
from game.store.snapshot import VISITOR
from game.web.advice.principles import PRINCIPLE_TEXTS
from game.web.analyses import AnalysedHand, analyse_latest, own_moves
from game.web.common import visitor
from game.web.common.self_redirects import redirect_to_self, redirects_so_far
from game.web.exercises import tries
from game.web.exercises.moves import ANSWER_FIELDS, MoveQuestion, try_move

MIXED = "mixed"
_MOST_OWN = 4
# A set starts after this many requests have judged hands, even if too few mistakes were found.
_MOST_REDIRECTS = 7
_CODE = re.compile(f"[0-9]{{1,9}}(-[0-9]{{1,15}}-[0-9]{{1,3}}){{0,{_MOST_OWN}}}")


class _Chosen(NamedTuple):
    """One of the ten."""

    position: Position
    teaches: Principle | None
    hand: Hand | None = None
    """The visitor's hand that it comes from, if it is their own mistake."""

    @property
    def level(self) -> str | None:
        """A mistake is judged against the level that was faced, as its review is."""
        return self.hand.game.level if self.hand else None


@require_safe
def start(request: HttpRequest, topic: str | None = None) -> HttpResponse:
    """With no topic, the ten are on the principle where the visitor's own games lose most."""
    principle = _principle(topic or MIXED)
    latest = analyse_latest(visitor.player(request), own_moves)
    if not topic:
        principle = weakest_principle(each.judged for each in latest.done)
    due = _due(latest.done, principle, visitor.today(request))
    has_more = latest.has_more and latest.is_stored
    if has_more and len(due) < _MOST_OWN and redirects_so_far(request) < _MOST_REDIRECTS:
        return redirect_to_self(request)
    code = "-".join(map(str, [secrets.randbelow(10**9), *chain(*due)]))
    return redirect(_address(principle or MIXED, code, 1, tries.of(request).rating))


def _show(request: HttpRequest, notice: Notice, topic: str, code: str, number: int) -> HttpResponse:
    principle, chosen = _principle(topic), _chosen(request, topic, code, number)
    so_far, rating, hand = tries.of(request), _rating(request), chosen.hand
    following = tries.next_rating(rating, so_far.was_right(_seed(code), number))
    onward = _address(topic, code, number + 1, following)
    context = {
        "principle": principle,
        "name": PRINCIPLE_TEXTS[principle].name if principle else _("Ten mixed puzzles"),
        "rule": principle and PRINCIPLE_TEXTS[principle].rule,
        "has_exceptions": principle in themed.EXCEPTIONS,
        "number": number,
        "total": TEN,
        "attempt": try_move(
            MoveQuestion(chosen.position, chosen.teaches, chosen.level), request.GET
        ),
        "notice": notice.text,
        "address": _address(topic, code, number, rating),
        "onward": onward if number < TEN else reverse("ten", args=[topic]),
        "right": so_far.right_in(_seed(code)),
        "is_own": bool(hand),
        "is_solved": hand and move_number(chosen.position) in codec.move_numbers(hand.solved),
    }
    return render(request, "puzzles/ten.html", context)


@form_view(_show)
def answer(request: HttpRequest, topic: str, code: str, number: int) -> HttpResponse:
    """Every answer is posted, since the first at each puzzle is noted."""
    position, _teaches, hand = chosen = _chosen(request, topic, code, number)
    tried = {name: request.POST[name][:20] for name in ANSWER_FIELDS if name in request.POST}
    response = redirect(_address(topic, code, number, _rating(request), **tried))
    if not (attempt := try_move(MoveQuestion(position, level=chosen.level), request.POST)).finding:
        return response
    is_right = attempt.is_over and "show" not in tried
    tries.save(response, tries.of(request).after(_seed(code), number, is_right))
    if hand:
        move, today = move_number(position), visitor.today(request)
        # If a join or a deletion has just moved the record, the mistake simply comes back.
        with suppress(DuplicateSubmissionError, ConcurrentChangeError):
            learning.record_attempt(submission(request), hand, move, is_right, today)
    return response


def _address(topic: str, code: str, number: int, rating: int, **answer: str) -> str:
    return reverse("ten", args=[topic, code, number], query={"rating": rating, **answer})


def _seed(code: str) -> int:
    return int(code.partition("-")[0])


def _rating(request: HttpRequest) -> int:
    return tries.read_rating(request.GET.get("rating", ""))


def _due(
    hands: list[AnalysedHand], principle: Principle | None, today: date
) -> list[tuple[int, int]]:
    """The hands and moves of the costliest unsolved mistakes. Two of one hand would look alike."""
    waiting = [
        (mistake.cost, hand.row.pk, number)
        for hand in hands
        if learning.can_retry_mistakes(hand.row, today)
        for number, mistake in hand.judged.mistakes.items()
        if principle in (None, mistake.principle)
        and number not in codec.move_numbers(hand.row.solved)
    ]
    by_hand = dict[int, int]()
    for _cost, hand_id, number in sorted(waiting, reverse=True):
        by_hand.setdefault(hand_id, number)
    return list(by_hand.items())[:_MOST_OWN]


def _chosen(request: HttpRequest, topic: str, code: str, number: int) -> _Chosen:
    if not (_CODE.fullmatch(code) and 1 <= number <= TEN):
        raise Http404
    principle, (seed, *own) = _principle(topic), map(int, code.split("-"))
    puzzles = themed.ten_on(principle, seed, tries.grade_for(_rating(request)))
    ordinary = [place for place, each in enumerate(puzzles) if principle in (None, each.principle)]
    places = Random(seed).sample(ordinary, _MOST_OWN)
    found = _Chosen(puzzles[number - 1].position, puzzles[number - 1].principle)
    for place, hand_id, move in zip(places, own[::2], own[1::2], strict=False):
        if place == number - 1:
            found = _own(request, hand_id, move, principle) or found
    suits = Random(f"{seed} {number}")
    return found._replace(position=themed.with_other_suits(found.position, suits))


def _own(
    request: HttpRequest, hand_id: int, move: int, teaches: Principle | None
) -> _Chosen | None:
    player = visitor.player(request)
    for hand in history.finished_hands(player).filter(pk=hand_id) if player else ():
        revealed = history.reveal_unless_damaged(hand)
        if revealed and (decision := decisions_of(revealed.positions, VISITOR).get(move)):
            return _Chosen(decision[0], teaches, hand)
    return None


def _principle(topic: str) -> Principle | None:
    if topic != MIXED and topic not in PRINCIPLE_TEXTS:
        raise Http404
    return None if topic == MIXED else Principle(topic)
