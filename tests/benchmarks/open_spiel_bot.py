"""OpenSpiel's simple gin rummy bot, speaking the bot protocol, for the arena.

That bot looks only at its hand and the top discard, so each decision is put to it as the first
turn of a hand dealt to match.
"""

import sys

import pyspiel
from pyspiel import gin_rummy

from game.engine.cards import ALL_CARDS
from game.engine.moves import Action, Move
from game.engine.position import legal_moves
from game.engine.public import Phase
from game.lab.bots import answers
from game.opponent.habits import plain_move, take_turn
from tests.open_spiel import GAME, card_id, card_ids

BOT = pyspiel.make_simple_gin_rummy_bot(GAME.get_parameters(), 0)


def dealt(hand, upcard):
    """Return an OpenSpiel state in which the first player has this hand and is offered `upcard`."""
    state = GAME.new_initial_state()
    for action in card_ids([*hand, *list(ALL_CARDS - hand - upcard)[:10], upcard]):
        state.apply_action(action)
    BOT.restart()
    return state


def wants_top(position):
    return BOT.step(dealt(position.held, position.public.pile[-1])) == gin_rummy.DRAW_UPCARD_ACTION


def choose_move(position):
    if position.public.phase is not Phase.DISCARD:
        return take_turn(position, wants_top, None)
    last = position.public.just_taken or min(position.held)
    state = dealt(position.held - last, last).child(gin_rummy.DRAW_UPCARD_ACTION)
    action, choice = Action.DISCARD, BOT.step(state)
    if choice == gin_rummy.KNOCK_ACTION:
        action, choice = Action.KNOCK, BOT.step(state.child(choice))
    move = Move(action, next(card for card in position.held if card_id(card) == choice))
    # OpenSpiel allows discarding the card just taken, and our rules do not.
    return move if move in legal_moves(position) else plain_move(position)


if __name__ == "__main__":
    for answer in answers(choose_move, sys.stdin.buffer):
        print(answer, flush=True)
