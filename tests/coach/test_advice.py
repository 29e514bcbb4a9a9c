"""The coach's reasons, as values. Each test holds for any strong expert."""

import json
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from game.coach.advice import Choices, Role, clearly_best, facts
from game.coach.costs import NEAR_EQUAL
from game.engine import deadwood, parse_cards
from game.engine.cards import Cards, parse_card
from game.engine.melds import arrange
from game.engine.moves import TAKE, Action, parse_move
from game.engine.notation.json_line import read_position
from game.opponent import expert
from game.opponent.levels import LEVELS
from game.opponent.principles.keys import Principle
from tests.helpers import any_deal, decisions_in, states_of

# Ten turns each have gone by, and the computer has taken two cards.
LATE = (
    "pass, pass, draw, discard KC, draw, discard KD, draw, discard KS, draw, discard JC, "
    "draw, discard TH, take, discard JD, draw, discard 9C, draw, discard 9D, draw, discard 8S, "
    "take, discard 7C, draw, discard 7D, draw, discard 6H, draw, discard JS, draw, discard 6C, "
    "draw, discard 8C, draw, discard 5C, draw, discard 9S, draw, discard 3D, draw"
)


def holding(hand, moves="pass, pass, draw", upcard="KH", target=100):
    values = {"hand": hand, "dealer": False, "upcard": upcard, "score": [0, 0], "target": target}
    moves = list(filter(None, moves.split(", ")))
    return Choices(read_position(json.dumps(values | {"moves": moves})))


def case(choices, move, other):
    return choices.compare(parse_move(move), parse_move(other))


def test_a_card_that_only_borrows_from_a_meld_makes_none():
    choices = holding("AC 2C 3C AS 2S 9H JD JS QD KS", moves="", upcard="AH")
    assert case(choices, "take", "pass").principle is not Principle.MAKE_MELDS
    [fact] = case(choices, "pass", "take").facts
    assert fact.helps == parse_cards("4C 3S TD KD JC JH QS")


def test_a_lone_queen_goes_before_a_low_card():
    choices = holding("JC JD JS AD 2C 2H 3D 4S 6C 7C QH", upcard="8S")
    assert choices.advised == parse_move("discard QH")
    why = choices.against(parse_move("discard 3D"))
    assert why.principle is Principle.SHED_HIGH_CARDS
    assert why.facts == (facts.HigherCard(is_lone=True, deadwood=25, instead=32),)


def test_a_throw_from_an_outlined_meld_shows_the_meld_that_replaces_it():
    choices = holding("6C 6H 6S 2C 3C 3H 4H 4S 5S 7C KC", upcard="QD")
    why = case(choices, "discard 6H", "discard KC")
    assert why.facts[-1] == facts.OutOfMeld(parse_cards("4S 5S 6S"), is_spare=False)


def test_one_card_for_gin_is_no_reason_to_wait_and_the_undercut_is_one():
    hand = "QC QD QH QS 4C 4D 4H AS 2H 3S 5D"
    assert case(holding(hand), "discard 5D", "knock 5D").principle is not Principle.GO_FOR_GIN
    why = case(holding(hand, LATE), "discard 5D", "knock 5D")
    assert (why.principle, type(why.facts[0])) == (Principle.WAIT_FOR_UNDERCUT, facts.UndercutRisk)
    assert why.facts[0].deadwood == 6


def test_the_reason_to_knock_or_wait_is_not_about_which_card_is_higher():
    hand = "QC QD QH QS 4C 4D 4H AS 2H 3S 5D"
    assert case(holding(hand, LATE), "discard 5D", "knock 3S").facts[0].deadwood == 8
    assert case(holding(hand), "knock 5D", "discard 2H").principle is Principle.KNOCK_EARLY


def test_a_review_says_what_was_wrong_with_the_move_that_was_made():
    choices = holding("7D 8D 9D AD AS 2H 2S 6C QH QS KD", upcard="4H")
    why = choices.against(parse_move("discard 6C"))
    assert (why.move, why.other) == (parse_move("discard KD"), parse_move("discard 6C"))
    assert why.facts == (facts.HigherCard(is_lone=True, deadwood=32, instead=36),)


def test_cards_that_are_gone_make_a_discard_safer():
    moves = (
        "pass, pass, draw, discard 9H, draw, discard 9S, draw, discard 8C, draw, discard TC, draw"
    )
    choices = holding("2C 3C 4C QC QH QS AH 2S 4H 9C 8D", moves)
    why = case(choices, "discard 9C", "discard 8D")
    assert (why.principle, why.facts[0].ways) == (Principle.THROW_SAFE_CARDS, 0)
    assert why.cards[Role.GONE] == parse_cards("8C TC 9H 9S")


def test_the_card_that_the_computer_took_is_the_reason_not_to_feed_it():
    moves = "pass, pass, draw, discard 8H, take, discard QS, draw"
    why = holding("2C 3C 4C 5D 5H 5S AD 2S 3H 9H KC", moves, "7D").against(parse_move("discard 9H"))
    assert (why.move, why.principle) == (parse_move("discard KC"), Principle.DONT_FEED)
    assert why.cards == {Role.TAKEN: parse_cards("8H")}


