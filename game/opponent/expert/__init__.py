"""The strongest level, and its analysis of a position, which the coach uses.

A belief network infers the opponent's hand, and a value network predicts how the hand will end.
`game.lab.training` trains both. In these functions, `against` is the kind of opponent to assume,
from `OPPONENTS`. `orders` is one position with several equally likely orders of earlier play.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from game.engine.cards import Card, Cards
from game.engine.moves import TAKE, Move
from game.engine.position import Position, goes_gin, legal_moves
from game.engine.public import Phase
from game.opponent.batch.masks import EVERY_CARD, Floats, select, to_bools, to_floats
from game.opponent.batch.observations import Observations, observe
from game.opponent.batch.showdown import Ending
from game.opponent.batch.solver import useful_cards
from game.opponent.expert import network
from game.opponent.expert.belief import Belief
from game.opponent.expert.hands import can_enumerate_hands, possible_hands
from game.opponent.expert.policy import Context, Expert, shortlist
from game.opponent.expert.turn import Turn
from game.opponent.expert.utility import ENDINGS, GAME_NOT_LOST, GAME_NOT_WON, POINTS, UTILITY

_ENDINGS = tuple(Ending)
# A win chance that is not proved stays at least this far from 0 and from 1.
_MIN_DOUBT = 1e-9
_EXAMPLE_QUANTILES = (np.arange(3) + 0.5) / 3


@dataclass(frozen=True, slots=True)
class Appraisal:
    """The expected result of a move, if the player goes on to play as the expert would.

    A probability is exactly 0 only for what cannot happen, and `win_chance` is 1 only if a win is
    certain. The opponent is assumed to declare any gin that a discard gives them.
    """

    win_chance: float  # For the whole game, with the later hands estimated by `WinModel`.
    points: float  # The player's expected points in this hand, less the opponent's.
    endings: dict[Ending, float]  # The probability of each way for the hand to end.
    cost: float  # The win chance given up compared with the best move, converted to points.
    throw: Move | None  # The discard or knock: the move itself, or the expert's after a take.

    @property
    def undercut(self) -> float:
        """The probability that the player knocks, with this move or later, and is undercut."""
        return self.endings[Ending.LOSS_BY_UNDERCUT]


class HandEstimate(NamedTuple):
    """Probabilities about the opponent's cards. The arrays are indexed by `Card.index`."""

    holds: Floats
    wants: Floats  # The card, if discarded, would meld in their hand and lower its deadwood.
    examples: list[Cards]  # Likely hands at evenly spaced quantiles of deadwood, lowest first.
    is_complete: bool  # Whether every possible hand was counted, and not only a sample.


class DiscardGaps(NamedTuple):
    """How many points better one discard would be than another, under two hypotheses."""

    if_equally_safe: float
    without_draws: float  # If they were equally safe, and some given cards could not be obtained.


@cache
def trained() -> Expert:
    return Expert(network.load())


def choose_move(position: Position) -> Move:
    """Return the expert's move. As a level, it is never told what kind of opponent it faces."""
    moves = legal_moves(position)
    # Gin needs no evaluation. Big gin, which is better still, is the last of the legal moves.
    forced = moves if len(moves) == 1 else [move for move in moves if goes_gin(position, move)]
    return forced[-1] if forced else choose_moves([position])[0]


def choose_moves(positions: Sequence[Position], against: str | None = None) -> list[Move]:
    return [turn.evaluate()[0] for turn in _run_networks(positions, against, every_move=False)]


def appraise(position: Position, against: str | None = None) -> dict[Move, Appraisal]:
    """Appraise every legal move. The best comes first, and the others follow by rising cost."""
    return appraise_all([position], against)[0]


def appraise_all(
    positions: Sequence[Position], against: str | None = None
) -> list[dict[Move, Appraisal]]:
    """Appraise many positions in one batch, which is several times faster than one by one."""
    return [_appraise_turn(turn) for turn in _run_networks(positions, against)]


def appraise_orders(orders: Sequence[Position], against: str | None) -> dict[Move, Appraisal]:
    """Appraise one position, averaging the networks' outputs over its possible orders of play."""
    turns = _run_networks(orders, against)
    draws = [turn.draw_values for turn in turns if turn.draw_values is not None]
    average = replace(
        turns[0],
        hand_weights=np.mean([turn.hand_weights for turn in turns], axis=0),
        gin_risks=np.mean([turn.gin_risks for turn in turns], axis=0),
        discard_values={
            card: np.mean([turn.discard_values[card] for turn in turns], axis=0)
            for card in turns[0].discard_values
        },
        draw_values=np.mean(draws, axis=0) if draws else None,
    )
    return _appraise_turn(average)


