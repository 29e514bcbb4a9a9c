"""Puzzles by theme: positions from hands that `sharp` plays, with one clearly best move."""

from collections.abc import Iterator
from random import Random

from game.coach.advice import Advice
from game.coach.study import Theme
from game.engine.cards import DECK
from game.engine.melds import arrange, completions, deadwood
from game.engine.moves import DRAW, TAKE, Action, Move, Seat
from game.engine.notation.short_form import RULES, read_short, write_short
from game.engine.position import Position, legal_moves
from game.engine.public import Phase
from game.engine.state import deal, play
from game.opponent import sharp

# One of its theme's answers is chosen before the search, so that guessing does not pay.
_ANSWERS = {
    Theme.TAKE_OR_DRAW: (Action.TAKE, Action.DRAW),
    Theme.WHICH_DISCARD: (Action.DISCARD,),
    Theme.KNOCK_OR_WAIT: (Action.KNOCK, Action.DISCARD),
}
# This share of the hands is dealt in the middle of a game, where the score may matter.
_WITH_A_SCORE = 0.3


def theme_of(position: Position) -> Theme | None:
    """The kind of decision that a position asks for, if it is one of the three."""
    actions = {move.action for move in legal_moves(position)}
    return next((theme for theme, answers in _ANSWERS.items() if actions == set(answers)), None)


def new_position(theme: Theme, rng: Random) -> Position:
    answer = rng.choice(_ANSWERS[theme])
    while True:
        turns = list(_one_hand(rng))
        for played, move in rng.sample(turns, len(turns)):
            # These tests are cheap, and leave the expert only a few positions to judge.
            if move.action is answer and theme_of(played) is theme and _is_a_question(played, move):
                position = read_short(write_short(played))
                advice = Advice(position)
                if advice.best.action is answer and is_clear(advice):
                    return position


def is_clear(advice: Advice) -> bool:
    """Whether every move but the best is a mistake, and a principle says why."""
    return all(map(advice.is_mistake, advice.ranked[1:])) and bool(advice.hint().principle)


def _one_hand(rng: Random) -> Iterator[tuple[Position, Move]]:
    highest = RULES.target if rng.random() < _WITH_A_SCORE else 1
    score = rng.randrange(highest), rng.randrange(highest)
    state = deal(rng.sample(DECK, len(DECK)), Seat.NORTH, RULES, score)
    while state.public.phase is not Phase.OVER:
        position = state.position(state.public.to_move)
        yield position, (move := sharp.choose_move(position))
        state = play(state, move)


def _is_a_question(position: Position, move: Move) -> bool:
    """Nobody needs to be told to go gin, or to leave a card that goes with nothing."""
    if move.card:
        return deadwood(position.held - move.card) > 0
    if move == TAKE:
        return True
    loose, top = arrange(position.held).loose, position.public.pile[-1]
    return move == DRAW and bool(completions(loose | top) - completions(loose))
