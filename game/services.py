"""The actions that change a game. The computer makes its moves before any transaction is opened."""

import secrets
from dataclasses import replace
from datetime import date
from enum import Enum, auto

from game.engine.cards import DECK, Card
from game.engine.moves import Move, Seat
from game.engine.notation.hand_code import PlayedHand
from game.engine.public import Phase
from game.engine.rules import ONE_HAND, Rules
from game.engine.state import State, deal, play
from game.engine.tally import Tally
from game.guards.idempotency import Submission
from game.models import Hand, Player
from game.opponent.levels import dependable_move
from game.store import codec, current_game, history
from game.store.current_game import SavedGame
from game.store.snapshot import COMPUTER, VISITOR


class OutOfSequence(Enum):
    HAND_NOT_OVER = auto()
    GAME_OVER = auto()
    NOTHING_TO_UNDO = auto()


class OutOfSequenceError(Exception):
    """The action is not possible at this point of the game."""

    def __init__(self, reason: OutOfSequence) -> None:
        super().__init__(reason)
        self.reason = reason


def start_game(
    form: Submission,
    player: Player | None,
    previous: SavedGame | None,
    rules: Rules,
    level: str,
    day: date,
) -> SavedGame:
    deck = shuffled_deck()
    state = deal(deck, _next_dealer(previous, rules) if previous else first_dealer(), rules)
    state = _after_computer_moves(state, level)
    return current_game.save_new_game(form, player, level, deck, state, day)


def deal_next_hand(form: Submission, saved: SavedGame, day: date) -> SavedGame:
    snapshot = saved.snapshot
    rules = snapshot.rules
    if not snapshot.result:
        raise OutOfSequenceError(OutOfSequence.HAND_NOT_OVER)
    if snapshot.is_game_over:
        raise OutOfSequenceError(OutOfSequence.GAME_OVER)
    # A replay has a next hand only after a dead (drawn) hand, and then deals the same deck again.
    deck = codec.deck_of(saved.hand) if saved.hand.game.is_replay else shuffled_deck()
    score = snapshot.score
    if rules.columns > 1:  # In Hollywood, play goes on at the score of the first unfinished game.
        score = Tally.of([*history.results_before(saved.hand), snapshot.result], rules).score
    state = deal(deck, _next_dealer(saved, rules), rules, score)
    state = _after_computer_moves(state, snapshot.level)
    return current_game.save_next_hand(form, saved, deck, state, day)


def make_move(
    form: Submission, saved: SavedGame, move: Move, day: date, own_order: str = ""
) -> SavedGame:
    state = _after_computer_moves(play(saved.state, move), saved.hand.game.level)
    return current_game.save_moves(form, saved, state, day, own_order=own_order)


def undo(form: Submission, saved: SavedGame, day: date) -> SavedGame:
    """Undo the visitor's last move, and the computer's reply to it."""
    earlier = codec.states_of(saved.hand)[:-1]
    visitor_to_move = [state for state in earlier if state.public.to_move is VISITOR]
    if not visitor_to_move:
        raise OutOfSequenceError(OutOfSequence.NOTHING_TO_UNDO)
    return current_game.save_moves(form, saved, visitor_to_move[-1], day, is_undo=True)


def deal_again(
    form: Submission, player: Player, hand: Hand, swap_seats: bool, day: date
) -> SavedGame:
    """Start a one-hand practice game with the same deck as a finished hand."""
    public = codec.states_of(hand)[0].public
    deck = codec.deck_of(hand)
    level = hand.game.level
    dealer = public.dealer.other if swap_seats else public.dealer
    state = _after_computer_moves(deal(deck, dealer, replace(public.rules, target=ONE_HAND)), level)
    return current_game.save_new_game(form, player, level, deck, state, day, is_replay=True)


def play_on(
    form: Submission,
    player: Player | None,
    hand: PlayedHand,
    score: tuple[int, int],
    move: Move | None,
    level: str,
    day: date,
) -> SavedGame:
    """Start a practice game from the middle of a hand, after its moves so far and then `move`."""
    # Switch off the scoring rules that need the game's other hands. They do not affect the play.
    rules = replace(
        hand.rules, hollywood=False, hand_bonus=0, game_bonus=0, shutout_doubles_points=False
    )
    state = hand._replace(rules=rules).states(score)[-1]
    state = _after_computer_moves(play(state, move) if move else state, level)
    return current_game.save_new_game(form, player, level, hand.deck, state, day, is_replay=True)


def shuffled_deck() -> list[Card]:
    return secrets.SystemRandom().sample(DECK, len(DECK))


def first_dealer() -> Seat:
    return secrets.choice(list(Seat))


def _next_dealer(saved: SavedGame, rules: Rules) -> Seat:
    dealer = saved.state.public.dealer
    result = saved.snapshot.result
    return result.next_dealer(dealer, rules) if result else dealer.other


def _after_computer_moves(state: State, level: str) -> State:
    while state.public.to_move is COMPUTER and state.public.phase is not Phase.OVER:
        state = play(state, dependable_move(level, state.position(COMPUTER)))
    return state
