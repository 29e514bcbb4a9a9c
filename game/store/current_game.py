"""Loads and saves the game that a player is playing now.

A move, a deal or a change of game is one short transaction with optimistic locking: it increments
the player's turn counter, and fails if the counter has changed since the player was loaded.
"""

import logging
import secrets
from collections.abc import Sequence
from copy import copy
from dataclasses import asdict, dataclass
from datetime import date
from functools import cached_property

from django.db import DatabaseError

from game.engine.cards import Card
from game.engine.state import State
from game.engine.tally import Tally
from game.guards.idempotency import Submission
from game.models import Game, Hand, Player
from game.store import codec, history, players, raw_sql
from game.store.snapshot import VISITOR, Snapshot

logger = logging.getLogger(__name__)

# These values clear a hand's result, for when the move that ended the hand is undone.
_NO_RESULT = {"outcome": "", "points": 0} | dict.fromkeys(
    ["winner", "game_winner", "ended_at_turn", "ended_on", "counts_against"]
)


@dataclass(frozen=True)
class SavedGame:
    """A player, their current hand's row, and the engine's state after that hand's stored moves."""

    player: Player
    hand: Hand
    state: State

    @property
    def own_order(self) -> str:
        return str(self.hand.own_order)  # A damaged row may hold bytes instead of text.

    @property
    def is_in_progress(self) -> bool:
        return codec.is_game_in_progress(self.hand)

    @cached_property
    def snapshot(self) -> Snapshot:
        hand = self.hand
        return Snapshot(
            turn=str(self.player.turn),
            level=hand.game.level,
            is_practice=hand.game.is_practice,
            hand_id=hand.pk,
            hand_number=hand.number,
            fingerprint=codec.proof_of(hand).fingerprint,
            position=self.state.position(VISITOR),
            showdown=self.state.showdown(),
            result=codec.result_of(hand),
            game_winner=codec.seat_of(hand.game_winner),
            is_hinted=self.state.public.next_move_number in codec.move_numbers(hand.hinted),
        )


def load_player(player_id: int) -> Player | None:
    """Load a player with their current hand and game, or the player that they were merged into."""
    player = raw_sql.player_with_hand(player_id)
    return load_player(player.joined_id) if player and player.joined_id else player


def saved_game_of(player: Player | None) -> SavedGame | None:
    """Return the player's current game, or None if they have none or its rows are damaged."""
    if not player or not player.hand:
        return None
    try:
        return SavedGame(player, player.hand, codec.states_of(player.hand)[-1])
    except codec.DamagedRowError:
        return None


def save_moves(
    form: Submission,
    saved: SavedGame,
    state: State,
    day: date,
    is_undo: bool = False,
    own_order: str = "",
) -> SavedGame:
    """Store the moves that lead to `state`. An undo also turns the game into a practice game."""
    hand = copy(saved.hand)
    hand.game = copy(hand.game)
    fields = _progress_fields(hand, state, saved.player.turn, day)
    # An undo must forget the hints for the moves that it removes.
    hinted = (n for n in codec.move_numbers(hand.hinted) if n < state.public.next_move_number)
    fields["hinted"] = codec.move_numbers_text(hinted)
    if own_order:
        fields["own_order"] = own_order
    if is_undo:
        fields |= _NO_RESULT
    _set_fields(hand, fields)
    with form.atomic_once():
        player = _advance_turn(saved.player)
        raw_sql.update_hand(hand, fields)
        if is_undo:
            hand.game.is_practice = True
            hand.game.save(update_fields=["is_practice"])
            hand.game.hands.update(counts_against=None)
        if is_undo or hand.ended_on:
            _update_listed_on(hand)
    return SavedGame(player, hand, state)


def record_hint(saved: SavedGame) -> SavedGame:
    """Record that the player saw a hint for their next move, without advancing the turn counter."""
    if saved.snapshot.is_hinted:
        return saved
    hand = copy(saved.hand)
    next_move = saved.state.public.next_move_number
    hand.hinted = codec.move_numbers_text(codec.move_numbers(hand.hinted) | {next_move})
    try:
        Hand.objects.filter(pk=hand.pk, moves=hand.moves).update(hinted=hand.hinted)
    except DatabaseError as error:  # A failed write is no reason to refuse the hint.
        logger.error("A hint could not be noted: %s", error)
    return SavedGame(saved.player, hand, saved.state)


def save_card_order(form: Submission, saved: SavedGame, own_order: str) -> SavedGame:
    """Store the order of the player's cards. This is no move, so the turn counter is not used."""
    hand = copy(saved.hand)
    hand.own_order = own_order
    with form.atomic_once():
        raw_sql.update_hand(hand, {"own_order": own_order})
    return SavedGame(saved.player, hand, saved.state)


