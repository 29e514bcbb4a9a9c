"""The evidence that lets a player check that a deal was fair."""

import shutil
import subprocess
from dataclasses import replace
from random import Random

import pytest

from game import services
from game.engine.cards import DECK
from game.engine.moves import Seat
from game.engine.rules import PRESETS, Rules
from game.lab.playing import shuffled_deck
from game.models import Hand
from game.opponent.levels import LEVELS
from tests import positions
from tests.benchmarks.evenness import p_values
from tests.visitor import Visitor

real_shuffle = services.shuffled_deck


def fingerprint(page):
    return page.one("#fingerprint")["data-sha256"]


@pytest.mark.skipif(not shutil.which("sha256sum"), reason="It runs sha256sum.")
def test_the_command_on_the_page_gives_the_fingerprint_shown_at_the_deal():
    visitor = Visitor()
    dealt = visitor.post("/new")
    assert not visitor.client.get("/deal").text.count('id="proof"')
    assert {fingerprint(page) for page in visitor.pages_until("game-over")} == {fingerprint(dealt)}

    page = visitor.get("/deal")
    output = subprocess.check_output(page.text("#command"), shell=True, text=True)
    assert output.split()[0] == fingerprint(dealt)
    salt, *deck = page.one("#proof")["data-text"].split(" ")
    assert (len(salt), sorted(deck)) == (32, sorted(map(str, DECK)))
    assert (set(deck[:10]), [deck[20]]) == (set(dealt.cards("#hand")), dealt.cards("#discard"))


def test_the_proof_stays_that_of_the_last_finished_hand_while_the_next_is_played():
    visitor = Visitor(positions.KNOCKED)
    first, second = fingerprint(visitor.page), fingerprint(visitor.move("next"))
    page, [finished, _] = visitor.get("/deal"), Hand.objects.order_by("pk")
    assert page.one("#proof")["data-text"] == f"{finished.salt} {finished.deck}"
    assert first != second
    assert second in page.html


def test_neither_the_level_nor_the_rules_have_a_way_into_the_deal(monkeypatch):
    monkeypatch.setattr(services, "shuffled_deck", real_shuffle)
    deals = set()
    for level, rules in zip([*LEVELS] * 2, PRESETS, strict=False):
        rng = Random(1)  # The same random numbers each time, in place of SystemRandom.
        monkeypatch.setattr(services.secrets, "SystemRandom", lambda rng=rng: rng)
        Hand.objects.all().delete()
        visitor = Visitor()
        visitor.post("/new", level=level, rules=rules, target=500)
        list(visitor.pages_until("hand-over"))
        visitor.move("next")
        deals.add(tuple(Hand.objects.order_by("pk").values_list("deck", flat=True)))
    [(first, second)] = deals
    assert first != second


def test_the_test_of_evenness_tells_a_fair_shuffle_from_a_careless_one():
    rng = Random(1)

    def careless():
        deck = list(DECK)
        for place in range(52):
            other = rng.randrange(52)
            deck[place], deck[other] = deck[other], deck[place]
        return deck

    def least_p(shuffle):
        return min(p_values(shuffle, lambda: rng.choice(list(Seat)), 3000).values())

    assert least_p(careless) < 1e-6 < 0.01 < least_p(lambda: shuffled_deck(rng))


def test_an_eleven_card_deal_is_reviewed_with_no_word_of_an_upcard():
    rules = Rules(eleven_card_deal=True)
    visitor = Visitor(replace(positions.OFFER, then="KS", moves="knock KS", rules=rules))
    review = visitor.page.one("#review")["href"]
    page = visitor.get(f"{review}/1")
    assert (len(page.cards("#hand")), page.text("#deadwood")) == (11, "You: deadwood 20")
    assert page.one("[data-move='knock KS']")["data-deadwood"] == "10"
    assert "your eleventh" in visitor.get("/deal").text(".panel")
    assert "The computer dealt.\n" in visitor.client.get(f"{review}/text").text
