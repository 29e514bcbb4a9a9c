"""Memory and hand-reading puzzles, in which the visitor watches some turns before the questions.

The tests work out each answer from the pages alone.
"""

import re
from itertools import combinations

import pytest

from game.engine.cards import DECK, Cards
from game.engine.melds import is_meld
from tests.visitor import Visitor

BY_NAME = {card.name: card for card in DECK}


def watched(address):
    """Step through a puzzle to its first question. Return the visitor and the moves' text."""
    visitor, told = Visitor(), ""
    page = visitor.get(address)
    while not page.one("#question"):
        told += page.text(".step-list")
        page = visitor.get(page.one("#next")["href"])
    return visitor, told


def choices(page):
    return [BY_NAME[box["aria-label"]] for box in page.all("[name=card]")]


def named_in(text):
    return [BY_NAME[name] for name in re.findall("|".join(BY_NAME), text)]


def shown(*elements):
    return {BY_NAME[card["aria-label"]] for each in elements for card in each.select(".card")}


def lift(visitor, cards):
    address = visitor.page.one("#question")["action"]
    return visitor.get(address, check=1, card=list(map(str, cards)))


def pairs_for(card, ruled_out):
    others = [each for each in DECK if each != card and each not in ruled_out]
    return [set(pair) for pair in combinations(others, 2) if is_meld(Cards.of([card, *pair]))]


def test_a_memory_puzzle_is_answered_by_what_was_told(client):
    visitor, told = watched(client.get("/puzzles/memory").url)
    for phrase in ("the", "The computer took the"):
        offered = choices(visitor.page)
        answer = [card for card in offered if f"{phrase} {card.name}" in told]
        assert lift(visitor, offered).notice.startswith("Not all of those")
        too_few = "Those are right, but" if answer[1:] else "Tap the cards first"
        assert lift(visitor, answer[1:]).notice.startswith(too_few)
        page = lift(visitor, answer)
        assert (page.text("h2"), len(page.all(".step-list li"))) == ("That is right", len(offered))
        visitor.look_at(visitor.client.get(page.one("#next")["href"], follow=True))
    assert visitor.page.text("#next") == "Start"


def test_a_kept_memory_puzzle_has_the_same_hand():
    page = Visitor().get("/puzzles/memory/0/6")
    assert str(Cards.of(choices(page))) == "9C AD 7D TD 3H AS 9S"


@pytest.mark.parametrize("seed", [29, 88, 196])
def test_what_the_computer_collects_follows_from_the_cards_in_view(seed):
    visitor, told = watched(f"/puzzles/read/{seed}")
    page = visitor.page
    [taken] = named_in(page.text("#question > p"))
    assert f"The computer took the {taken.name}" in told
    pile, held = shown(page.all(".small-cards")[-1]), shown(page.one(".exercise-position .spread"))
    possible = set().union(*pairs_for(taken, pile | held))
    for card in set(choices(page)) - possible:
        place = "your own hand" if card in held else "is in the pile" if card in pile else "only"
        assert place in lift(visitor, [card]).notice
        assert named_in(visitor.page.notice)[0] == card
    assert "more to lift" in lift(visitor, [min(possible)]).notice
    page = lift(visitor, possible)
    [is_a_set] = {card.rank == taken.rank for card in possible}
    assert ("that rank" if is_a_set else "a run in that suit") in page.text("#verdict")
    answer, theirs, _ = map(shown, page.all(".exercise-position .spread"))
    assert (answer, len({taken, *possible} & theirs) >= 3) == (possible, True)


@pytest.mark.parametrize("seed", [4, 127, 158])
def test_the_safe_throw_follows_from_the_cards_in_view(seed):
    visitor, _ = watched(f"/puzzles/read/{seed}")
    page = visitor.page
    ruled_out = shown(page.all(".small-cards")[-1], page.one(".card-picker"))
    [safe] = [card for card in choices(page) if not pairs_for(card, ruled_out)]
    for card in set(choices(page)) - {safe}:
        *pair, thrown = named_in(lift(visitor, [card]).notice)
        assert (thrown, set(pair) in pairs_for(card, ruled_out)) == (card, True)
    page = lift(visitor, [safe])
    assert named_in(page.text("#verdict")) == [safe]
    answer, theirs, _ = map(shown, page.all(".exercise-position .spread"))
    assert (answer, ruled_out & theirs) == ({safe}, set())


def test_a_seed_far_from_any_puzzle_reaches_the_same_one_through_a_redirect(client):
    answer = client.get("/puzzles/memory/58/6?show=1", follow=True)
    assert answer.redirect_chain == [("/puzzles/memory/118/6?show=1", 302)]
    assert "/puzzles/memory/119" in answer.text
