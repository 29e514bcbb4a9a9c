"""The hand on a player's table. Every move is one short compare-and-set on the turn."""

import logging
import secrets
from collections.abc import Sequence
from copy import copy
from dataclasses import asdict, dataclass
from datetime import date
from functools import cached_property

from django.db import DatabaseError
from django.utils import timezone

from game.engine.cards import Card
from game.engine.state import State
from game.guards.once import RepeatedError, Submission
from game.models import Game, Hand, Player
from game.store import clock, past, rows, statements
from game.store.snapshot import VISITOR, Snapshot

logger = logging.getLogger(__name__)

_FIELDS_IN_PLAY = ("moves", "is_begun", "hinted", "own_order")


class StaleTurnError(Exception):
    """Another request has played this turn, or moved the player's games."""


@dataclass(frozen=True)
class Saved:
    """A player's current hand: its rows, and the state that they lead to."""

    player: Player
    hand: Hand
    state: State

    @property
    def own_order(self) -> str:
        return str(self.hand.own_order)  # A damaged row may hold bytes.

    @property
    def is_hinted(self) -> bool:
        return len(self.state.public.history) + 1 in rows.hinted_of(self.hand)

    @property
    def is_in_progress(self) -> bool:
        return rows.is_in_progress(self.hand)

    @cached_property
    def snapshot(self) -> Snapshot:
        hand, game = self.hand, self.hand.game
        return Snapshot(
            turn=str(self.player.turn),
            level=game.level,
            is_practice=game.is_practice,
            game_number=game.number,
            hand_id=hand.pk,
            hand_number=hand.number,
            fingerprint=rows.proof_of(hand).fingerprint,
            position=self.state.position(VISITOR),
            showdown=self.state.showdown(),
            result=rows.result_of(hand),
            game_winner=rows.seat_of(hand.game_winner),
            is_hinted=self.is_hinted,
        )


def load_player(player_id: int) -> Player | None:
    """Load a player with their current hand and its game, in one query."""
    player = statements.player_with_hand(player_id)
    return load_player(player.joined_id) if player and player.joined_id else player


def saved_for(player: Player | None) -> Saved | None:
    """The player's current hand, or None if they have none or it is damaged."""
    if not player or not player.hand:
        return None
    try:
        return Saved(player, player.hand, rows.states_of(player.hand)[-1])
    except rows.DamagedError:
        return None


def save_moves(
    form: Submission,
    saved: Saved,
    state: State,
    day: date,
    as_practice: bool = False,
    own_order: str = "",
) -> Saved:
    hand = copy(saved.hand)
    hand.game = copy(hand.game)
    hand.game.is_practice = as_practice or hand.game.is_practice
    fields = _progress(hand, state, saved.player.turn, day)
    made = len(state.public.history)
    fields["hinted"] = rows.numbers_text(
        number for number in rows.hinted_of(hand) if number <= made
    )
    if own_order:
        fields["own_order"] = own_order
    if not (as_practice or fields["outcome"]):
        # SQLite would rewrite the index of every column that is named, though none has changed.
        fields = {name: fields[name] for name in _FIELDS_IN_PLAY if name in fields}
    with form.acting_once():
        player = next_turn(saved.player)
        statements.update_hand(hand, fields)
        for name, value in fields.items():
            setattr(hand, name, value)
        if as_practice:
            hand.game.save(update_fields=["is_practice"])
            hand.game.hands.update(counts_against=None)
        if as_practice or hand.ended_on:
            _list_by_latest_hand(hand)
    return Saved(player, hand, state)


def note_hint(saved: Saved) -> Saved:
    """Store that a hint was seen for the coming move. The turn is left alone."""
    if saved.is_hinted:
        return saved
    hand = copy(saved.hand)
    hand.hinted = rows.numbers_text({*rows.hinted_of(hand), len(saved.state.public.history) + 1})
    try:
        Hand.objects.filter(pk=hand.pk, moves=hand.moves).update(hinted=hand.hinted)
    except DatabaseError as error:  # The player can have the hint all the same.
        logger.error("A hint could not be noted: %s", error)
    return Saved(saved.player, hand, saved.state)


def save_order(form: Submission, saved: Saved, own_order: str) -> Saved:
    """This is not a move, so it leaves the turn alone. Any order suits any later turn."""
    hand = copy(saved.hand)
    hand.own_order = own_order
    with form.acting_once():
        statements.update_hand(hand, {"own_order": own_order})
    return Saved(saved.player, hand, saved.state)


