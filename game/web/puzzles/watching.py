"""The memory and hand-reading puzzles: a page for each round watched, and then the questions."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from game.coach import watching
from game.coach.facts import partners_of, ways_to_meld
from game.coach.watching import ROUNDS, CollectingPuzzle, MemoryPuzzle, SafeDiscardPuzzle
from game.engine.cards import Card, Cards
from game.engine.melds import arrange, is_set
from game.engine.moves import Action
from game.store.snapshot import COMPUTER, VISITOR
from game.web.common.cards import the_card, the_cards, the_subject
from game.web.common.hands import face_up_hand, sorted_cards
from game.web.common.text import Text, describe_move
from game.web.exercises.cards import CardsQuestion, Solution, Spread, try_cards, ungrouped

_MAX_FIRST_SEED = 10**9
# About one deal in fifteen makes a puzzle. After trying this many seeds, a view redirects to the
# next seed, so that no single request is slow.
_SEEDS_PER_REQUEST = 60


@require_safe
def start(request: HttpRequest, kind: str) -> HttpResponse:
    seed = secrets.randbelow(_MAX_FIRST_SEED)
    puzzle = KINDS[kind].find_puzzle(range(seed, seed + _SEEDS_PER_REQUEST))
    return redirect(kind, puzzle.seed if puzzle else seed + _SEEDS_PER_REQUEST)


@require_safe
def show(request: HttpRequest, kind: str, seed: int, number: int = 0) -> HttpResponse:
    """Render page `number` of a puzzle: 0 is the deal, then come the rounds, then the questions."""
    if seed > 2 * _MAX_FIRST_SEED:
        raise Http404
    name, instructions, find_puzzle, questions_about = KINDS[kind]
    if not (puzzle := find_puzzle(range(seed, seed + _SEEDS_PER_REQUEST))):
        return redirect(reverse(kind, args=[seed + _SEEDS_PER_REQUEST, number], query=request.GET))
    context: dict[str, object] = {
        "name": name,
        "start_url": reverse(kind, args=[puzzle.seed]),
        "next_url": reverse(kind, args=[puzzle.seed, number + 1]),
    }
    if number <= ROUNDS:
        context |= {
            "number": number,
            "total": ROUNDS,
            "instructions": instructions,
            "hand": face_up_hand(arrange(puzzle.positions[number].held)),
            "moves": _describe_round(puzzle, number),
        }
        return render(request, "puzzles/watch.html", context)
    questions, number = questions_about(puzzle), number - ROUNDS
    if number > len(questions):
        raise Http404
    context["attempt"] = try_cards(questions[number - 1], request.GET)
    if len(questions) > 1:
        context |= {"number": number, "total": len(questions)}
    if number == len(questions):  # The two kinds of puzzle alternate.
        context["next_url"] = reverse("read" if kind == "memory" else "memory")
    return render(request, "puzzles/puzzle.html", context)


def _describe_round(hand: watching.WatchedHand, number: int) -> list[tuple[str, Card | None]]:
    if number:
        return [(describe_move(step), step.card) for step in hand.moves_in(number)]
    card = hand.positions[0].public.pile[-1]
    return [(_("The computer dealt, and turned up %(card)s.") % {"card": the_card(card)}, card)]


def _error_in(answer: Cards, why_wrong: Callable[[Card], str], selected: Cards) -> str:
    """Return a sentence on what is wrong with `selected`, or "" if it equals `answer`."""
    if wrong := selected - answer:
        return why_wrong(min(wrong))
    return _("Those are right, but there is more to lift.") if answer - selected else ""


def _memory_questions(puzzle: MemoryPuzzle) -> list[CardsQuestion]:
    hand = [Spread(_("Your hand"), face_up_hand(arrange(puzzle.position.held)))]

    def question(
        prompt: str, explanation: str, among: Cards, answer: Cards, note: Callable[[Card], str]
    ) -> CardsQuestion:
        try_again = _("Not all of those. Try again, or watch the hand once more.")
        error_in = partial(_error_in, answer, lambda card: try_again)
        choices = Spread(_("Choose from these"), ungrouped(among))
        solution = Solution(explanation, hand, card_notes=[(note(card), card) for card in among])
        return CardsQuestion(prompt, choices, error_in, solution, hand)

    def whether_gone(card: Card) -> str:
        if not (sightings := puzzle.sightings(card)):
            return _("Not seen yet, so it may still come.")
        last = sightings[-1]
        if last.seat is None:
            return _("Gone: it was turned up at the deal.")
        if last.seat is VISITOR:
            return _("Gone: you discarded it in turn %(turn)s.") % {"turn": last.round}
        return _("Gone: the computer discarded it in turn %(turn)s.") % {"turn": last.round}

    def whether_taken(card: Card) -> str:
        for sighting in puzzle.sightings(card):
            if sighting.action is Action.TAKE and sighting.seat is COMPUTER:
                return _("The computer took it in turn %(turn)s.") % {"turn": sighting.round}
        return _("The computer did not take it.")

    return [
        question(
            _("Each of these would meld. Lift the ones that are gone, buried in the pile."),
            _("A buried card never comes back, so do not wait for it."),
            among=puzzle.needed,
            answer=puzzle.gone,
            note=whether_gone,
        ),
        question(
            _("The computer could have taken any of these. Lift the ones that it took."),
            _("The cards that it takes are the best clue to what it collects."),
            among=puzzle.offered,
            answer=puzzle.taken,
            note=whether_taken,
        ),
    ]


def _reading_questions(puzzle: CollectingPuzzle | SafeDiscardPuzzle) -> list[CardsQuestion]:
    hand = Spread(_("Your hand"), face_up_hand(arrange(puzzle.position.held)))
    revealed = [
        Spread(_("The answer"), ungrouped(puzzle.answer)),
        Spread(_("What the computer really holds"), face_up_hand(arrange(puzzle.computer_held))),
        hand,
    ]
    if isinstance(puzzle, CollectingPuzzle):
        question = _collecting_question(puzzle, hand, revealed)
    else:
        question = _safe_discard_question(puzzle, hand, revealed)
    clues = [
        (_("Computer took"), list(puzzle.position.public.seen_in_hand(COMPUTER))),
        (_("In the pile"), sorted_cards(Cards.of(puzzle.position.public.pile))),
    ]
    return [question._replace(clues=clues)]


def _collecting_question(
    puzzle: CollectingPuzzle, hand: Spread, revealed: list[Spread]
) -> CardsQuestion:
    taken = puzzle.taken
    assert taken
    names = {"card": the_card(taken)}

    def why_wrong(card: Card) -> str:
        if card in puzzle.position.held:
            reason = _("%(Card)s is in your own hand.")
        elif card in puzzle.position.public.pile:
            reason = _("%(Card)s is in the pile.")
        else:
            reason = _("%(Card)s could meld %(card)s only with a card from your hand or the pile.")
        return reason % {"Card": the_subject(card), **names}

    prompt = _("The computer took %(card)s to meld it. Tap every card that could be in that meld.")
    if is_set(puzzle.answer | taken):
        explanation = _(
            "The computer is collecting that rank. Any run with %(card)s needs a card from your "
            "hand or the pile."
        )
    else:
        explanation = _(
            "The computer is collecting a run in that suit. Any set with %(card)s needs a card "
            "from your hand or the pile."
        )
    choices = Spread(_("Choose from these"), ungrouped(partners_of(taken)))
    error_in = partial(_error_in, puzzle.answer, why_wrong)
    solution = Solution(explanation % names, revealed)
    return CardsQuestion(prompt % names, choices, error_in, solution, [hand])


def _safe_discard_question(
    puzzle: SafeDiscardPuzzle, hand: Spread, revealed: list[Spread]
) -> CardsQuestion:
    def why_wrong(card: Card) -> str:
        # Name the likeliest pair: the one with the most cards that the computer was seen to take.
        pairs = ways_to_meld(card, puzzle.position)
        likeliest = min(pairs, key=lambda pair: len(pair & puzzle.position.unseen))
        names = {"cards": the_cards(likeliest), "card": the_card(card)}
        return _("The computer may hold %(cards)s, and could then meld %(card)s.") % names

    prompt = _("Only one of your loose cards is sure to make no meld for the computer. Tap it.")
    explanation = _("%(Card)s is safe. Any way to meld it needs a card from your hand or the pile.")
    solution = Solution(explanation % {"Card": the_subject(min(puzzle.answer))}, revealed)
    return CardsQuestion(prompt, hand, partial(_error_in, puzzle.answer, why_wrong), solution)


class _PuzzleKind(NamedTuple):
    name: Text
    instructions: Text
    find_puzzle: Callable[[range], watching.WatchedHand | None]
    questions_about: Callable[[Any], list[CardsQuestion]]


KINDS = {
    "memory": _PuzzleKind(
        gettext_lazy("What is still out there?"),
        gettext_lazy(
            "This hand is played for you, and not very well. Watch five turns, and remember which "
            "cards go by and which are taken."
        ),
        watching.find_memory_puzzle,
        _memory_questions,
    ),
    "read": _PuzzleKind(
        gettext_lazy("Read the hand"),
        gettext_lazy(
            "This hand is played for you, and not very well. Watch five turns, and work out what "
            "the computer can hold. It takes a card only to meld it."
        ),
        watching.find_reading_puzzle,
        _reading_questions,
    ),
}