def test_twins_are_close_and_no_principle_is_borrowed_to_tell_them_apart():
    choices = holding("2C 3C 4C 5H 6H 8H 9C TC AH KD KS", upcard="QH")
    why = case(choices, "discard KD", "discard KS")
    assert (why.principle, type(why.facts[0]), why.is_close) == (None, facts.Chances, True)


def test_a_move_is_clearly_best_only_by_its_own_principle_and_with_no_close_rival():
    position = holding("9C 9D 2S 4H 6D 7S JH QC KD AC", moves="", upcard="9H").position
    assert clearly_best(position, Principle.MAKE_MELDS).move == TAKE
    assert clearly_best(position, Principle.DONT_FEED) is clearly_best(position, by=99) is None


@pytest.mark.parametrize("target", [0, 100])
def test_passing_up_gin_is_a_mistake_however_safe_the_hand(target):
    hand = "3C 3H 3S 7H 8H 9H 5S 6S 7S 4C"
    offered = holding(hand, moves="", upcard="TH", target=target)
    taken = holding(f"{hand} TH", moves="take", upcard="TH", target=target)
    for choices, move in ((offered, "pass"), (taken, "discard 4C")):
        assert choices.is_mistake(parse_move(move))
        assert choices.against(parse_move(move)).facts == (facts.Gin(25, is_big=False),)


def test_only_a_card_that_may_be_thrown_can_be_asked_about():
    choices = holding("3C 4C 5C 8D 8H 8S JH QH KH TD 2S", moves="take", upcard="2S")
    assert choices.best_with(parse_card("2S")) is None
    assert choices.best_with(parse_card("8D")) == parse_move("discard 8D")


@pytest.mark.parametrize(("queen_costs", "advised"), [(2.9, "discard QH"), (3.1, "discard 6D")])
def test_a_higher_lone_card_is_kept_only_for_a_clear_gain(monkeypatch, queen_costs, advised):
    position = holding("2C 3C 4C 9C 9H 9S AH AS 3S 6D QH", upcard="8S").position
    values = expert.appraise(position)
    costs = {parse_move("discard 6D"): 0, parse_move("discard QH"): queen_costs}
    costs |= {move: 9 for move in values if move not in costs}
    priced = {move: replace(values[move], cost=cost) for move, cost in costs.items()}
    monkeypatch.setattr(expert, "appraise", lambda position: priced)
    assert Choices(position).advised == parse_move(advised)


@cache
def from_play():
    rng, found = Random(5), []
    while len(found) < 120:
        states = states_of(any_deal(rng, len(found) > 80), LEVELS["gentle"], LEVELS["steady"])
        found += [(Choices(position), played) for position, played in decisions_in(states)]
    return found


def test_the_advised_move_is_about_equal_to_the_experts_and_heads_the_ranking():
    for choices, _ in from_play()[::3]:
        assert expert.appraise(choices.position)[choices.advised].cost < 1.5 * NEAR_EQUAL
        moves, costs = zip(*choices.ranked(), strict=True)
        assert (moves[0], list(costs)) == (choices.advised, sorted(costs))


def left_by(position, move):
    return position.held - move.card


def test_every_fact_is_true_of_the_cards():
    kinds = set()
    for choices, played in from_play():
        position, public = choices.position, choices.position.public
        theirs = public.seen_in_hand(position.seat.other)
        for why in (choices.hint(), choices.against(played)):
            cards, fact = why.cards, why.facts[0]
            kinds.add(type(fact))
            assert not cards.get(Role.HELPS, Cards()) - position.unseen
            assert not cards.get(Role.GONE, Cards()) - Cards.of(public.pile) - theirs
            assert not cards.get(Role.TAKEN, Cards()) - theirs
            if isinstance(fact, facts.HigherCard | facts.BreaksMeld):
                left = [deadwood(left_by(position, move)) for move in (why.move, why.other)]
                assert [fact.deadwood, fact.instead] == left
                assert fact.deadwood < fact.instead
            if isinstance(fact, facts.MakesMeld):
                assert (why.move, deadwood(fact.meld)) == (TAKE, 0)
                assert public.pile[-1] in fact.meld
            if isinstance(fact, facts.LiveCards):
                assert len(fact.helps) > fact.instead
                for card in fact.helps:
                    assert why.other.card not in arrange(left_by(position, why.move) | card).loose
    assert {facts.HigherCard, facts.MakesMeld, facts.LiveCards, facts.Safer} <= kinds


@pytest.mark.parametrize("target", [0, 100])
def test_an_early_knock_is_explained_by_its_chances(target):
    hint = holding("3C 4C 5C 6C 8D 8H 8S AH 2D 4S KS", upcard="QD", target=target).hint()
    assert (hint.move.action, hint.other.action) == (Action.KNOCK, Action.DISCARD)
    assert hint.principle in (Principle.KNOCK_EARLY, Principle.PLAY_TO_THE_SCORE)
    assert hint.facts[0].chance > hint.facts[0].instead
