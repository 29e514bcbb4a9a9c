from itertools import count
from random import Random

import pytest

from game.coach import arranging, watching
from game.engine.cards import Cards
from game.engine.melds import completions
from game.engine.moves import Action, Seat, Step
from tests.engine import brute_force
from tests.engine.brute_force import words


@pytest.mark.parametrize("grade", arranging.GRADES)
def test_the_obvious_grouping_is_wrong_in_every_grade(grade):
    rng = Random(1)
    hands = {arranging.new_hand(grade, rng) for _ in range(4)}
    assert len(hands) == 4
    for hand in hands:
        assert len(hand) == (11 if grade == "hard" else 10)
        assert arranging.longest_meld_first(hand).deadwood > brute_force.deadwood(words(hand))


# The last seed guards against a puzzle in which the only needed card that has been discarded is
# still on top of the pile, where it can be taken.
@pytest.fixture(scope="module", params=[0, 500, 1000, 1500, 2000, 198097676])
def puzzle(request):
    return watching.find_memory_puzzle(count(request.param))


def test_the_answers_to_a_memory_puzzle_follow_from_what_was_shown(puzzle):
    public = puzzle.positions[-1].public
    shown = Cards.of([public.upcard, *(step.card for step in public.history if step.card)])
    assert puzzle.gone == puzzle.needed & shown != puzzle.needed
    assert Cards() != puzzle.taken == puzzle.offered & puzzle.taken != puzzle.offered
    assert watching.find_memory_puzzle(count(puzzle.seed)) == puzzle


def test_gone_means_under_the_top_discard(puzzle):
    *under, top = puzzle.positions[-1].public.pile
    assert puzzle.gone == puzzle.needed & Cards.of(under)
    assert top not in puzzle.needed


def test_a_gone_card_has_been_buried_for_two_turns_or_more(puzzle):
    assert puzzle.gone & Cards.of(puzzle.positions[-3].public.pile)


def test_a_sighting_says_when_and_how_a_card_went(puzzle):
    for card in puzzle.gone | puzzle.offered:
        seen = puzzle.sightings(card)[-1]
        moves = [(each.seat, each.action) for each in puzzle.sightings(card)]
        assert ((Seat.NORTH, Action.TAKE) in moves) == (card in puzzle.taken)
        history = puzzle.positions[seen.round].public.history
        later = puzzle.positions[-1].public.history[len(history) :]
        assert card not in [step.card for step in later]
        assert seen.turns_ago == sum(
            step.seat is Seat.SOUTH and step.action is Action.DISCARD for step in later
        )
        if seen.round:
            before = len(puzzle.positions[seen.round - 1].public.history)
            assert Step(seen.seat, seen.action, card) in history[before:]
        else:
            assert (card, seen.seat, seen.action) == (puzzle.positions[0].public.upcard, None, None)


def test_what_a_hand_is_read_to_hold_or_not_to_want_is_true():
    for seed in range(1000, 3000, 333):
        puzzle = watching.find_reading_puzzle(count(seed))
        assert watching.find_reading_puzzle(count(puzzle.seed)) == puzzle
        if isinstance(puzzle, watching.SafeDiscardPuzzle):
            assert len(puzzle.answer - completions(puzzle.computer_held)) == 1
        else:
            assert len((puzzle.answer | puzzle.taken) & puzzle.computer_held) >= 3
