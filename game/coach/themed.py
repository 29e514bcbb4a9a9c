"""Puzzles that ask for a move. Each has a tempting mistake, which a principle explains.

They are too rare to search for while a page waits, so `python -m game.lab.refit` collects
them in puzzles.txt, where each principle's run from the easiest to the hardest.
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
_MOST_TRIES = 12
TEN, _GOING_THE_OTHER_WAY = 10, 2
# A principle's puzzles are divided into this many grades of equal size.
GRADES = 5


class Theme(StrEnum):
    """The kinds of decision that a puzzle can ask for. They are in addresses: never rename one."""

    TAKE_OR_DRAW = "take-or-draw"
    WHICH_DISCARD = "which-discard"
    KNOCK_OR_WAIT = "knock-or-wait"


ANSWERS = {
    Theme.TAKE_OR_DRAW: (Action.TAKE, Action.DRAW),
    Theme.WHICH_DISCARD: (Action.DISCARD,),
    Theme.KNOCK_OR_WAIT: (Action.KNOCK, Action.DISCARD),
}
# These principles always point one way, so their tens borrow puzzles that go the other.
EXCEPTIONS = {
    Principle.MAKE_MELDS: (Principle.TAKE_ONLY_MELDS, Theme.TAKE_OR_DRAW),
    Principle.TAKE_ONLY_MELDS: (Principle.MAKE_MELDS, Theme.TAKE_OR_DRAW),
    Principle.KNOCK_EARLY: (Principle.WAIT_FOR_UNDERCUT, Theme.KNOCK_OR_WAIT),
    Principle.WAIT_FOR_UNDERCUT: (Principle.KNOCK_EARLY, Theme.KNOCK_OR_WAIT),
    Principle.GO_FOR_GIN: (Principle.KNOCK_EARLY, Theme.KNOCK_OR_WAIT),
    Principle.PLAY_TO_THE_SCORE: (Principle.GO_FOR_GIN, Theme.KNOCK_OR_WAIT),
}


class Puzzle(NamedTuple):
    """A line of puzzles.txt."""

    principle: Principle
    theme: Theme
    answer: Action
    target: int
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
    """The kind of decision that a position asks for, if it is one of the three."""
    actions = {move.action for move in legal_moves(position)}
    return next((theme for theme, answers in ANSWERS.items() if actions == set(answers)), None)


def new_position(theme: Theme, rng: Random) -> Position:
    """A harder puzzle from a game to 100. Its answer is drawn first, so guessing does not pay."""
    kind = theme, rng.choice(ANSWERS[theme])
    harder = (
        each for principle in Principle for each in _on(principle)[len(_on(principle)) // 2 :]
    )
    pool = [each for each in harder if each.target and (each.theme, each.answer) == kind]
    for puzzle in rng.choices(pool, k=_MOST_TRIES):
        if is_clear(Advice(position := with_other_suits(puzzle.position, rng))):
            break
    return position


def ten_on(principle: Principle | None, seed: int, grade: int) -> list[Puzzle]:
    """With no principle, there is one puzzle on each.

    A seed gives each place the same principle at every grade, and no two grades share a puzzle.
    """
    places, rng = Random(seed).sample(range(TEN), TEN), Random(seed)
    if not principle:
        found = [rng.choice(_of_grade(_on(each), grade)) for each in Principle]
    else:
        found = rng.sample(_of_grade(_on(principle), grade), TEN)
    if principle and (exception := EXCEPTIONS.get(principle)):
        other, theme = exception
        borrowed = _of_grade([each for each in _on(other) if each.theme is theme], grade)
        found[:_GOING_THE_OTHER_WAY] = rng.sample(borrowed, _GOING_THE_OTHER_WAY)
    return [found[place] for place in places]


def is_clear(advice: Advice) -> bool:
    """Whether every move but the best is a mistake, and a principle says why."""
    return all(map(advice.is_mistake, advice.ranked[1:])) and bool(advice.hint().principle)


def with_other_suits(position: Position, rng: Random) -> Position:
    """The same decision with every suit changed, except for spades where they count double."""
    public = position.public
    fixed = [_SPADES] if public.rules.spades_double else []
    orders = permutations(range(len(SUITS)))
    order = rng.choice([new for new in orders if [s for s in sorted(new) if new[s] == s] == fixed])

    def changed(card: Card) -> Card:
        return DECK[13 * order[card.suit] + card.rank]

    public = replace(
        public,
        upcard=public.upcard and changed(public.upcard),
        pile=tuple(map(changed, public.pile)),
        history=tuple(replace(s, card=s.card and changed(s.card)) for s in public.history),
    )
    held, new_card = Cards.of(map(changed, position.held)), position.new_card
    return Position(position.seat, public, held, new_card and changed(new_card))


def _of_grade(puzzles: list[Puzzle], grade: int) -> list[Puzzle]:
    return puzzles[len(puzzles) * grade // GRADES : len(puzzles) * (grade + 1) // GRADES]


@lru_cache
def _on(principle: Principle) -> list[Puzzle]:
    return [each for each in collection() if each.principle is principle]
