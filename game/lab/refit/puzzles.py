"""Writes puzzles.txt: positions with a tempting mistake that a principle explains."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

from game.coach import move_puzzles
from game.coach.advice import advise_all
from game.coach.move_puzzles import Puzzle, read_puzzle_position, theme_of
from game.engine.moves import TAKE, Action, Seat
from game.engine.notation.short_form import RULES, write_short
from game.engine.position import Position, goes_gin
from game.engine.state import deal
from game.lab.playing import shuffled_deck, states_of
from game.lab.rivals import BUILT_IN
from game.opponent import sharp, steady
from game.opponent.principles.names import Principle

FILE = Path(move_puzzles.__file__).with_name("puzzles.txt")
# The search goes on past MIN_HANDS until each principle has MIN_PUZZLES, but stops at MAX_HANDS.
MIN_HANDS, MAX_HANDS, MIN_PUZZLES = 1000, 4000, 150
# Once a principle has MIN_PUZZLES, it gets no more than this many of one theme and difficulty.
MAX_ALIKE = 25
# A wrong answer must cost this many points. That is more than the coach's threshold for a mistake,
# to allow for the expert's own errors.
MIN_MISTAKE_COST = 2.5
MAX_RIGHT_ANSWERS = 2
# A puzzle is harder the more of these players get it wrong. `patient` holds out for gin.
PANEL = [BUILT_IN[name] for name in ("gentle", "steady", "sharp", "simple", "patient")]


class Graded(NamedTuple):
    """A puzzle, preceded by the keys by which the file is sorted."""

    principle: Principle
    wrong_players: int
    subtlety: float  # Minus the cost of the tempting move, since a costly mistake is easier to see.
    puzzle: Puzzle


def candidate_positions(rng: Random) -> Iterator[Position]:
    """Yield a new hand's positions with a take or knock, or where `sharp` and `steady` differ."""
    target = rng.choice([0, 0, 100, 100, 100])
    scores = rng.choice([range(1), range(90), range(88, 100)]) if target else range(1)
    score = rng.choice(scores), rng.choice(scores)
    first = deal(shuffled_deck(rng), Seat.NORTH, replace(RULES, target=target), score)
    players = sharp.choose_move, rng.choice([sharp.choose_move, steady.choose_move])
    for state, following in pairwise(states_of(first, *players)):
        seat = state.public.to_move
        move = following.public.history[-1].move
        position = state.position(seat)
        other = steady.choose_move if players[seat] is sharp.choose_move else sharp.choose_move
        if move == TAKE or move.action is Action.KNOCK or move != other(position):
            # Go through the short form, so that the position is judged as the puzzle will show it.
            yield read_puzzle_position(write_short(position), target)


def puzzles_among(positions: Iterable[Position]) -> Iterator[Graded]:
    for advice in advise_all([position for position in positions if theme_of(position)]):
        position, best = advice.position, advice.best
        theme = theme_of(position)
        assert theme
        costly = [move for move in advice.ranked if advice.cost(move) >= MIN_MISTAKE_COST]
        if not costly or len(advice.ranked) - len(costly) > MAX_RIGHT_ANSWERS:
            continue
        if best != TAKE and goes_gin(position, best):  # Nobody needs telling to go gin.
            continue
        # Taking a card that makes no meld is too rare an exception to what the lessons teach.
        if best == TAKE and advice.hint().principle is Principle.KEEP_LIVE_CARDS:
            continue
        wrong = [move for player in PANEL if (move := player(position)) in costly]
        # The commonest mistake decides the principle.
        tempting = {*wrong, advice.tempting_move} & {*costly}
        for move in sorted(tempting, key=lambda move: (-wrong.count(move), str(move))):
            principle = advice.explain(move).principle
            if principle and advice.hint_about(principle).principle is principle:
                target = position.public.rules.target
                puzzle = Puzzle(principle, theme, best.action, target, write_short(position))
                yield Graded(principle, len(wrong), -advice.cost(move), puzzle)
                break


def rewrite(min_hands: int = MIN_HANDS, max_hands: int = MAX_HANDS, path: Path = FILE) -> None:
    """Keep the existing puzzles that still qualify, and add puzzles found in new hands."""
    old = move_puzzles.collection()
    rng = Random(str(old))
    alike, counts = Counter[object](), Counter[Principle]()
    kept: dict[tuple[Principle, str], Graded] = {}

    def keep(positions: Iterable[Position]) -> None:
        for graded in puzzles_among(positions):
            # Keep one puzzle a principle from each hand. A hand is recognised by its opening moves.
            opening = graded.principle, graded.puzzle.short_form.split("-")[1][:8]
            kind = graded.principle, graded.puzzle.theme, graded.wrong_players
            is_wanted = alike[kind] < MAX_ALIKE or counts[graded.principle] < MIN_PUZZLES
            if is_wanted and opening not in kept:
                alike[kind] += 1
                counts[graded.principle] += 1
                kept[opening] = graded

    for start in range(0, len(old), 50):
        keep(puzzle.position for puzzle in old[start : start + 50])
    print(f"{len(kept)} of {len(old)} are still puzzles")
    for played in range(0, max_hands, 10):
        if played >= min_hands and min(counts[key] for key in Principle) >= MIN_PUZZLES:
            break
        keep(position for _ in range(10) for position in candidate_positions(rng))
    lines = (" ".join(map(str, graded.puzzle)) + "\n" for graded in sorted(kept.values()))
    path.write_text("".join(lines))
