"""A set of ten puzzles, with some of the visitor's own mistakes hidden among them.

The URL has a code such as "1234-56-7": a seed, then the hand id and move number of each mistake.
Its query string has the rating, which sets the difficulty, so a URL always shows the same puzzle.
Anyone else who opens the URL gets ordinary puzzles in place of the mistakes.
"""

import re
import secrets
from contextlib import suppress
from datetime import date
from itertools import chain
from random import Random

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.coach import move_puzzles
from game.coach.move_puzzles import SET_SIZE
from game.coach.progress import weakest_principle
from game.coach.verdicts import decisions_of
from game.engine.position import Position
from game.guards.idempotency import DuplicateSubmissionError, submission
from game.guards.notices import Notice, form_view
from game.models import Hand
from game.opponent.principles.names import Principle
from game.store import codec, history, learning
from game.store.players import ConcurrentChangeError
from game.store.snapshot import VISITOR
from game.web.advice.principles import PRINCIPLE_TEXTS
from game.web.analyses import AnalysedHand, analyse_latest, judge_own_moves
from game.web.common import visitor
from game.web.common.self_redirects import redirect_to_self, redirects_so_far
from game.web.exercises import tries
from game.web.exercises.moves import ANSWER_FIELDS, MoveQuestion, try_move

MIXED = "mixed"
_MAX_OWN_MISTAKES = 4
# Each request analyses only a few of the visitor's hands, and then redirects to itself. After this
# many redirects, the set starts with whatever mistakes have been found.
_MAX_REDIRECTS = 7
_CODE = re.compile(f"[0-9]{{1,9}}(-[0-9]{{1,15}}-[0-9]{{1,3}}){{0,{_MAX_OWN_MISTAKES}}}")


@require_safe
def start(request: HttpRequest, topic: str | None = None) -> HttpResponse:
    """Redirect to a new set. With no topic, it is on the principle that costs the visitor most."""
    principle = _principle_or_404(topic or MIXED)
    latest = analyse_latest(visitor.player(request), judge_own_moves)
    if not topic:
        principle = weakest_principle(hand.performance for hand in latest.done)
    mistakes = _mistakes_to_retry(latest.done, principle, visitor.today(request))
    should_look_further = latest.has_more and latest.is_stored and len(mistakes) < _MAX_OWN_MISTAKES
    if should_look_further and redirects_so_far(request) < _MAX_REDIRECTS:
        return redirect_to_self(request)
    code = "-".join(map(str, [secrets.randbelow(10**9), *chain(*mistakes)]))
    return redirect(_url(principle or MIXED, code, 1, tries.of(request).rating))


def _mistakes_to_retry(
    hands: list[AnalysedHand], principle: Principle | None, today: date
) -> list[tuple[int, int]]:
    """Return (hand id, move number) for the costliest unsolved mistakes that may be tried today."""
    unsolved = [
        (mistake.cost, hand.row.pk, number)
        for hand in hands
        if learning.can_retry_mistakes(hand.row, today)
        for number, mistake in hand.performance.mistakes.items()
        if principle in (None, mistake.principle)
        and number not in codec.move_numbers(hand.row.solved)
    ]
    # Keep only the costliest mistake of each hand, since two from one hand would look alike.
    by_hand = dict[int, int]()
    for _cost, hand_id, number in sorted(unsolved, reverse=True):
        by_hand.setdefault(hand_id, number)
    return list(by_hand.items())[:_MAX_OWN_MISTAKES]


