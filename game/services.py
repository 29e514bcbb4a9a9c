"""What a request can do to a game. Each one lets the computer reply, and only then saves."""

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
from game.guards.once import Submission
from game.models import Hand, Player
from game.opponent.levels import dependable_move
from game.store import codec, current_game, history
from game.store.current_game import SavedGame
from game.store.snapshot import COMPUTER, VISITOR


class Untimely(Enum):
    HAND_NOT_OVER = auto()
    GAME_OVER = auto()
    NOTHING_TO_UNDO = auto()


class UntimelyError(Exception):
    """A request that makes no sense at this point of the game."""

    def __init__(self, reason: Untimely) -> None:
        super().__init__(reason)
        self.reason = reason


def start_game(
    form: Submission,
    player: Player | None,
    last: SavedGame | None,
    rules: Rules,
    level: str,
    day: date,
) -> SavedGame:
    deck = shuffled_deck()
    state = deal(deck, _next_dealer(last, rules) if last else first_dealer(), rules)
    return current_game.save_new_game(form, player, level, deck, _with_reply(state, level), day)


def deal_next_hand(form: Submission, saved: SavedGame, day: date) -> SavedGame:
    snapshot, rules = saved.snapshot, saved.snapshot.rules
    if not snapshot.result:
        raise UntimelyError(Untimely.HAND_NOT_OVER)
    if snapshot.is_game_over:
        raise UntimelyError(Untimely.GAME_OVER)
    # A replay has a next hand only if it ended dead, and the player still wants that same deal.
    deck = codec.deck_of(saved.hand) if saved.hand.game.is_replay else shuffled_deck()
    score = snapshot.score
    if rules.columns > 1:
        score = Tally.of([*history.results_before(saved.hand), snapshot.result], rules).score
    state = deal(deck, _next_dealer(saved, rules), rules, score)
    return current_game.save_next_hand(form, saved, deck, _with_reply(state, snapshot.level), day)


def make_move(
    form: Submission, saved: SavedGame, move: Move, day: date, own_order: str = ""
) -> SavedGame:
    state = _with_reply(play(saved.state, move), saved.hand.game.level)
    return current_game.save_moves(form, saved, state, day, own_order=own_order)


def undo(form: Submission, saved: SavedGame, day: date) -> SavedGame:
    """Undo the visitor's last move, and the computer's reply to it."""
    earlier = [each for each in codec.states_of(saved.hand)[:-1] if each.public.to_move is VISITOR]
    if not earlier:
        raise UntimelyError(Untimely.NOTHING_TO_UNDO)
    return current_game.save_moves(form, saved, earlier[-1], day, is_undo=True)


def deal_again(
    form: Submission, player: Player, hand: Hand, swap_seats: bool, day: date
) -> SavedGame:
    """Deal a finished hand's deck, as a practice game of one hand."""
    public, deck, level = codec.states_of(hand)[0].public, codec.deck_of(hand), hand.game.level
    dealer = public.dealer.other if swap_seats else public.dealer
    state = _with_reply(deal(deck, dealer, replace(public.rules, target=ONE_HAND)), level)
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
    """Carry on from a hand's moves so far, at its score, as a practice game that ends with it."""
    # These rules need the game's other hands, and do not change how this one is played.
    rules = replace(
        hand.rules, hollywood=False, hand_bonus=0, game_bonus=0, shutout_doubles_points=False
    )
    state = hand._replace(rules=rules).states(score)[-1]
    state = _with_reply(play(state, move) if move else state, level)
    return current_game.save_new_game(form, player, level, hand.deck, state, day, is_replay=True)


def shuffled_deck() -> list[Card]:
    return secrets.SystemRandom().sample(DECK, len(DECK))


def first_dealer() -> Seat:
    return secrets.choice(list(Seat))


def _next_dealer(saved: SavedGame, rules: Rules) -> Seat:
    dealer, result = saved.state.public.dealer, saved.snapshot.result
    return result.next_dealer(dealer, rules) if result else dealer.other


def _with_reply(state: State, level: str) -> State:
    while state.public.to_move is COMPUTER and state.public.phase is not Phase.OVER:
        state = play(state, dependable_move(level, state.position(COMPUTER)))
    return state
