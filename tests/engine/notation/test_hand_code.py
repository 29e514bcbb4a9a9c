"""The text that encodes a finished hand in a shared link. Old links must keep working."""

from dataclasses import fields, replace
from random import Random
from zlib import crc32

import pytest

from game.engine import Rules
from game.engine.moves import Seat
from game.engine.notation.hand_code import PlayedHand, read_code, write_code
from game.engine.rules import NEED_AN_UPCARD
from game.engine.state import deal
from game.lab.playing import shuffled_deck
from game.web.rules.house_rules import HOUSE_RULES
from tests.helpers import cases, play_out, random_player, simple_player

# These rules affect only a whole game, so a hand's code omits them. It must encode all the others.
OF_A_GAME = {
    *("target", "hand_bonus", "game_bonus"),
    *("shutout_doubles_points", "hollywood", "next_dealer"),
}
KEPT = cases("sent-hands")
CODE = KEPT[0]["code"]


def played(rng, rules, player=simple_player):
    deck, dealer = shuffled_deck(rng), rng.choice(list(Seat))
    end = play_out(deal(deck, dealer, rules), player(rng), player(rng))
    return PlayedHand(deck, dealer, rules, [step.move for step in end.public.history])


def with_checksum(text):
    return f"{text}-{crc32(text.encode()):08x}"


@pytest.mark.parametrize("case", KEPT, ids=[case["about"] for case in KEPT])
def test_a_code_that_was_given_out_always_means_the_same_hand(case):
    hand = read_code(case["code"])
    assert " ".join(map(str, hand.deck)) == case["deck"]
    assert ", ".join(map(str, hand.moves)) == case["moves"]
    assert (hand.dealer, hand.rules) == (case["dealer"], Rules(**case["rules"]))
    result = hand.states()[-1].showdown().result
    assert [result.outcome, result.winner, result.points] == case["result"]


def test_any_hand_by_any_rules_that_the_form_allows_comes_back_the_same():
    rng = Random(1)
    most = {rule.name: rule.maximum for rule in HOUSE_RULES}
    names = [field.name for field in fields(Rules) if field.name not in OF_A_GAME]
    for _ in range(40):
        choices = {name: [0, most[name]] if most.get(name) else [False, True] for name in names}
        values = {name: rng.choice(values) for name, values in choices.items()}
        values["eleven_card_deal"] &= not any(map(values.get, NEED_AN_UPCARD))
        rules = Rules(**values)
        hand = played(rng, rules, rng.choice([simple_player, random_player]))
        assert read_code(write_code(hand)) == hand


def test_nothing_of_the_game_is_in_the_code():
    hand = read_code(CODE)
    rules = Rules(target=77, hand_bonus=5, game_bonus=9, hollywood=True, next_dealer="loser")
    assert write_code(hand._replace(rules=replace(rules, shutout_doubles_points=True))) == CODE


def test_a_code_with_any_character_changed_or_lost_is_refused():
    for place, old in enumerate(CODE):
        for new in {"", "a", "B", "1", "-", "é"} - {old}:
            with pytest.raises(ValueError, match="code"):
                read_code(CODE[:place] + new + CODE[place + 1 :])


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ("{start}-{deck}-002", "not over"),
        ("{start}-{deck}-{moves}2", "is over"),
        ("{start}-{deck}-2{moves}", "upcard"),
        (f"{{start}}-{'A' * 52}-{{moves}}", "52 cards"),
        ("{start}k11-{deck}-{moves}", "cannot be over 10"),
        ("{start}k10-{deck}-{moves}", "changed"),
        ("{start}b1k9-{deck}-{moves}", "changed"),
        ("{start}s1e1-{deck}-{moves}", "needs an upcard"),
        ("2c-{deck}-{moves}", "not the code"),
        (f"{{start}}-{{deck}}-{'1A' * 100_000}", "not the code"),
    ],
    ids=lambda text: text[:30],
)
def test_a_right_checksum_does_not_let_in_an_impossible_hand(form, cause):
    start, deck, moves, _ = CODE.split("-")
    with pytest.raises(ValueError, match=cause):
        read_code(with_checksum(form.format(start=start, deck=deck, moves=moves)))
