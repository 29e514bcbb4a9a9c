"""What players can observe, as arrays, and the interface of a policy that plays from them."""

from __future__ import annotations

from functools import reduce
from math import ceil
from typing import NamedTuple, Protocol, TypeVar

import numpy as np

from game.engine.cards import DECK, Card, Cards
from game.engine.moves import BIG_GIN, DRAW, PASS, TAKE, Action, Move
from game.engine.position import Position, objection
from game.engine.public import Phase
from game.engine.rules import STANDARD
from game.opponent.batch.masks import EVERY_CARD, Bools, Ints
from game.opponent.habits import plain_move

PERSON = "person"
# The kinds of opponent that the expert's networks can be told they face. None means unknown, and
# stands for a mix of the opponents met in training.
OPPONENTS = None, "gentle", "steady", "sharp", "expert", PERSON
UNKNOWN_OPPONENT = OPPONENTS.index(None)
LEVELS_THAT_ALWAYS_KNOCK = "gentle", "steady"
MAX_BONUS_IN_TRAINING = 100
# A bot's request may give any number as a limit or a bonus, so those are capped to fit an int64.
MAX_RULE_VALUE = 1_000_000
# A history packs this many of a player's discards into one integer, six bits each, latest lowest.
HISTORY_LENGTH = 10
_History = TypeVar("_History", int, Ints)


class Observations(NamedTuple):
    """What each of a batch of players can see. Every field has the shape (batch,)."""

    # These are bitmasks of cards.
    held: Ints
    pile: Ints
    top: Ints  # The discard that may be taken, or that has just been taken.
    drawn: Ints  # The card that has just been drawn from the stock.
    revealed: Ints  # The player's own cards that the opponent saw being taken.
    opponent_known: Ints  # The cards that the opponent took from the pile and still holds.
    opponent_declined: Ints
    opponent_discarded: Ints
    opponent_discarded_without_drawing: Ints
    opponent_took_last_turn: Ints
    # These are the latest discards, packed by `extend_history`.
    opponent_history: Ints
    own_history: Ints
    # These are numbers and flags.
    turns: Ints  # How many discards the player has made.
    stock_count: Ints
    is_offer: Ints  # Whether declining `top` is a pass, with no draw.
    to_go: Ints  # The points that the player needs to win the game; 1 in a one-hand game.
    opponent_to_go: Ints
    knock_limit: Ints
    gin_bonus: Ints
    undercut_bonus: Ints
    opponent_kind: Ints  # An index into `OPPONENTS`.
    is_one_hand: Ints
    table: Ints  # Which of the simulator's tables this is; 0 outside the simulator.

    @property
    def unseen(self) -> Ints:
        return EVERY_CARD & ~(self.held | self.pile | self.opponent_known)

    @property
    def opponent_one_hot(self) -> Bools:
        """A column for each known kind of opponent. An unknown opponent has a row of zeros."""
        known_kinds = np.arange(UNKNOWN_OPPONENT + 1, len(OPPONENTS))
        one_hot: Bools = self.opponent_kind[:, None] == known_kinds
        return one_hot

    def clipped_to_training_rules(self) -> Observations:
        """Cap the knock limit and the bonuses at the highest that the networks were trained on."""
        return self._replace(
            knock_limit=np.minimum(self.knock_limit, STANDARD.knock_limit),
            gin_bonus=np.minimum(self.gin_bonus, MAX_BONUS_IN_TRAINING),
            undercut_bonus=np.minimum(self.undercut_bonus, MAX_BONUS_IN_TRAINING),
        )

    def before_pick_up(self) -> Observations:
        """Undo this turn's draw or take, so that one belief serves the pick-up and the discard."""
        return self._replace(
            held=self.held & ~(self.top | self.drawn),
            pile=self.pile | self.top,
            revealed=self.revealed & ~self.top,
            stock_count=self.stock_count + (self.drawn != 0),
            **dict.fromkeys(("top", "drawn", "is_offer"), np.zeros_like(self.top)),
        )

    def after_take(self) -> Observations:
        return self._replace(
            held=self.held | self.top,
            pile=self.pile & ~self.top,
            revealed=self.revealed | self.top,
            is_offer=np.zeros_like(self.is_offer),
        )


class BatchPolicy(Protocol):
    """A player that makes its decisions for many hands at once."""

    def choose_takes(self, obs: Observations) -> Bools:
        """Return whether to take the top discard in each hand."""

    def choose_discards(self, obs: Observations) -> tuple[Ints, Bools]:
        """Return the index of the card to discard in each hand, and whether to knock."""


def extend_history(history: _History, card_index: _History) -> _History:
    return (history & (1 << 6 * (HISTORY_LENGTH - 1)) - 1) << 6 | card_index + 1


def unpack_history(histories: Ints) -> Ints:
    """Return (batch, HISTORY_LENGTH) card indexes, with the latest first and -1 as padding."""
    return (histories[:, None] >> 6 * np.arange(HISTORY_LENGTH) & 63) - 1


def _pack_history(discards: tuple[Card, ...]) -> int:
    return reduce(extend_history, [card.index for card in discards], 0)


def observe(*positions: Position, against: str | None = None) -> Observations:
    """Convert the engine's positions to arrays. `against` is one of `OPPONENTS`."""
    rows = [_observation_row(position, against) for position in positions]
    return Observations(*np.array(rows, np.int64).T.copy())


def _observation_row(position: Position, against: str | None) -> tuple[int, ...]:
    public, me = position.public, position.seat
    mine, theirs = public.clues_about(me), public.clues_about(me.other)
    may_take = public.phase is not Phase.DISCARD and not public.both_passed
    top = public.pile[-1] if may_take else public.just_taken
    target = public.rules.target
    # When a hand's points are doubled, half as many are needed to win the game.
    to_go = [max(1, ceil((target - score) / public.multiplier)) for score in public.score]
    return (
        position.held.mask,
        Cards.of(public.pile).mask,
        top.mask if top else 0,
        position.new_card.mask if position.new_card and not top else 0,
        mine.holds.mask,
        theirs.holds.mask,
        theirs.declined.mask,
        theirs.threw.mask,
        theirs.threw_without_drawing.mask,
        theirs.took_last_turn.mask,
        _pack_history(theirs.discards),
        _pack_history(mine.discards),
        len(mine.discards),
        public.stock_count,
        public.phase is Phase.OFFER,
        to_go[me],
        to_go[me.other],
        min(public.knock_limit, MAX_RULE_VALUE),
        min(public.rules.gin_bonus, MAX_RULE_VALUE),
        min(public.rules.undercut_bonus, MAX_RULE_VALUE),
        OPPONENTS.index(against),
        not target,
        0,
    )


def policy_move(policy: BatchPolicy, position: Position, table: int = 0) -> Move:
    """Return a batch policy's move. A forced draw, big gin and the fiftieth card bypass it."""
    if position.public.both_passed:
        return DRAW
    if not objection(position, BIG_GIN):
        return BIG_GIN
    if position.public.is_fiftieth_card:
        return plain_move(position)
    obs = observe(position)
    obs.table[0] = table
    if position.public.phase is Phase.DISCARD:
        [card], [knocks] = policy.choose_discards(obs)
        return Move(Action.KNOCK if knocks else Action.DISCARD, DECK[card])
    if policy.choose_takes(obs)[0]:
        return TAKE
    return PASS if position.public.phase is Phase.OFFER else DRAW
