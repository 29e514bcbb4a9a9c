"""Reads cards as people type and paste them. docs/features.md describes what is read."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from game.engine.cards import RANKS, Card, Cards
from game.engine.melds import is_meld
from game.engine.notation.typed.grammar import Placed, cards_in
from game.engine.notation.typed.problems import Problem as Problem
from game.engine.notation.typed.problems import TypedError as TypedError
from game.engine.notation.typed.tokens import plain, tokens_in
from game.engine.notation.typed.words import TABLES, Vocabulary, mixtures, vocabulary
from game.engine.rules import HAND_SIZE

MAX_LENGTH = 1000
_INNERMOST_BRACKETS = re.compile(r"[(\[{][^()\[\]{}]*[)\]}]")


class TypedHand(NamedTuple):
    cards: Cards
    melds: tuple[Cards, ...] = ()
    """The melds that were in brackets."""


def read_cards(text: str, language: str = "en") -> Cards:
    """Raises TypedError, or RefusedError for a repeated card. Brackets mean nothing here.

    >>> read_cards("789h; ♠10, ten of Clubs")
    parse_cards('TC 7H 8H 9H TS')
    """
    return Cards.each_once(each.card for each in _read(text, language))


def read_hand(text: str, language: str = "en") -> TypedHand:
    """Like `read_cards`, but brackets mark melds. One pair may hold the deadwood instead."""
    placed = _read(text, language)
    cards = Cards.each_once(each.card for each in placed)
    brackets = {
        Cards.of(each.card for each in placed if pair.start() < each.place < pair.end()): pair[0]
        for pair in _INNERMOST_BRACKETS.finditer(plain(text))
    }
    others = [group for group in brackets if 3 <= len(group) < HAND_SIZE and not is_meld(group)]
    if len(others) > 1 or (others and cards - Cards.of(brackets)):
        raise TypedError(Problem.NOT_A_MELD, brackets[others[0]])
    return TypedHand(cards, tuple(filter(is_meld, brackets)))


def write_hand(cards: Cards, melds: Iterable[Cards] = ()) -> str:
    """Text that `read_hand` reads back alike in every language.

    >>> from game.engine import parse_cards
    >>> write_hand(parse_cards("8H 9H TH KS"), [parse_cards("8H 9H TH")])
    '(8♥ 9♥ 10♥) K♠'
    """
    melds = list(melds)
    bracketed = [f"({' '.join(map(_write_card, meld))})" for meld in melds]
    return " ".join([*bracketed, *map(_write_card, cards - Cards.of(melds))])


def _write_card(card: Card) -> str:
    return RANKS[card.rank].replace("T", "10") + "♣♦♥♠"[card.suit]


def _read(text: str, language: str) -> list[Placed]:
    """Read the text as wholly in the language or wholly in English, or else as a mixture."""
    # Plain text can be longer than the original: a card's picture becomes up to five characters.
    if len(text) > MAX_LENGTH or len(text := plain(text)) > 5 * MAX_LENGTH:
        raise TypedError(Problem.TOO_LONG)
    if language not in TABLES or language == "en":
        return list(cards_in(tokens_in(text, vocabulary("en"))))
    try:
        return _only_reading(text, [vocabulary(language), vocabulary("en")])
    except TypedError as error:
        if error.problem is Problem.AMBIGUOUS:
            raise
        return _only_reading(text, mixtures(language))


def _only_reading(text: str, vocabularies: list[Vocabulary]) -> list[Placed]:
    readings, errors = [], []
    for each in vocabularies:
        try:
            readings.append(list(cards_in(tokens_in(text, each))))
        except TypedError as error:
            errors.append(error)
    if not readings:
        raise errors[0]
    for other in readings[1:]:
        if disputed := set(other) ^ set(readings[0]):
            word = text[min(each.place for each in disputed) :].split()[0]
            raise TypedError(Problem.AMBIGUOUS, word.rstrip(",;"))
    return readings[0]