class _Puzzle:
    """The puzzle at a URL. `own_hand` is the hand it comes from, if it is the visitor's mistake."""

    def __init__(self, request: HttpRequest, topic: str, code: str, number: int) -> None:
        if not (_CODE.fullmatch(code) and 1 <= number <= SET_SIZE):
            raise Http404
        self.principle = _principle_or_404(topic)
        self.seed, *mistakes = map(int, code.split("-"))
        self.rating = tries.parse_rating(request.GET.get("rating", ""))
        grade = self.rating // tries.RATINGS_PER_GRADE
        puzzles = move_puzzles.set_of_ten(self.principle, self.seed, grade)
        position = puzzles[number - 1].position
        teaches: Principle | None = puzzles[number - 1].principle
        self.own_hand: Hand | None = None
        # A set may include puzzles on an opposite principle, and a mistake never replaces those.
        on_topic = [i for i in range(SET_SIZE) if self.principle in (None, puzzles[i].principle)]
        replaced = Random(self.seed).sample(on_topic, _MAX_OWN_MISTAKES)
        for index, hand_id, move in zip(replaced, mistakes[::2], mistakes[1::2], strict=False):
            if index == number - 1 and (mistake := _load_own_mistake(request, hand_id, move)):
                self.own_hand, position = mistake
                teaches = self.principle
        # A mistake is judged against the level that the visitor was playing, as it is in a review.
        level = self.own_hand.game.level if self.own_hand else None
        disguised = move_puzzles.with_other_suits(position, Random(f"{self.seed} {number}"))
        self.question = MoveQuestion(disguised, teaches, level)
        self.move_number = position.public.next_move_number


def _load_own_mistake(
    request: HttpRequest, hand_id: int, move: int
) -> tuple[Hand, Position] | None:
    """Return the hand and its position before this move, or None unless the visitor made it."""
    player = visitor.player(request)
    hand = history.finished_hands(player).filter(pk=hand_id).first() if player else None
    if not (hand and (revealed := history.reveal_unless_damaged(hand))):
        return None
    decision = decisions_of(revealed.positions, VISITOR).get(move)
    return (hand, decision[0]) if decision else None


def _show(request: HttpRequest, notice: Notice, topic: str, code: str, number: int) -> HttpResponse:
    puzzle = _Puzzle(request, topic, code, number)
    principle, hand, results = puzzle.principle, puzzle.own_hand, tries.of(request)
    next_rating = results.rating_after(puzzle.seed, number, puzzle.rating)
    next_url = _url(topic, code, number + 1, next_rating)
    context = {
        "principle": principle,
        "name": PRINCIPLE_TEXTS[principle].name if principle else _("Ten mixed puzzles"),
        "rule": principle and PRINCIPLE_TEXTS[principle].rule,
        "has_exceptions": principle in move_puzzles.EXCEPTIONS,
        "number": number,
        "total": SET_SIZE,
        "attempt": try_move(puzzle.question, request.GET),
        "notice": notice.text,
        "form_url": _url(topic, code, number, puzzle.rating),
        "next_url": next_url if number < SET_SIZE else reverse("ten", args=[topic]),
        "right": results.right_count(puzzle.seed),
        "is_own": bool(hand),
        "is_solved": hand and puzzle.move_number in codec.move_numbers(hand.solved),
    }
    return render(request, "puzzles/ten.html", context)


@form_view(_show)
def answer(request: HttpRequest, topic: str, code: str, number: int) -> HttpResponse:
    """Record a first try at a puzzle, and redirect to the page that shows the verdict."""
    puzzle = _Puzzle(request, topic, code, number)
    fields = {name: request.POST[name][:20] for name in ANSWER_FIELDS if name in request.POST}
    response = redirect(_url(topic, code, number, puzzle.rating, **fields))
    attempt = try_move(puzzle.question, request.POST)
    if not attempt.critique:  # An illegal or unreadable move does not count as a try.
        return response
    is_right = attempt.is_over and "show" not in fields
    tries.save(response, tries.of(request).with_try(puzzle.seed, number, is_right))
    if puzzle.own_hand:
        move, today = puzzle.move_number, visitor.today(request)
        # If the player has just been merged into another, the mistake is simply asked again later.
        with suppress(DuplicateSubmissionError, ConcurrentChangeError):
            learning.record_attempt(submission(request), puzzle.own_hand, move, is_right, today)
    return response


def _url(topic: str, code: str, number: int, rating: int, **answer: str) -> str:
    return reverse("ten", args=[topic, code, number], query={"rating": rating, **answer})


def _principle_or_404(topic: str) -> Principle | None:
    if topic != MIXED and topic not in PRINCIPLE_TEXTS:
        raise Http404
    return None if topic == MIXED else Principle(topic)
