"""Checks the expert's figures by playing its leading moves out, in hands that the other side could
hold. Every move meets the same hands and stocks, so their differences have small margins."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from game.engine.cards import Cards
from game.engine.melds import deadwood
from game.engine.moves import Move, Seat
from game.engine.position import Position
from game.engine.public import Phase
from game.engine.state import State, play
from game.lab.margins import mean_with_margin
from game.lab.playing import result_of
from game.lab.simulation.people import People
from game.lab.workers import parallel_map
from game.opponent import expert
from game.opponent.batch.knowledge import PERSON, Knowledge, knowledge_of, move_of
from game.opponent.batch.masks import Bools, Floats, Ints
from game.opponent.expert.appraisal import context_of
from game.opponent.expert.hands import possible_hands
from game.opponent.expert.stakes import TYPICAL_HAND
from game.opponent.levels import LEVELS

# With fewer, a margin could not be trusted.
FEWEST = 30
LEADING_MOVES = 3
_WORLDS_AT_ONCE, _PEOPLE_TO_CHOOSE_FROM = 16, 200


class Figure(NamedTuple):
    mean: float
    margin: float
    """Of its 95% interval."""


class PlayedOut(NamedTuple):
    move: Move
    points: Figure
    win: Figure
    """In percent. Later hands are not played, so it uses the expert's chances by score."""
    cost: Figure
    """Against the first move."""


def batches(
    position: Position, moves: Sequence[Move], against: str, count: int
) -> Iterator[Floats]:
    """Each has some worlds' results: by world and move, the points and the chance of winning."""
    worlds = [range(count)[at : at + _WORLDS_AT_ONCE] for at in range(0, count, _WORLDS_AT_ONCE)]
    return parallel_map(partial(play_worlds, position, moves, against), worlds)


def summary(
    position: Position, moves: Sequence[Move], against: str, results: Floats
) -> list[PlayedOut]:
    points, wins = results.T
    typical = position.public.multiplier * TYPICAL_HAND
    won, lost = expert.chances_after(position, [typical, -typical], against)
    costs = (wins[0] - wins) * 2 * typical / (won - lost)

    def figure(samples: Floats, swing: float) -> Figure:
        """By the rule of three, a result that none of N play-outs met may have a chance of 3 in N.
        So no margin is less than that share of the swing from a typical win to a typical loss."""
        mean, margin = mean_with_margin(samples)
        return Figure(mean, max(margin, swing * 3 / len(samples)))

    return [
        PlayedOut(
            move,
            figure(points[at], 2 * typical),
            figure(100 * wins[at], 100 * (won - lost)),
            figure(costs[at], 2 * typical) if at else Figure(0, 0),
        )
        for at, move in enumerate(moves)
    ]


def play_worlds(position: Position, moves: Sequence[Move], against: str, worlds: range) -> Floats:
    rng, seat = np.random.default_rng(worlds.start), knowledge_of(position, against=against)
    hands = possible_hands(seat, context_of(seat).belief.hand_terms)
    held = rng.choice(hands.masks, len(worlds), p=hands.chances / hands.chances.sum(dtype=float))
    starts = [_world(position, Cards(int(mask)), rng) for mask in held]
    states = [play(state, move) for state in starts for move in moves]
    people = People.varied(_PEOPLE_TO_CHOOSE_FROM, rng)
    holders = [rng.choice(_who_could_hold(Cards(int(mask)), seat, people)) for mask in held]
    while live := [at for at, each in enumerate(states) if each.public.phase is not Phase.OVER]:
        views = {at: states[at].position(states[at].public.to_move) for at in live}
        own = {at: view for at, view in views.items() if view.seat is position.seat}
        theirs = {at: view for at, view in views.items() if at not in own}
        if against == "expert":
            replies = expert.choose_moves([*theirs.values()])
        elif against == PERSON:
            replies = [
                move_of(_One(people, holders[at // len(moves)]), theirs[at]) for at in theirs
            ]
        else:
            replies = list(map(LEVELS[against], theirs.values()))
        made = [*expert.choose_moves([*own.values()], against), *replies]
        for at, move in zip([*own, *theirs], made, strict=True):
            states[at] = play(states[at], move)
    results = list(map(result_of, states))
    signs = [{position.seat: 1, None: 0}.get(each.winner, -1) for each in results]
    points = [sign * each.points for sign, each in zip(signs, results, strict=True)]
    # With no bonus a hand can be won by 0 points, and that still decides a game of one hand.
    wins = expert.chances_after(
        position, points if position.public.rules.target else signs, against
    )
    return np.array([points, wins], np.float32).T.reshape(len(worlds), len(moves), 2)


def _who_could_hold(hand: Cards, seat: Knowledge, people: People) -> Ints:
    """Someone who has discarded from a hand that could knock does not knock whenever they can."""
    has_waited = seat.their_trail[0] != 0 and deadwood(hand) <= seat.knock_limit[0]
    return np.flatnonzero(~(people.always_knock & has_waited))


def _world(position: Position, other: Cards, rng: np.random.Generator) -> State:
    stock = list(position.unseen - other)
    held = (position.held, other) if position.seat is Seat.SOUTH else (other, position.held)
    shuffled = tuple(stock[at] for at in rng.permutation(len(stock)))
    return State(position.public, held, shuffled, position.new_card)


class _One(NamedTuple):
    """One of the people, as a player of a single hand."""

    people: People
    table: int

    def takes(self, seats: Knowledge) -> Bools:
        return self.people.takes(np.array([self.table]), seats)

    def throws(self, seats: Knowledge) -> tuple[Ints, Bools]:
        return self.people.throws(np.array([self.table]), seats)