def save_next_hand(
    form: Submission, saved: SavedGame, deck: Sequence[Card], state: State, day: date
) -> SavedGame:
    with form.atomic_once():
        player = _advance_turn(saved.player)
        return _create_hand(player, saved.hand.game, saved.hand.number + 1, deck, state, day)


def save_new_game(
    form: Submission,
    player: Player | None,
    level: str,
    deck: Sequence[Card],
    state: State,
    day: date,
    is_replay: bool = False,
) -> SavedGame:
    """Store a new game as the player's current one, and create the player if there is none."""
    with form.atomic_once():
        player = _advance_turn(player) if player else players.create(form)
        game = Game(
            player=player,
            number=player.games.count() + 1,
            level=level,
            rules=asdict(state.public.rules),
            day=day,
            listed_on=day,
            is_practice=is_replay,
            is_replay=is_replay,
        )
        _link_interrupted_games(game, player.hand)
        game.save()
        return _create_hand(player, game, 1, deck, state, day)


def resume(form: Submission, player: Player, game: Game) -> SavedGame:
    with form.atomic_once():
        player = _advance_turn(player)
        if not (hand := game.hands.order_by("number").last()):
            raise codec.DamagedRowError
        _link_interrupted_games(game, player.hand)
        game.save(update_fields=["interrupted", "interrupted_replay", "keeps_a_game_waiting"])
        player.hand = hand
        player.save(update_fields=["hand"])
        return SavedGame(player, hand, codec.states_of(hand)[-1])


def _advance_turn(player: Player) -> Player:
    """Increment the turn counter, which also locks the player's row, and return an updated copy."""
    if not raw_sql.increment_turn(player):
        raise players.ConcurrentChangeError
    player = copy(player)
    player.turn += 1
    return player


def _create_hand(
    player: Player, game: Game, number: int, deck: Sequence[Card], state: State, day: date
) -> SavedGame:
    visitor_score, computer_score = state.public.score
    player.hand = hand = Hand(
        game=game,
        player_id=player.pk,
        number=number,
        dealer=state.public.dealer,
        deck=" ".join(map(str, deck)),
        salt=secrets.token_hex(16),
        visitor_score=visitor_score,
        computer_score=computer_score,
    )
    _set_fields(hand, _progress_fields(hand, state, player.turn, day))
    hand.save()
    if hand.ended_on:
        _update_listed_on(hand)
    player.save(update_fields=["hand"])
    return SavedGame(player, hand, state)


def _progress_fields(hand: Hand, state: State, turn: int, day: date) -> dict[str, object]:
    """Return the values of the hand's columns for its moves and, if it is over, for its result."""
    public = state.public
    moves = ", ".join(str(step.move) for step in public.history)
    if not (showdown := state.showdown()):
        # Omit the result's columns: SQLite rewrites the index of any column that an UPDATE names.
        return {"moves": moves, "is_begun": any(step.seat is VISITOR for step in public.history)}
    result = showdown.result
    if hand.game.is_replay:  # A replay ends when its hand is won, whatever the target score.
        game_winner = result.winner
    elif public.rules.columns > 1:  # Hollywood's three scores depend on all the earlier hands.
        game_winner = Tally.of([*history.results_before(hand), result], public.rules).winner
    else:
        game_winner = Tally.of([result], public.rules, start=public.score).winner
    return {
        "moves": moves,
        "is_begun": True,
        "outcome": str(result.outcome),
        "points": result.points,
        "winner": codec.seat_number(result.winner),
        "game_winner": codec.seat_number(game_winner),
        "counts_against": None if hand.game.is_practice else hand.game.level,
        "ended_at_turn": turn,
        "ended_on": day,
        "last_seen": day,
    }


def _set_fields(hand: Hand, fields: dict[str, object]) -> None:
    for name, value in fields.items():
        setattr(hand, name, value)


def _update_listed_on(latest_hand: Hand) -> None:
    """Set `Game.listed_on` to the day when the latest finished hand ended, or to `Game.day`."""
    game = latest_hand.game
    ended = game.hands.exclude(ended_on=None).order_by("-number").values_list("ended_on", flat=True)
    day = latest_hand.ended_on or ended.first() or game.day
    if day and day != game.listed_on:
        game.listed_on = day
        game.save(update_fields=["listed_on"])


def _link_interrupted_games(game: Game, hand_being_left: Hand | None) -> None:
    """If `game` is a replay of an old deal, point it to the games that the player can return to."""
    if not (hand_being_left and game.is_replay):
        return
    previous = hand_being_left.game
    if previous.is_replay:
        game.interrupted_id = previous.interrupted_id
        replay_id = previous.interrupted_replay_id if hand_being_left.outcome else previous.pk
        if replay_id != game.pk:
            game.interrupted_replay_id = replay_id
    else:
        game.interrupted_id = previous.pk
        game.interrupted_replay_id = None
    game.keeps_a_game_waiting = bool(history.game_to_resume(game))
