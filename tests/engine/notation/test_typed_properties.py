from contextlib import suppress
from cProfile import Profile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.cards import DECK, Cards
from game.engine.melds import arrange
from game.engine.notation.typed import (
    Problem,
    Reader,
    UnreadableCardsError,
    read_cards,
    read_hand,
    read_in_order,
    write_hand,
)
from game.engine.notation.typed.words import TABLES, Kind
from game.engine.refusals import RefusedError
from tests import generators
from tests.generators import seeded
from tests.typed_noise import NOISE

languages = st.sampled_from(sorted(TABLES))
hands = generators.decks.map(lambda deck: deck[:11])


@seeded(200)
@given(hands, generators.rngs, st.sampled_from([str.upper, str.lower, str]))
def test_any_mix_of_spellings_gives_back_the_hand(cards, rng, case):
    def spell(card):
        rank = rng.choice([str(card)[0], str(card)[0].replace("T", "10")])
        suit = rng.choice([str(card)[1], "♣♦♥♠"[card.suit], "♣♦♥♠"[card.suit] + "\ufe0f"])
        return rng.choice([rank + suit, suit + rank, f" {card.name} "])

    text = "".join(spell(card) + rng.choice(["", " ", ",", ";", "\t", "\xa0"]) for card in cards)
    assert read_cards(case(text)) == Cards.of(cards), text


@seeded(200)
@given(hands, languages, st.booleans(), st.sampled_from([", ", "; ", "\n", " "]))
def test_ranks_listed_by_suit_give_back_the_hand(cards, language, suit_leads, separator):
    table = TABLES[language]
    ranks, suits = (
        [entry.split()[0] for entry in table[kind].split(",")] for kind in (Kind.RANK, Kind.SUIT)
    )
    of, lists = table[Kind.OF].split()[0], []
    for suit, name in enumerate(suits):
        if listed := ", ".join(ranks[card.rank] for card in cards if card.suit == suit):
            lists.append(f"{name}: {listed}" if suit_leads else f"{listed} {of} {name}")
    assert read_cards(separator.join(lists), language) == Cards.of(cards)


@seeded(100)
@given(hands, languages)
def test_a_written_hand_reads_back_with_its_melds(cards, language):
    held = Cards.of(cards)
    melds = arrange(held).melds
    assert read_hand(write_hand(held, melds), language) == (held, melds)


@seeded(150)
@given(generators.rngs, languages, st.sampled_from(["-", " \u2013 ", "to"]), st.booleans())
def test_runs_given_by_their_ends_give_back_the_hand(rng, language, link, suit_leads):
    link = link.replace("to", f" {TABLES[language][Kind.TO].split()[0]} ")
    runs, written = [], []
    for suit, size in zip(rng.sample(range(4), 3), (3, 3, 4), strict=True):
        first = 13 * suit + rng.randrange(14 - size)
        runs += DECK[first : first + size]
        ends = (write_hand(Cards.of([card])) for card in (runs[-size], runs[-1]))
        written.append(link.join(end[-1] + end[:-1] if suit_leads else end for end in ends))
    assert read_cards(", ".join(written), language) == Cards.of(runs)


@seeded(400)
@given(st.lists(st.sampled_from(NOISE) | st.characters(), max_size=12).map("".join), languages)
def test_noise_is_read_or_refused_with_a_few_words(text, language):
    try:
        outcome = read_hand(text, language).cards
    except UnreadableCardsError as error:
        outcome = error.words
    except RefusedError as error:
        outcome = error.refusal.card.name
    assert len(outcome) <= 41
    assert outcome != ""


def calls_to_read(text):
    with Profile() as profile, suppress(UnreadableCardsError, RefusedError):
        read_hand(text, "fr")
    return sum(each.callcount for each in profile.getstats())


@pytest.mark.parametrize("piece", ["7", "T K ", "x:\n", "ab: ", "1. ", "de ", "(", "\ufdfa     "])
def test_ten_times_the_text_is_at_most_about_ten_times_the_work(piece):
    short, long = (calls_to_read(f"{(piece * size)[:size]} Dh") for size in (99, 990))
    assert long < 12 * short


def calls_to_read_a_form(texts):
    reader = Reader("fr", texts[:4])
    with Profile() as profile:
        for text in texts:
            with suppress(UnreadableCardsError):
                read_in_order(text, reader)
    return sum(each.callcount for each in profile.getstats())


@pytest.mark.parametrize("cards", ["Dc Tk 7-9c a ", "2d 3d 4d ", "7c "])
def test_a_form_takes_a_bounded_amount_of_work_however_many_texts_it_has(cards):
    texts = [f"{cards * 5}{number % 8 + 2}c Rs{';' * (number // 8)}" for number in range(80)]
    assert calls_to_read_a_form(texts) < 1.5 * calls_to_read_a_form(texts[:20])


def test_a_text_with_too_many_readings_is_refused_as_that(monkeypatch):
    monkeypatch.setattr("game.engine.notation.typed.readings._MAX_STEPS", 4000)
    with pytest.raises(UnreadableCardsError) as refused:
        read_hand("x:\n" * 250 + "Dc Tk Rs 7h " * 9 + "7-9c", "fr")
    assert refused.value.problem is Problem.TOO_MUCH_WORK
