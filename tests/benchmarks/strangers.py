"""Checks the expert's predictions about a human opponent, on scripted players that it never met.

These players follow rules of thumb, and share no code with the scripted people used in training.
"""

import sys
from collections import defaultdict
from itertools import product
from random import Random

import numpy as np

from game.engine import Rules, settle
from game.engine.melds import arrange, completions, deadwood
from game.engine.moves import Action, Move, Seat
from game.engine.position import legal_moves
from game.engine.state import deal, play
from game.lab.playing import shuffled_deck
from game.lab.workers import parallel_map
from game.opponent import expert, steady
from game.opponent.batch.observations import PERSON
from game.opponent.habits import pseudorandom, take_turn, top_melds_or_knocks
from tests.benchmarks.appraisal import Comparison

HANDS = 1500
UNDERCUT_BAND_EDGES = 0.05, 0.12, 0.3


def has_partner(card, loose):
    """Whether another loose card has the same rank, or is its neighbour in the suit."""
    return any(
        other.rank == card.rank or (other.suit == card.suit and abs(other.rank - card.rank) == 1)
        for other in loose - card
    )


def highest_lone_card(position, cards):
    loose = arrange(position.held).loose
    return max(cards, key=lambda card: (card in loose, not has_partner(card, loose), card.points))


def pair_keeper(position):
    """Takes a card for a pair or a neighbour half of the time, and knocks at once."""

    def wants(position):
        top, loose = position.public.pile[-1], arrange(position.held).loose
        has_a_spare = not all(has_partner(card, loose | top) for card in loose)
        is_tempted = has_a_spare and has_partner(top, loose) and pseudorandom(position) < 0.5
        return top_melds_or_knocks(position) or is_tempted

    return take_turn(position, wants, highest_lone_card)


def low_collector(position):
    """Takes any ace to three, and after six turns knocks only with 6 or less."""

    def wants(position):
        loose = arrange(position.held).loose
        is_low = position.public.pile[-1].points <= 3 and any(card.points > 4 for card in loose)
        return top_melds_or_knocks(position) or is_low

    move = take_turn(position, wants, highest_lone_card)
    is_late = len(position.public.clues_about(position.seat).discards) >= 6
    if move.action is Action.KNOCK and is_late and deadwood(position.held - move.card) > 6:
        return Move(Action.DISCARD, move.card)
    return move


def gin_hunter(position):
    """Plays soundly, but passes up a knock while three cards would meld and the stock is long."""
    move = steady.choose_move(position)
    if move.action is Action.KNOCK and deadwood(kept := position.held - move.card):
        outs = completions(kept) & position.unseen
        if len(outs) >= 3 and position.public.stock_count > 16:
            return Move(Action.DISCARD, move.card)
    return move


PLAYERS = {player.__name__: player for player in (pair_keeper, low_collector, gin_hunter)}


def predictions(task):
    """Record predictions for South, a `steady` that never knocks, so late knocks are tested too."""
    name, hands = task
    rng, results = Random(f"strangers {name}"), defaultdict(list)
    for number in range(hands):
        state = deal(shuffled_deck(rng), Seat(number % 2), Rules(target=100))
        while not state.showdown():
            position, theirs = state.position(state.public.to_move), state.held[Seat.NORTH]
            if position.seat is Seat.NORTH:
                state = play(state, PLAYERS[name](position))
                continue
            move = steady.choose_move(position)
            if move.action is Action.KNOCK and deadwood(kept := position.held - move.card):
                stated = expert.appraise(position, PERSON)[move].undercut
                results["undercut"].append((number, stated, settle(kept, theirs).points < 0))
                move = Move(Action.DISCARD, move.card)
            elif len(legal_moves(position)) > 2 and rng.random() < 0.1:
                holds = expert.estimate_opponent_hand([position], PERSON).holds
                results["holds"] += [(number, holds[c.index], c in theirs) for c in position.unseen]
            state = play(state, move)
    return {kind: np.array(rows, float) for kind, rows in results.items()}


def report(name, rows, edges):
    hands, stated, real = rows.T
    bands = np.searchsorted(edges, stated)
    masks = (bands == band for band in np.unique(bands))
    comparisons = (Comparison.of(hands[m].astype(int), stated[m], real[m]) for m in masks)
    print(f"{name}:", "; ".join(map(str, comparisons)))


def main(hands=HANDS):
    results = dict(zip(PLAYERS, parallel_map(predictions, product(PLAYERS, [hands])), strict=True))
    for kind, edges in ("undercut", UNDERCUT_BAND_EDGES), ("holds", (0.1, 0.2, 0.3, 0.5, 0.7)):
        for number, (name, rows) in enumerate(results.items()):
            report(f"{kind}, {name}", rows[kind], edges)
            rows[kind][:, 0] += number * hands
        report(f"{kind}, all", np.vstack([rows[kind] for rows in results.values()]), edges)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