def win_chances_after(
    position: Position, points: Sequence[int], against: str | None
) -> list[float]:
    """Return the probability of winning the game for each of these net results, in points."""
    win_model = trained().win_model(observe(position, against=against))
    undoubled = np.sign(points) * -(-np.abs(points) // position.public.multiplier)
    utility = win_model.utility(undoubled[:, None])
    chances: list[float] = win_model.win_chance(utility)[:, 0].tolist()
    return chances


def estimate_opponent_hand(orders: Sequence[Position], against: str | None) -> HandEstimate:
    public = orders[0].public
    obs = observe(*orders, against=against)
    # In the middle of their turn the opponent has eleven cards: a hand of ten, and one just added.
    has_eleven = public.phase is Phase.DISCARD and public.to_move is not orders[0].seat
    taken = obs.top[0] * has_eleven
    obs = obs._replace(opponent_known=obs.opponent_known & ~taken, pile=obs.pile | taken)
    weights = context_of(obs).belief.hand_weights.mean(axis=0, keepdims=True)
    masks, deadwood, chances, is_complete = possible_hands(select(obs, slice(1)), weights)
    holds, lacks = chances @ to_bools(masks | taken), chances @ ~to_bools(masks)
    if has_eleven and not taken:
        holds += to_floats(obs.unseen)[0] * lacks / (public.stock_count + 1)
    order = deadwood.argsort(kind="stable")
    picked = order[chances[order].cumsum().searchsorted(_EXAMPLE_QUANTILES)]
    examples = [Cards(mask) for mask in dict.fromkeys(masks[picked].tolist())]
    wants = chances @ useful_cards(masks)[0] / lacks.clip(1e-9)
    return HandEstimate(holds, wants, examples, is_complete)


def discard_gaps(
    orders: Sequence[Position], against: str | None, discards: tuple[Card, Card], draws: Cards
) -> DiscardGaps:
    """Return the first discard's lead over the second, with the belief altered in two ways."""
    obs = observe(*orders, against=against)
    context = context_of(obs)
    twice = np.zeros(2, np.int64)  # As an index, this repeats row 0 for each hypothesis.
    belief = Belief._make(array.mean(axis=0, keepdims=True)[twice] for array in context.belief)
    cards = [card.index for card in discards]
    for danger in (belief.wants, belief.goes_gin, belief.fits):
        danger[:, cards] = danger[0, cards].mean()
    # To make the `draws` unobtainable, pretend that they are in the opponent's melds.
    gone = [card.index for card in draws]
    belief.holds[1, gone], belief.holds_loose[1, gone], belief.discards_next[1, gone] = 1, 0, 0

    context = context.select(twice)._replace(belief=belief)
    expert = trained()._replace(exact_knocks=False)
    moves = expert.evaluate_discards(select(obs, twice), context, twice + Cards.of(discards).mask)
    first, second = (moves.play_on_values[moves.card == card, UTILITY] for card in cards)
    gaps = orders[0].public.multiplier * context.win_model.in_points(first - second)
    return DiscardGaps(*gaps.tolist())


def context_of(obs: Observations) -> Context:
    """Return the shipped expert's `Context`. For a batch of one, it is cached for the turn."""
    if len(obs.held) > 1:
        return trained().context(obs)
    return _cached_context(np.array(obs.before_pick_up()).tobytes())


@lru_cache(maxsize=32)
def _cached_context(packed_obs: bytes) -> Context:
    return trained().context(Observations(*np.frombuffer(packed_obs, np.int64)[:, None]))


def _run_networks(
    positions: Sequence[Position], against: str | None, every_move: bool = True
) -> list[Turn]:
    """Evaluate positions in one batch. Without `every_move`, hopeless discards are skipped."""
    if not positions:
        return []
    expert = trained()._replace(exact_knocks=False)  # Each `Turn` scores its own knocks.
    obs = observe(*positions, against=against)
    context = context_of(obs)
    must_discard = np.array([position.public.phase is Phase.DISCARD for position in positions])
    # Listing all the possible hands may show that the only safe discard is from a meld.
    can_enumerate = [can_enumerate_hands(position) for position in positions]
    extra_cards = np.where(can_enumerate | must_discard & every_move, EVERY_CARD, 0)
    cards = shortlist(obs.after_take()) | extra_cards & obs.held & ~obs.top
    [drawing] = (~must_discard).nonzero()
    if len(drawing):
        draws, discards = expert.evaluate_pick_ups(obs, context, cards, drawing)
        draw_values = dict(zip(drawing.tolist(), draws.play_on_values, strict=True))
    else:
        discards = expert.evaluate_discards(obs, context, cards)
        draw_values = {}
    turns = [
        Turn(
            position,
            select(obs, slice(row, row + 1)),
            context.win_model.select(slice(row, row + 1)),
            can_enumerate[row],
            context.belief.hand_weights[row : row + 1],
            context.belief.goes_gin[row],
            discard_values={},
            draw_values=draw_values.get(row),
        )
        for row, position in enumerate(positions)
    ]
    for index, card in enumerate(discards.card.tolist()):
        turns[discards.batch_index[index]].discard_values[card] = discards.play_on_values[index]
    return turns


def _appraise_turn(turn: Turn) -> dict[Move, Appraisal]:
    best, by_move, after_take = turn.evaluate()
    multiplier = turn.position.public.multiplier
    values = np.array(list(by_move.values()))
    chances = turn.win_model.win_chance(values[:, UTILITY]).clip(_MIN_DOUBT, 1 - _MIN_DOUBT)
    chances[values[:, GAME_NOT_WON] == 0] = 1
    chances[values[:, GAME_NOT_LOST] == 0] = 0
    regrets = (by_move[best][UTILITY] - values[:, UTILITY]).clip(0)
    costs = multiplier * turn.win_model.in_points(regrets)
    rows = zip(by_move, values.tolist(), chances.tolist(), costs.tolist(), strict=True)
    appraisals = {
        move: Appraisal(
            win_chance=chance,
            points=row[POINTS] * multiplier,
            endings=dict(zip(_ENDINGS, row[ENDINGS], strict=True)),
            cost=cost,
            throw=after_take if move == TAKE else move if move.action.throws_a_card else None,
        )
        for move, row, chance, cost in rows
    }
    return dict(sorted(appraisals.items(), key=lambda item: (item[0] != best, item[1].cost)))
