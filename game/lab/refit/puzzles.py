"""Collects the positions in which a sound player would go wrong, for a reason that can be told."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from random import Random

from game.coach import themed
from game.coach.advice import advise_all
from game.coach.themed import Puzzle, Theme, read_puzzle_position, theme_of
from game.engine.moves import TAKE, Action, Move, Seat
from game.engine.notation.short_form import RULES, write_short
from game.engine.position import Position, goes_gin
from game.engine.state import deal
from game.lab.playing import shuffled_deck, states_of
from game.lab.rivals import RIVALS
from game.opponent import sharp, steady
from game.opponent.levels import Strategy
from game.opponent.principles.keys import Principle

FILE = Path(themed.__file__).with_name("puzzles.txt")
HANDS = 3000
# No more than this many share a principle, a theme, an answer and a length of game.
MOST_ALIKE = {100: 60, 0: 40}
# This leaves a margin over the least mistake, for the expert's errors.
LEAST_COST = 2.5
MOST_RIGHT_ANSWERS = 2


def sound_moves(position: Position) -> list[Move]:
    """`patient` is asked only about knocks, where it is the sound player who waits."""
    players: list[Strategy] = [steady.choose_move, sharp.choose_move]
    if theme_of(position) is Theme.KNOCK_OR_WAIT:
        players.append(RIVALS["patient"])
    return list(dict.fromkeys(player(position) for player in players))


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


def puzzles_among(positions: Iterable[Position]) -> Iterator[Puzzle]:
    for advice in advise_all([each for each in positions if theme_of(each)]):
        position, theme = advice.position, theme_of(advice.position)
        assert theme
        costly = [move for move in advice.ranked if advice.cost(move) >= LEAST_COST]
        if not costly or len(advice.ranked) - len(costly) > MOST_RIGHT_ANSWERS:
            continue
        best = advice.best
        if best != TAKE and goes_gin(position, best):  # Nobody needs telling to go gin.
            continue
        missed = (advice.against(move) for move in sound_moves(position) if move in costly)
        for principle in (each.principle for each in missed if each.principle):
            if advice.teaching(principle).principle is principle:
                target = position.public.rules.target
                yield Puzzle(principle, theme, best.action, target, write_short(position))
                break


def rewrite(hands: int = HANDS, path: Path = FILE) -> None:
    """Keeps the old puzzles that are still puzzles, and adds those found in this many hands."""
    old = themed.collection()
    rng, alike = Random(str(old)), Counter[object]()
    kept: dict[tuple[Principle, str], Puzzle] = {}

    def keep(positions: Iterable[Position]) -> None:
        for puzzle in puzzles_among(positions):
            # Two turns of one hand would be nearly the same puzzle.
            opening = puzzle.principle, puzzle.short_form.split("-")[1][:8]
            if opening not in kept and alike[puzzle[:4]] < MOST_ALIKE[puzzle.target]:
                alike[puzzle[:4]] += 1
                kept[opening] = puzzle

    for start in range(0, len(old), 50):
        keep(each.position for each in old[start : start + 50])
    print(f"{len(kept)} of {len(old)} are still puzzles")
    for _ in range(hands // 10):
        keep(position for _ in range(10) for position in questions_in_a_hand(rng))
    path.write_text("".join(" ".join(map(str, each)) + "\n" for each in sorted(kept.values())))
