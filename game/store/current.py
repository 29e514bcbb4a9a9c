"""The hand on a player's table. Every move is one short compare-and-set on the turn."""

import secrets
from collections.abc import Sequence
from copy import copy
from dataclasses import asdict, dataclass
from datetime import date
from functools import cached_property

from django.utils import timezone

from game.engine.cards import Card
from game.engine.state import State
from game.guards.once import RepeatedError, Submission
from game.models import Game, Hand, Player
from game.store import past, rows, statements
from game.store.snapshot import VISITOR, Snapshot


class StaleTurnError(Exception):
    """Another request has played this turn."""


@dataclass(frozen=True)
class Saved:
    """A player's current hand: its rows, and the state that they replay to."""

    player: Player
    hand: Hand
    state: State

    @property
    def own_order(self) -> str:
        return str(self.hand.own_order)  # A damaged row may hold bytes.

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
    as_practice: bool = False,
    was_hinted: bool = False,
    own_order: str = "",
) -> Saved:
    hand = copy(saved.hand)
    fields = rows.progress(state, saved.player.turn, lambda: past.results_before(hand))
    hinted = rows.hinted_of(hand) | ({len(saved.state.public.history) + 1} if was_hinted else set())
    fields["hinted"] = " ".join(str(n) for n in sorted(hinted) if n <= len(state.public.history))
    if own_order:
        fields["own_order"] = own_order
    with form.acting_once():
        player = next_turn(saved.player)
        statements.update_hand(hand, fields)
        if as_practice:
            hand.game = copy(hand.game)
            hand.game.is_practice = True
            hand.game.save(update_fields=["is_practice"])
    for name, value in fields.items():
        setattr(hand, name, value)
    return Saved(player, hand, state)


def save_order(form: Submission, saved: Saved, own_order: str) -> Saved:
    """This is not a move, so it leaves the turn alone. Any order suits any later turn."""
    hand = copy(saved.hand)
    hand.own_order = own_order
    with form.acting_once():
        statements.update_hand(hand, {"own_order": own_order})
    return Saved(saved.player, hand, saved.state)


def save_next_hand(form: Submission, saved: Saved, deck: Sequence[Card], state: State) -> Saved:
    with form.acting_once():
        player = next_turn(saved.player)
        return _add_hand(player, saved.hand.game, saved.hand.number + 1, deck, state)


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
        game = player.games.create(
            number=player.games.count() + 1,
            level=level,
            rules=asdict(state.public.rules),
            day=day or timezone.localdate(),
            is_practice=is_replay,
            is_replay=is_replay,
            interrupted_id=_game_in_progress(player) if is_replay else None,
        )
        return _add_hand(player, game, 1, deck, state)


def return_to(form: Submission, loaded: Player, game: Game) -> Saved:
    """Put an earlier game back on the table."""
    with form.acting_once():
        player = next_turn(loaded)
        if not (hand := game.hands.order_by("number").last()):
            raise rows.DamagedError
        if game.is_replay:
            game.interrupted_id = _game_in_progress(player)
            game.save(update_fields=["interrupted"])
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


def new_player_id(form: Submission) -> int:
    """The number for a first visit's player. A form that is sent twice gets the same one."""
    return int.from_bytes(form.seed("player")[:8]) >> 1


def new_player(form: Submission) -> Player:
    # The turn starts at random, so that no tab left over from an expired session can match it.
    first_turn = {"turn": 1 + secrets.randbelow(10**12)}
    player, is_new = Player.objects.get_or_create(pk=new_player_id(form), defaults=first_turn)
    if not is_new:
        raise RepeatedError
    return player


def _game_in_progress(player: Player) -> int | None:
    """The game on the table or, if that is a replay, the game that the replay interrupted."""
    if not player.hand:
        return None
    game = player.hand.game
    return game.interrupted_id if game.is_replay else game.pk


def _add_hand(player: Player, game: Game, number: int, deck: Sequence[Card], state: State) -> Saved:
    visitor_score, computer_score = state.public.score
    player.hand = hand = Hand(
        game=game,
        number=number,
        dealer=state.public.dealer,
        deck=" ".join(map(str, deck)),
        salt=secrets.token_hex(16),
        visitor_score=visitor_score,
        computer_score=computer_score,
    )
    for name, value in rows.progress(state, player.turn, lambda: past.results_before(hand)).items():
        setattr(hand, name, value)
    hand.save()
    player.save(update_fields=["hand"])
    return Saved(player, hand, state)
