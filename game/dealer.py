"""Runs a visitor's game: shuffles, plays their move, lets the computer reply, then saves."""

import secrets

from game import store
from game.engine.cards import DECK, Card
from game.engine.moves import IllegalMoveError, Move, Seat
from game.engine.rules import Rules
from game.engine.state import State, deal, play
from game.engine.table import Phase
from game.opponent.levels import dependable_move
from game.snapshot import COMPUTER
from game.store import Saved


def start_game(saved: Saved | None, rules: Rules, level: str) -> Saved:
    deck = shuffled_deck()
    state = deal(deck, _next_dealer(saved) if saved else first_dealer(), rules)
    return store.save_new_game(saved, level, deck, _with_reply(state, level))


def deal_next_hand(saved: Saved) -> Saved:
    snapshot = saved.snapshot
    if not snapshot.result:
        raise IllegalMoveError("This hand is not over yet.")
    if snapshot.is_game_over:
        raise IllegalMoveError("This game is over. Start a new one to play again.")
    deck = shuffled_deck()
    state = deal(deck, _next_dealer(saved), saved.state.table.rules, snapshot.score)
    return store.save_next_hand(saved, deck, _with_reply(state, snapshot.level))


def make_move(saved: Saved, move: Move) -> Saved:
    return store.save_moves(saved, _with_reply(play(saved.state, move), saved.snapshot.level))


def shuffled_deck() -> list[Card]:
    return secrets.SystemRandom().sample(DECK, len(DECK))


def first_dealer() -> Seat:
    return secrets.choice(list(Seat))


def _next_dealer(saved: Saved) -> Seat:
    dealer, result = saved.state.table.dealer, saved.snapshot.result
    return result.next_dealer(dealer) if result else dealer.other


def _with_reply(state: State, level: str) -> State:
    while state.table.to_move is COMPUTER and state.table.phase is not Phase.OVER:
        state = play(state, dependable_move(level, state.view(COMPUTER)))
    return state
