"""Checks the expert's figures by Monte Carlo rollouts, which the commands call play-outs.

Every move is played out against the same sampled hands and stocks, so that the differences between
moves have small margins of error.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from game.engine.cards import Cards
from game.engine.melds import deadwood
from game.engine.moves import Move, Seat
from game.engine.position import Position
from game.engine.public import Phase
from game.engine.state import State, play
from game.lab.margins import mean_with_margin
from game.lab.people import People
from game.lab.playing import result_of, win_sign
from game.lab.workers import parallel_map
from game.opponent import expert
from game.opponent.batch.masks import Floats, Ints
from game.opponent.batch.observations import PERSON, Observations, observe, policy_move
from game.opponent.expert.hands import possible_hands
from game.opponent.expert.utility import TYPICAL_HAND_POINTS
from game.opponent.levels import LEVELS

MOVES_PLAYED_OUT = 3
_BATCH_SIZE = 16
_PEOPLE_TO_CHOOSE_FROM = 200


class Estimate(NamedTuple):
    mean: float
    margin: float  # The half-width of the 95% confidence interval.


class PlayedOut(NamedTuple):
    move: Move
    points: Estimate
    win: Estimate  # In percent. Later hands are not played, so this uses the expert's win model.
    cost: Estimate  # In points, compared with the first move.


def play_out(
    position: Position, moves: Sequence[Move], against: str, count: int
) -> list[PlayedOut]:
    """Play each move out `count` times, on every core, and summarise the results."""
    batches = [range(count)[start : start + _BATCH_SIZE] for start in range(0, count, _BATCH_SIZE)]
    results = []
    # disable=None shows the progress bar only on a terminal.
    with tqdm(total=count, unit=" play-outs", leave=False, disable=None) as bar:
        for batch in parallel_map(partial(rollouts, position, moves, against), batches):
            results.append(batch)
            bar.update(len(batch))
    return summarise(position, moves, against, np.concatenate(results))


def summarise(
    position: Position, moves: Sequence[Move], against: str, results: Floats
) -> list[PlayedOut]:
    points, wins = results.T
    typical = position.public.multiplier * TYPICAL_HAND_POINTS
    won, lost = expert.win_chances_after(position, [typical, -typical], against)
    costs = (wins[0] - wins) * 2 * typical / (won - lost)

    def estimate(samples: Floats, loss_to_win: float) -> Estimate:
        # By the rule of three, a result that none of N rollouts met may have a probability of 3/N.
        # So no margin is less than that share of the gap between a typical loss and a typical win.
        mean, margin = mean_with_margin(samples)
        return Estimate(mean, max(margin, loss_to_win * 3 / len(samples)))

    return [
        PlayedOut(
            move,
            estimate(points[rank], 2 * typical),
            estimate(100 * wins[rank], 100 * (won - lost)),
            estimate(costs[rank], 2 * typical) if rank else Estimate(0, 0),
        )
        for rank, move in enumerate(moves)
    ]


def rollouts(position: Position, moves: Sequence[Move], against: str, numbers: range) -> Floats:
    """Return (rollouts, moves, 2) net points and win chances. `numbers.start` is the seed."""
    rng = np.random.default_rng(numbers.start)
    obs = observe(position, against=against)
    hands = possible_hands(obs, expert.context_of(obs).belief.hand_weights)
    masks = rng.choice(hands.masks, len(numbers), p=hands.chances / hands.chances.sum(dtype=float))
    opponent_hands = list(map(Cards, masks.tolist()))
    starts = [_full_state(position, hand, rng) for hand in opponent_hands]
    states = [play(state, move) for state in starts for move in moves]
    people = People(_PEOPLE_TO_CHOOSE_FROM, rng)
    chosen = [rng.choice(_who_could_hold(hand, obs, people)) for hand in opponent_hands]
    while live := [i for i, state in enumerate(states) if state.public.phase is not Phase.OVER]:
        views = {i: states[i].position(states[i].public.to_move) for i in live}
        own = {i: view for i, view in views.items() if view.seat is position.seat}
        theirs = {i: view for i, view in views.items() if i not in own}
        if against == "expert":
            replies = expert.choose_moves([*theirs.values()])
        elif against == PERSON:
            replies = [policy_move(people, theirs[i], chosen[i // len(moves)]) for i in theirs]
        else:
            replies = list(map(LEVELS[against], theirs.values()))
        made = [*expert.choose_moves([*own.values()], against), *replies]
        for i, move in zip([*own, *theirs], made, strict=True):
            states[i] = play(states[i], move)
    results = list(map(result_of, states))
    signs = [win_sign(result, position.seat) for result in results]
    points = [sign * result.points for sign, result in zip(signs, results, strict=True)]
    # Without bonuses a hand can be won by 0 points, which still decides a one-hand game.
    deciding = points if position.public.rules.target else signs
    wins = expert.win_chances_after(position, deciding, against)
    return np.array([points, wins], np.float32).T.reshape(len(numbers), len(moves), 2)


def _who_could_hold(hand: Cards, obs: Observations, people: People) -> Ints:
    """Return the indexes of the people who could hold this hand without having knocked with it."""
    has_waited = obs.opponent_history[0] != 0 and deadwood(hand) <= obs.knock_limit[0]
    return np.flatnonzero(~(people.always_knock & has_waited))


def _full_state(position: Position, other: Cards, rng: np.random.Generator) -> State:
    """Complete a position with the opponent's hand, and a shuffled stock of the other cards."""
    stock = list(position.unseen - other)
    held = (position.held, other) if position.seat is Seat.SOUTH else (other, position.held)
    shuffled = tuple(stock[index] for index in rng.permutation(len(stock)))
    return State(position.public, held, shuffled, position.new_card)