def save_next_hand(
    form: Submission, saved: Saved, deck: Sequence[Card], state: State, day: date
) -> Saved:
    with form.acting_once():
        player = next_turn(saved.player)
        return _add_hand(player, saved.hand.game, saved.hand.number + 1, deck, state, day)


def save_new_game(
    form: Submission,
    loaded: Player | None,
    level: str,
    deck: Sequence[Card],
    state: State,
    day: date | None = None,
    is_replay: bool = False,
) -> Saved:
    with form.acting_once():
        player = next_turn(loaded) if loaded else new_player(form)
        day = day or timezone.localdate()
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
        _interrupt(player.hand, game)
        game.save()
        return _add_hand(player, game, 1, deck, state, day)


def return_to(form: Submission, loaded: Player, game: Game) -> Saved:
    """Put an earlier game back on the table."""
    with form.acting_once():
        player = next_turn(loaded)
        if not (hand := game.hands.order_by("number").last()):
            raise rows.DamagedError
        _interrupt(player.hand, game)
        game.save(update_fields=["interrupted", "interrupted_replay", "keeps_a_game_waiting"])
        player.hand = hand
        player.save(update_fields=["hand"])
        return Saved(player, hand, rows.states_of(hand)[-1])


def next_turn(loaded: Player) -> Player:
    """Lock the player for this transaction, unless a turn was played since they were loaded."""
    if not statements.raise_turn(loaded):
        raise StaleTurnError
    player = copy(loaded)
    player.turn += 1
    return player


def lock(player_id: int) -> Player:
    """Lock the player for this transaction, unless their games have gone to another."""
    if player := Player.objects.select_for_update().filter(pk=player_id, joined=None).first():
        return player
    raise StaleTurnError


def hold(player_id: int) -> bool:
    """Keep the player from being deleted during this transaction. False if that has happened."""
    return Player.objects.select_for_update().filter(pk=player_id).exists()


def new_player_id(form: Submission) -> int:
    """The number for a first visit's player. A form that is sent twice gets the same one."""
    return int.from_bytes(form.seed("player")[:8]) >> 1


def new_player(form: Submission) -> Player:
    # The turn starts at random, so that no tab left over from an expired session can match it.
    start = {"turn": 1 + secrets.randbelow(10**12), "last_played": clock.today()}
    player, is_new = Player.objects.get_or_create(pk=new_player_id(form), defaults=start)
    if not is_new:
        raise RepeatedError
    return player


def _interrupt(on_the_table: Hand | None, game: Game) -> None:
    """Set the games that wait while this one is played, if it is a replay."""
    if not (on_the_table and game.is_replay):
        return
    left = on_the_table.game
    if left.is_replay:
        game.interrupted_id = left.interrupted_id
        waiting = left.interrupted_replay_id if on_the_table.outcome else left.pk
        if waiting != game.pk:
            game.interrupted_replay_id = waiting
    else:
        game.interrupted_id, game.interrupted_replay_id = left.pk, None
    game.keeps_a_game_waiting = bool(past.game_to_resume(game))


def _progress(hand: Hand, state: State, turn: int, day: date) -> dict[str, object]:
    fields = rows.progress(state, turn, day, lambda: past.results_before(hand))
    if hand.game.is_replay:  # It is over once its hand is won, whatever its target.
        fields["game_winner"] = fields["winner"]
    is_counted = fields["outcome"] and not hand.game.is_practice
    return fields | {"counts_against": hand.game.level if is_counted else None}


def _list_by_latest_hand(latest: Hand) -> None:
    """Set `listed_on`, after a game's latest hand has ended or had a move taken back."""
    game = latest.game
    ended = game.hands.exclude(ended_on=None).order_by("-number").values_list("ended_on", flat=True)
    if (day := latest.ended_on or ended.first() or game.day) and day != game.listed_on:
        game.listed_on = day
        game.save(update_fields=["listed_on"])


def _add_hand(
    player: Player, game: Game, number: int, deck: Sequence[Card], state: State, day: date
) -> Saved:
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
    for name, value in _progress(hand, state, player.turn, day).items():
        setattr(hand, name, value)
    hand.save()
    if hand.ended_on:
        _list_by_latest_hand(hand)
    player.save(update_fields=["hand"])
    return Saved(player, hand, state)
