"""Collects positions with a tempting mistake that a principle explains, and grades them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

from game.coach import themed
from game.coach.advice import advise_all
from game.coach.themed import Puzzle, read_puzzle_position, theme_of
from game.engine.moves import TAKE, Action, Seat
from game.engine.notation.short_form import RULES, write_short
from game.engine.position import Position, goes_gin
from game.engine.state import deal
from game.lab.playing import shuffled_deck, states_of
from game.lab.rivals import RIVALS
from game.opponent import gentle, sharp, steady
from game.opponent.levels import Strategy
from game.opponent.principles.keys import Principle

FILE = Path(themed.__file__).with_name("puzzles.txt")
# The search goes on past the first of these, until each principle has enough puzzles.
HANDS, MOST_HANDS, FEWEST_PUZZLES = 1000, 4000, 150
# Once it has, no more than this many share its theme and how many of the panel go wrong.
MOST_ALIKE = 25
# This leaves a margin over the least mistake, for the expert's errors.
LEAST_COST = 2.5
MOST_RIGHT_ANSWERS = 2
# A puzzle is harder the more of these players go wrong. Only `patient` waits for gin.
PANEL: list[Strategy] = [gentle.choose_move, steady.choose_move, sharp.choose_move]
PANEL += [RIVALS["simple"], RIVALS["patient"]]


class Graded(NamedTuple):
    """These sort into the order of the file."""

    principle: Principle
    wrong_players: int
    subtlety: float
    """The cost of the tempting move, negated, since a dear mistake is easier to see."""
    puzzle: Puzzle


def questions_in_a_hand(rng: Random) -> Iterator[Position]:
    """The positions of one hand in which the sound players disagree, or take, or knock."""
    target = rng.choice([0, 0, 100, 100, 100])
    scores = rng.choice([range(1), range(90), range(88, 100)]) if target else range(1)
    score = rng.choice(scores), rng.choice(scores)
    first = deal(shuffled_deck(rng), Seat.NORTH, replace(RULES, target=target), score)
    players = sharp.choose_move, rng.choice([sharp.choose_move, steady.choose_move])
    for state, following in pairwise(states_of(first, *players)):
        seat, move = state.public.to_move, following.public.history[-1].move
        position = state.position(seat)
        other = steady.choose_move if players[seat] is sharp.choose_move else sharp.choose_move
        if move == TAKE or move.action is Action.KNOCK or move != other(position):
            # It is judged as a player will see it, from its short form.
            yield read_puzzle_position(write_short(position), target)


def puzzles_among(positions: Iterable[Position]) -> Iterator[Graded]:
    for advice in advise_all([each for each in positions if theme_of(each)]):
        position, best, theme = advice.position, advice.best, theme_of(advice.position)
        assert theme
        costly = [move for move in advice.ranked if advice.cost(move) >= LEAST_COST]
        if not costly or len(advice.ranked) - len(costly) > MOST_RIGHT_ANSWERS:
            continue
        if best != TAKE and goes_gin(position, best):  # Nobody needs telling to go gin.
            continue
        # A take for a mere combination is too rare an exception to what the lessons teach.
        if best == TAKE and advice.hint().principle is Principle.KEEP_LIVE_CARDS:
            continue
        wrong = [move for player in PANEL if (move := player(position)) in costly]
        # The commonest mistake decides the principle.
        for move in sorted(
            {*wrong, advice.rival} & {*costly}, key=lambda m: (-wrong.count(m), str(m))
        ):
            principle = advice.against(move).principle
            if principle and advice.teaching(principle).principle is principle:
                target, short_form = position.public.rules.target, write_short(position)
                puzzle = Puzzle(principle, theme, best.action, target, short_form)
                yield Graded(principle, len(wrong), -advice.cost(move), puzzle)
                break


def rewrite(hands: int = HANDS, most_hands: int = MOST_HANDS, path: Path = FILE) -> None:
    """Keeps the old puzzles that are still puzzles, and adds those found in new hands."""
    old = themed.collection()
    rng, alike, counts = Random(str(old)), Counter[object](), Counter[Principle]()
    kept: dict[tuple[Principle, str], Graded] = {}

    def keep(positions: Iterable[Position]) -> None:
        for found in puzzles_among(positions):
            # Two turns of one hand would be nearly the same puzzle.
            opening = found.principle, found.puzzle.short_form.split("-")[1][:8]
            kind = found.principle, found.puzzle.theme, found.wrong_players
            is_wanted = alike[kind] < MOST_ALIKE or counts[found.principle] < FEWEST_PUZZLES
            if is_wanted and opening not in kept:
                alike[kind] += 1
                counts[found.principle] += 1
                kept[opening] = found

    for start in range(0, len(old), 50):
        keep(each.position for each in old[start : start + 50])
    print(f"{len(kept)} of {len(old)} are still puzzles")
    for played in range(0, most_hands, 10):
        if played >= hands and min(counts[each] for each in Principle) >= FEWEST_PUZZLES:
            break
        keep(position for _ in range(10) for position in questions_in_a_hand(rng))
    lines = (" ".join(map(str, each.puzzle)) + "\n" for each in sorted(kept.values()))
    path.write_text("".join(lines))
