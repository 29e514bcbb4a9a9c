"""Ways to set up a position, shared by the tests and the benchmarks."""

import json
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from game.engine import parse_cards
from game.engine.cards import ALL_CARDS, DECK, Cards, parse_card
from game.engine.melds import arrange, deadwood
from game.engine.moves import DRAW, PASS, TAKE, Action, Move, Seat, parse_move
from game.engine.position import legal_moves
from game.engine.public import Phase
from game.engine.rules import PRESETS, STANDARD
from game.engine.state import deal, play
from game.lab.playing import shuffled_deck, states_of

ROOT = Path(__file__).parent.parent


def cases(name):
    lines = (ROOT / "tests" / "cases" / f"{name}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def stacked_deck(non_dealer, dealer, then=""):
    """Return a deck that deals these hands. `then` is the upcard and the top of the stock."""
    named = f"{non_dealer} {dealer} {then}"
    return [*map(parse_card, named.split()), *(ALL_CARDS - parse_cards(named))]


def random_hand(rng, size=10):
    return Cards.of(rng.sample(DECK, size))


def neighbouring_cards(rng, ranks):
    """Return all the cards of `ranks` consecutive ranks, shuffled. They form many melds."""
    lowest = rng.randrange(14 - ranks)
    cards = [card for card in DECK if lowest <= card.rank < lowest + ranks]
    return rng.sample(cards, len(cards))


def meld_heavy_hand(rng, size=10):
    return Cards.of(neighbouring_cards(rng, rng.randint(4, 6))[:size])


def random_showdown(rng):
    """Return a hand that can knock, and a defender's hand from the same ranks, to get lay-offs."""
    while True:
        cards = neighbouring_cards(rng, rng.randint(6, 8))
        knocker = Cards.of(cards[:10])
        if deadwood(knocker) <= 10:
            return knocker, Cards.of(cards[10:20])


def any_deal(rng, house_rules=False):
    """Return a newly dealt hand with a random dealer, target score and current score."""
    rules, target = STANDARD, rng.choice([0, 1, 100, 500])
    if house_rules:
        extras = {name: rng.random() < 0.5 for name in ("big_gin", "spades_double")}
        rules = replace(rng.choice(list(PRESETS.values())), **extras)
    score = rng.randrange(max(1, target)), rng.randrange(max(1, target))
    return deal(shuffled_deck(rng), rng.choice(list(Seat)), replace(rules, target=target), score)


def after(state, moves):
    for move in filter(None, moves.split(", ")):
        state = play(state, parse_move(move))
    return state


def play_out(state, south, north):
    *_, end = states_of(state, south, north)
    return end


def decisions_in(states):
    """Return South's moves in a hand, each with the position that it was made from."""
    return [
        (before.position(Seat.SOUTH), following.public.history[-1].move)
        for before, following in pairwise(states)
        if before.public.to_move is Seat.SOUTH
    ]


def random_player(rng):
    return lambda position: rng.choice(legal_moves(position))


def simple_player(rng):
    """Return a strategy that takes only what melds, minimises deadwood, and knocks when it can."""

    def choose_move(position):
        moves = legal_moves(position)
        if position.public.phase is not Phase.DISCARD:
            top = position.public.pile[-1]
            if TAKE in moves and top not in arrange(position.held | top).loose:
                return TAKE
            return DRAW if DRAW in moves else PASS
        left = {move.card: deadwood(position.held - move.card) for move in moves if move.card}
        card = rng.choice([card for card in left if left[card] == min(left.values())])
        knock = Move(Action.KNOCK, card)
        return knock if knock in moves else Move(Action.DISCARD, card)

    return choose_move
