from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from game.coach.analysis import advice_on_sketch, choices_in, other_hand, plausible_orders
from game.engine import Rules, parse_cards
from game.engine.cards import Cards, parse_card
from game.engine.moves import Action, Seat
from game.engine.notation.replay import position_after
from game.engine.notation.sketch import (
    Sketch,
    SketchError,
    complete_sketch,
    known_discard_history,
    position_of,
    sketch_of,
)
from game.engine.position import legal_moves
from game.engine.public import at_the_deal
from game.engine.state import deal
from game.lab.playing import shuffled_deck, states_of
from tests.helpers import random_player, simple_player

RULES = [
    Rules(),
    Rules(target=100, upcard_sets_limit=True, spades_double=True),
    Rules(eleven_card_deal=True),
    Rules(fiftieth_card=True, knock_limit=0),
]


def choices(rules, player, hands=6):
    rng = Random(1)
    for number in range(hands):
        first = deal(shuffled_deck(rng), Seat(number % 2), rules)
        for state in states_of(first, player(rng), player(rng)):
            if len(legal_moves(position := state.position(Seat.SOUTH))) > 1:
                yield position


def forgotten(position):
    return complete_sketch(replace(sketch_of(position), order=(), upcard=position.public.upcard))


@pytest.mark.parametrize("rules", RULES)
def test_with_its_order_a_sketch_is_the_very_position(rules):
    for position in choices(rules, random_player, hands=4):
        sketch = complete_sketch(sketch_of(position))
        back = position_of(sketch, known_discard_history(sketch))
        assert back.public.pile[-1:] == position.public.pile[-1:]
        assert set(back.public.pile) == set(position.public.pile)
        assert replace(back, public=replace(back.public, pile=position.public.pile)) == position


@pytest.mark.parametrize("rules", RULES)
def test_every_order_that_fits_leaves_the_same_cards_and_moves(rules):
    for position in choices(rules, simple_player, hands=3):
        for guess in plausible_orders(forgotten(position)):
            assert (guess.unseen, legal_moves(guess)) == (position.unseen, legal_moves(position))
            for name in ("stock_count", "knock_limit", "multiplier", "just_taken"):
                assert getattr(guess.public, name) == getattr(position.public, name)


def test_the_orders_that_fit_could_have_been_played_and_differ():
    hand, gone = parse_cards("3C 4C 5C 8D 8H 8S JH QH KH TD"), parse_cards("2S QC 6D KS 7H")
    taken, theirs = parse_cards("JS"), parse_cards("QC 6D")
    sketch = Sketch(hand=hand, top=parse_card("9C"), gone=gone, taken=taken, they_threw=theirs)
    orders = plausible_orders(complete_sketch(sketch))
    assert len(orders) > 4
    for public in (each.public for each in orders):
        dealt = at_the_deal(public.upcard, public.dealer, public.rules, public.score)
        played = position_after(dealt, (str(step.move) for step in public.history), hand).public
        assert played.history == public.history
        assert not theirs - public.clues_about(Seat.NORTH).threw


def test_the_coachs_facts_assume_no_thrower_that_was_not_given():
    hand, gone = parse_cards("3C 4C 5C 8D 8H 8S JH QH KH TD KS"), parse_cards("2S QC 6D")
    position = advice_on_sketch(
        complete_sketch(Sketch(hand=hand, top=parse_card("9C"), gone=gone)), None
    ).position
    thrown = [step.card for step in position.public.history if step.action is Action.DISCARD]
    assert thrown == [parse_card("9C")]


def test_any_sketch_at_all_is_refused_or_analysed():
    rng, analysed = Random(2), 0
    for _ in range(400):
        deck = shuffled_deck(rng)
        size, gone, taken = (
            rng.choice([10, 11]),
            rng.choice([0, 1, 5, 28, 29]),
            rng.choice([0, 1, 10]),
        )
        seen = deck[: size + 1 + gone + taken]
        details = {
            **{name: rng.choice(seen) for name in ("upcard", "took", "drew")},
            **{name: Cards.of(rng.sample(seen, 3)) for name in ("you_threw", "they_threw")},
            "order": tuple(rng.choices(seen[size - 1 :], k=rng.randint(1, 4))),
            "is_offer": True,
            "is_dealer": True,
            "top": None,
        }
        sketch = Sketch(
            hand=Cards.of(seen[:size]),
            top=seen[size],
            gone=Cards.of(seen[size + 1 : size + 1 + gone]),
            taken=Cards.of(seen[size + 1 + gone :]),
            rules=rng.choice(RULES),
        )
        with suppress(SketchError):
            sketch = complete_sketch(
                replace(sketch, **dict(rng.sample(sorted(details.items()), 2)))
            )
            advice, analysed = advice_on_sketch(sketch, "steady"), analysed + 1
            assert {each.move for each in choices_in(advice)} == set(legal_moves(advice.position))
            assert advice.hint().better.move == advice.best
            odds = other_hand(advice.orders, "steady").odds
            assert Cards.of(card for card in odds if odds[card].holds == 100) == sketch.taken
            assert sum(each.holds for each in odds.values()) == pytest.approx(1000, abs=25)
    assert analysed > 30
