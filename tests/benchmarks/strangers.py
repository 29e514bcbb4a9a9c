"""Whether the board's chances against "a person" hold for people-like players that training never
met. These are scripted by rules of thumb, and share no code with the people of the league."""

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
from game.opponent.batch.knowledge import PERSON
from game.opponent.habits import pseudorandom, take_turn, top_melds_or_knocks
from tests.benchmarks.appraisal import Comparison

HANDS = 1500
BANDS = 0.05, 0.12, 0.3


def partners(card, loose):
    near = (each for each in loose - card if each.suit == card.suit)
    return any(each.rank == card.rank for each in loose - card) or any(
        abs(each.rank - card.rank) == 1 for each in near
    )


def highest_alone(position, cards):
    loose = arrange(position.held).loose
    return max(cards, key=lambda card: (card in loose, not partners(card, loose), card.points))


def pair_keeper(position):
    """Takes a card for a pair or a neighbour half of the time, and knocks at once."""

    def wants(position):
        top, loose = position.public.pile[-1], arrange(position.held).loose
        has_a_spare = not all(partners(card, loose | top) for card in loose)
        is_tempted = has_a_spare and partners(top, loose) and pseudorandom(position) < 0.5
        return top_melds_or_knocks(position) or is_tempted

    return take_turn(position, wants, highest_alone)


def low_collector(position):
    """Takes any ace to three, and after six turns knocks only with 6 or less."""

    def wants(position):
        loose = arrange(position.held).loose
        is_low = position.public.pile[-1].points <= 3 and any(card.points > 4 for card in loose)
        return top_melds_or_knocks(position) or is_low

    move = take_turn(position, wants, highest_alone)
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


PLAYERS = {each.__name__: each for each in (pair_keeper, low_collector, gin_hunter)}


def chances(task):
    """The player is `steady`, but never knocks, so that late knocks are asked about too."""
    name, hands = task
    rng, found = Random(f"strangers {name}"), defaultdict(list)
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
                found["undercut"].append((number, stated, settle(kept, theirs).points < 0))
                move = Move(Action.DISCARD, move.card)
            elif len(legal_moves(position)) > 2 and rng.random() < 0.1:
                holds = expert.read([position], PERSON).holds
                found["holds"] += [(number, holds[c.index], c in theirs) for c in position.unseen]
            state = play(state, move)
    return {kind: np.array(rows, float) for kind, rows in found.items()}


def report(name, rows, edges):
    hands, stated, real = rows.T
    bands = np.searchsorted(edges, stated)
    each = (
        Comparison.of(hands[at].astype(int), stated[at], real[at])
        for at in (bands == band for band in np.unique(bands))
    )
    print(f"{name}:", "; ".join(map(str, each)))


def main(hands=HANDS):
    found = dict(zip(PLAYERS, parallel_map(chances, product(PLAYERS, [hands])), strict=True))
    for kind, edges in ("undercut", BANDS), ("holds", (0.1, 0.2, 0.3, 0.5, 0.7)):
        for number, (name, rows) in enumerate(found.items()):
            report(f"{kind}, {name}", rows[kind], edges)
            rows[kind][:, 0] += number * hands
        report(f"{kind}, all", np.vstack([rows[kind] for rows in found.values()]), edges)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
