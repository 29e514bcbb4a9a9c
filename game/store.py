"""Between the database and the engine. Every write is one short compare-and-set on the turn."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import asdict, dataclass
from functools import cached_property

from django.db import transaction

from game.engine.cards import Card, parse_card
from game.engine.moves import Seat, parse_move
from game.engine.result import Result
from game.engine.rules import Rules
from game.engine.scoring import Outcome
from game.engine.state import State, deal, play
from game.models import FORMAT_VERSION, Game, Hand, Player
from game.snapshot import VISITOR, Snapshot


class StaleTurnError(Exception):
    """Another request has played this turn."""


@dataclass(frozen=True)
class Saved:
    """A player's current hand: its rows, and the state that they replay to."""

    player: Player
    hand: Hand
    state: State

    @cached_property
    def snapshot(self) -> Snapshot:
        return Snapshot(
            turn=str(self.player.turn),
            level=self.hand.game.level,
            game_number=self.hand.game.number,
            hand_number=self.hand.number,
            view=self.state.view(VISITOR),
            showdown=self.state.showdown(),
            result=_stored_result(self.hand),
        )


def load(player_id: int) -> Saved | None:
    try:
        player = Player.objects.select_related("hand__game").get(pk=player_id)
    except Player.DoesNotExist:
        return None
    return Saved(player, player.hand, _replay(player.hand)) if player.hand else None


def results(saved: Saved) -> list[Result]:
    """Of the current game's finished hands, in order."""
    hands = saved.hand.game.hands.filter(number__lte=saved.hand.number).order_by("number")
    return [result for hand in hands if (result := _stored_result(hand))]


def save_moves(saved: Saved, state: State) -> Saved:
    fields = _progress(state)
    with _next_turn(saved.player) as player:
        Hand.objects.filter(pk=saved.hand.pk).update(**fields)
    hand = copy(saved.hand)
    for name, value in fields.items():
        setattr(hand, name, value)
    return Saved(player, hand, state)


def save_next_hand(saved: Saved, deck: Sequence[Card], state: State) -> Saved:
    with _next_turn(saved.player) as player:
        return _add_hand(player, saved.hand.game, saved.hand.number + 1, deck, state)


def save_new_game(saved: Saved | None, level: str, deck: Sequence[Card], state: State) -> Saved:
    with _next_turn(saved.player) if saved else _new_player() as player:
        number = saved.hand.game.number + 1 if saved else 1
        game = player.games.create(number=number, level=level, rules=asdict(state.table.rules))
        return _add_hand(player, game, 1, deck, state)


@contextmanager
def _new_player() -> Iterator[Player]:
    # Counting from a random start, no tab left over from an expired session can match the turn.
    with transaction.atomic():
        yield Player.objects.create(turn=1 + secrets.randbelow(10**12))


@contextmanager
def _next_turn(loaded: Player) -> Iterator[Player]:
    """A transaction that goes ahead only if no turn was played since the player was loaded."""
    player = copy(loaded)
    player.turn += 1
    with transaction.atomic():
        if not Player.objects.filter(pk=player.pk, turn=loaded.turn).update(turn=player.turn):
            raise StaleTurnError
        yield player


def _add_hand(player: Player, game: Game, number: int, deck: Sequence[Card], state: State) -> Saved:
    visitor_score, computer_score = state.table.score
    player.hand = hand = game.hands.create(
        number=number,
        dealer=state.table.dealer,
        deck=" ".join(map(str, deck)),
        salt=secrets.token_hex(16),
        visitor_score=visitor_score,
        computer_score=computer_score,
        **_progress(state),
    )
    player.save(update_fields=["hand"])
    return Saved(player, hand, state)


def _progress(state: State) -> dict[str, object]:
    fields: dict[str, object] = {"moves": ", ".join(str(step.move) for step in state.table.history)}
    if showdown := state.showdown():
        fields |= asdict(showdown.result)
    return fields


def _stored_result(hand: Hand) -> Result | None:
    if not hand.outcome:
        return None
    winner = None if hand.winner is None else Seat(hand.winner)
    return Result(Outcome(hand.outcome), winner, hand.points)


def _replay(hand: Hand) -> State:
    if hand.game.format_version != FORMAT_VERSION:
        raise ValueError(f"{hand} has the unknown format {hand.game.format_version}.")
    deck = [parse_card(text) for text in hand.deck.split()]
    score = hand.visitor_score, hand.computer_score
    state = deal(deck, Seat(hand.dealer), Rules(**hand.game.rules), score)
    for text in filter(None, hand.moves.split(", ")):
        state = play(state, parse_move(text))
    return state
