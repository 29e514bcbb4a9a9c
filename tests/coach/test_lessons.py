import pytest

from game.coach.advice import Advice
from game.coach.lessons import PRINCIPLE_LESSONS, RULE_LESSONS
from game.coach.meld_exercises import Fault, MeldExercise, Task
from game.coach.move_puzzles import has_one_clear_answer
from game.engine.cards import parse_card, parse_cards
from game.opponent.principles.names import Principle

MELD_EXERCISES = [*RULE_LESSONS["melds"], *RULE_LESSONS["lay-offs"]]
MOVE_EXERCISES = [each for lesson in PRINCIPLE_LESSONS.values() for each in lesson]


@pytest.mark.parametrize("exercise", MOVE_EXERCISES, ids=lambda each: each.short_form[:22])
def test_the_expert_finds_every_answer_clearly_best(exercise):
    advice = Advice(exercise.position)
    assert (str(advice.best), has_one_clear_answer(advice)) == (exercise.answer, True)


@pytest.mark.parametrize("principle", Principle)
def test_a_lesson_begins_and_ends_with_its_own_principle(principle):
    first, *_, last = PRINCIPLE_LESSONS[principle]
    for each in (first, last):
        assert Advice(each.position).hint_about(principle).principle is principle


@pytest.mark.parametrize("principle", [Principle.SHED_HIGH_CARDS, Principle.KEEP_LIVE_CARDS])
def test_a_wrong_answer_is_explained_by_the_lessons_principle_where_that_applies(principle):
    applies = {
        Principle.SHED_HIGH_CARDS: lambda best, wrong: best.deadwood < wrong.deadwood,
        Principle.KEEP_LIVE_CARDS: lambda best, wrong: len(best.meld_cards) > len(wrong.meld_cards),
    }[principle]
    found = []
    for exercise in PRINCIPLE_LESSONS[principle]:
        advice = Advice(exercise.position)
        best = advice.facts(advice.best)
        for wrong in map(advice.facts, advice.ranked[1:]):
            if wrong.thrown in best.arrangement.loose and applies(best, wrong):
                found.append(advice.explain(wrong.move, principle).principle)
    assert set(found) == {principle}


def test_a_principle_explains_every_wrong_move():
    for exercise in MOVE_EXERCISES:
        advice = Advice(exercise.position)
        for wrong in advice.ranked[1:]:
            assert advice.explain(wrong).principle, (exercise, wrong)


def test_the_answers_about_the_rules_are_those_that_the_lessons_speak_of():
    answers = ["8C 8H 8S", "4D 5D 6D", "AH 7D KC", "7C 7D AS KD", "9H", "8D 9D", "8C TH"]
    assert [each.answer for each in MELD_EXERCISES] == [parse_cards(text) for text in answers]
    assert [each.settlement.outcome for each in MELD_EXERCISES[4:]] == [
        "knock",
        "knock",
        "undercut",
    ]


def test_the_answer_passes_and_a_card_more_or_less_does_not():
    for exercise in MELD_EXERCISES:
        answer = exercise.answer
        assert exercise.error_in(answer) is None
        for card in exercise.held:
            assert exercise.error_in(answer - card if card in answer else answer | card)


@pytest.mark.parametrize(
    ("number", "lifted", "fault", "card"),
    [
        (0, "KH KS", Fault.TOO_FEW, None),
        (0, "KH KS JC", Fault.NOT_A_MELD, None),
        (1, "QS KS AS", Fault.ACE_IS_LOW, None),
        (1, "8C 9H TS", Fault.MIXED_SUITS, None),
        (2, "AH 7D", Fault.LEFT_OVER, "KC"),
        (2, "AH 7D KC 3C", Fault.MELDED, "3C"),
        (3, "8H 9H AS KD", Fault.NOT_CHEAPEST, None),
        (4, "KD", Fault.DOES_NOT_FIT, "KD"),
        (5, "8D", Fault.ANOTHER_FITS, None),
    ],
)
def test_the_fault_in_a_wrong_answer_is_named(number, lifted, fault, card):
    assert MELD_EXERCISES[number].error_in(parse_cards(lifted)) == (
        fault,
        card and parse_card(card),
    )


def test_any_of_the_cheapest_arrangements_is_an_answer():
    exercise = MeldExercise(Task.FIND_LEAST_DEADWOOD, parse_cards("9C TC JC JD JH AS 3D 5H 7S KS"))
    tied = MeldExercise(Task.FIND_LEAST_DEADWOOD, parse_cards("TC JC QC QD QH AS 3D 5H 7S KS"))
    assert exercise.error_in(parse_cards("JD JH AS 3D 5H 7S KS")) == (Fault.NOT_CHEAPEST, None)
    for left_out in ("TC JC", "QD QH"):
        assert tied.error_in(parse_cards(f"{left_out} AS 3D 5H 7S KS")) is None
