"""Puzzles that ask for a move. Each has a tempting mistake, which a principle of play explains.

Such positions are too rare to search for during a request, so `python -m game.lab.refit` collects
them in puzzles.txt. It lists each principle's puzzles from the easiest to the hardest.
"""

from __future__ import annotations

from dataclasses import replace
from enum import StrEnum
from functools import cache, lru_cache
from importlib.resources import files
from itertools import permutations
from random import Random
from typing import NamedTuple

from game.coach.advice import Advice
from game.engine.cards import DECK, SUITS, Card, Cards
from game.engine.moves import Action
from game.engine.notation.short_form import read_short
from game.engine.position import Position, legal_moves
from game.opponent.principles.names import Principle

_SPADES = SUITS.index("S")
_MAX_TRIES = 12
SET_SIZE = 10
# A principle's puzzles are divided by difficulty into this many grades of equal size.
GRADE_COUNT = 5


class Theme(StrEnum):
    """The kinds of decision that a puzzle can ask for. URLs use the values, so keep them."""

    TAKE_OR_DRAW = "take-or-draw"
    WHICH_DISCARD = "which-discard"
    KNOCK_OR_WAIT = "knock-or-wait"


ANSWERS = {
    Theme.TAKE_OR_DRAW: (Action.TAKE, Action.DRAW),
    Theme.WHICH_DISCARD: (Action.DISCARD,),
    Theme.KNOCK_OR_WAIT: (Action.KNOCK, Action.DISCARD),
}
# Each of these principles always has the same answer, such as "take". So that guessing does not
# pay, a set of puzzles on it includes a few with the opposite answer, from the principle and the
# theme given here.
EXCEPTIONS = {
    Principle.MAKE_MELDS: (Principle.TAKE_ONLY_MELDS, Theme.TAKE_OR_DRAW),
    Principle.TAKE_ONLY_MELDS: (Principle.MAKE_MELDS, Theme.TAKE_OR_DRAW),
    Principle.KNOCK_EARLY: (Principle.WAIT_FOR_UNDERCUT, Theme.KNOCK_OR_WAIT),
    Principle.WAIT_FOR_UNDERCUT: (Principle.KNOCK_EARLY, Theme.KNOCK_OR_WAIT),
    Principle.GO_FOR_GIN: (Principle.KNOCK_EARLY, Theme.KNOCK_OR_WAIT),
    Principle.PLAY_TO_THE_SCORE: (Principle.GO_FOR_GIN, Theme.KNOCK_OR_WAIT),
}
_EXCEPTIONS_PER_SET = 2


class Puzzle(NamedTuple):
    """A line of puzzles.txt."""

    principle: Principle
    theme: Theme
    answer: Action
    target: int
    """The score that wins the game, or 0 for a game of one hand."""
    short_form: str

    @classmethod
    def read(cls, line: str) -> Puzzle:
        principle, theme, answer, target, short_form = line.split()
        return cls(Principle(principle), Theme(theme), Action(answer), int(target), short_form)

    @property
    def position(self) -> Position:
        return read_puzzle_position(self.short_form, self.target)


def read_puzzle_position(short_form: str, target: int) -> Position:
    position = read_short(short_form)
    rules = replace(position.public.rules, target=target)
    return replace(position, public=replace(position.public, rules=rules))


@cache
def collection() -> list[Puzzle]:
    lines = files(__package__).joinpath("puzzles.txt").read_text().splitlines()
    return [Puzzle.read(line) for line in lines]


def theme_of(position: Position) -> Theme | None:
    """Return the theme whose answers are exactly the kinds of move that are legal, if any."""
    actions = {move.action for move in legal_moves(position)}
    return next((theme for theme, answers in ANSWERS.items() if actions == set(answers)), None)


def random_puzzle_position(theme: Theme, rng: Random) -> Position:
    """Return one of the harder puzzles on a theme, from a game to 100, with its suits changed."""
    # The answer is chosen before the puzzle, so that each answer is equally likely.
    answer = rng.choice(ANSWERS[theme])
    pool = [
        puzzle
        for puzzles in map(_puzzles_on, Principle)
        for puzzle in puzzles[len(puzzles) // 2 :]
        if puzzle.target and (puzzle.theme, puzzle.answer) == (theme, answer)
    ]
    # Some puzzles have two good answers. Skip those, but settle for one on the last try.
    for puzzle in rng.choices(pool, k=_MAX_TRIES):
        position = with_other_suits(puzzle.position, rng)
        if has_one_clear_answer(Advice(position)):
            break
    return position


def set_of_ten(principle: Principle | None, seed: int, grade: int) -> list[Puzzle]:
    """Return ten puzzles of one grade on a principle or, given None, one on each principle.

    Two of the ten may come from `EXCEPTIONS`. The player's grade may change during a set, so a
    seed gives each index the same principle at every grade, and no puzzle is in two grades.
    """
    rng = Random(seed)
    if principle:
        puzzles = rng.sample(_of_grade(_puzzles_on(principle), grade), SET_SIZE)
    else:
        puzzles = [rng.choice(_of_grade(pool, grade)) for pool in map(_puzzles_on, Principle)]
    if principle in EXCEPTIONS:
        opposite, theme = EXCEPTIONS[principle]
        pool = [puzzle for puzzle in _puzzles_on(opposite) if puzzle.theme is theme]
        puzzles[:_EXCEPTIONS_PER_SET] = rng.sample(_of_grade(pool, grade), _EXCEPTIONS_PER_SET)
    return Random(seed).sample(puzzles, SET_SIZE)


def has_one_clear_answer(advice: Advice) -> bool:
    """Return whether every move but the best is a mistake, and a principle explains the best."""
    return all(map(advice.is_mistake, advice.ranked[1:])) and bool(advice.hint().principle)


def with_other_suits(position: Position, rng: Random) -> Position:
    """Return the position with each suit changed to another, but for spades that score double."""
    public = position.public
    suits = range(len(SUITS))
    unchanged = [_SPADES] if public.rules.spades_double else []
    new_suit = rng.choice(
        [new for new in permutations(suits) if [s for s in suits if new[s] == s] == unchanged]
    )

    def changed(card: Card) -> Card:
        return DECK[13 * new_suit[card.suit] + card.rank]

    public = replace(
        public,
        upcard=public.upcard and changed(public.upcard),
        pile=tuple(map(changed, public.pile)),
        history=tuple(replace(s, card=s.card and changed(s.card)) for s in public.history),
    )
    held, new_card = Cards.of(map(changed, position.held)), position.new_card
    return Position(position.seat, public, held, new_card and changed(new_card))


def _of_grade(puzzles: list[Puzzle], grade: int) -> list[Puzzle]:
    return puzzles[len(puzzles) * grade // GRADE_COUNT : len(puzzles) * (grade + 1) // GRADE_COUNT]


@lru_cache
def _puzzles_on(principle: Principle) -> list[Puzzle]:
    return [puzzle for puzzle in collection() if puzzle.principle is principle]
