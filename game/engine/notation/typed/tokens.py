"""Turns text into ranks and suits, noting how far apart they stand and which words link them."""

from __future__ import annotations

import re
import unicodedata
from enum import IntEnum
from typing import NamedTuple

from game.engine.notation.typed.problems import Problem, TypedError
from game.engine.notation.typed.words import (
    BREAKS,
    COMMAS,
    DASHES,
    WORD,
    Kind,
    Vocabulary,
    meanings_of,
)

# Eleven cards take 55 of these when each is written like "and the seven of hearts".
MOST_MEANINGS = 80
_NAMES = frozenset({Kind.FOUR, Kind.SET, Kind.GROUP})
# The good cards before the slip in "7h8h9x", which need not be quoted.
_RUN_TOGETHER = re.compile("^(?:(?:10|[2-9tjqka])[cdhs♣♦♥♠]){2,}", re.IGNORECASE)
# Unicode has a picture of each card, in one row for each suit. Its knights are skipped.
_PICTURES = {
    0x1F0A1 + 16 * row + column: f" {rank}{suit} "
    for row, suit in enumerate("♠♥♦♣")
    for column, rank in enumerate([*"A23456789", "10", "J", "", "Q", "K"])
    if rank
}


class Spacing(IntEnum):
    NONE = 0
    TIE = 1
    """As in "7-8", "7 of hearts" and "Hearts: 7"."""
    SPACE = 2
    COMMA = 3
    BREAK = 4


class Token(NamedTuple):
    kind: Kind
    value: int
    word: re.Match[str]
    """The word that this token is, or is a part of."""
    gap: Spacing = Spacing.BREAK
    between: str = ""
    links: frozenset[Kind] = frozenset()
    """Like `gap` and `between`, this is about what stands before the token."""
    other_end: Token | None = None
    """The last rank of a run that is given by its ends."""

    @property
    def values(self) -> range:
        low, high = sorted((self.value, (self.other_end or self).value))
        return range(low, high + 1)

    @property
    def following(self) -> str:
        """The first character after the word, other than a space."""
        return self.word.string[self.word.end() : self.word.end() + 2].lstrip(" ")[:1]

    @property
    def is_spelled(self) -> bool:
        return len(self.word[0]) > 1 and self.word[0].isalpha()

    @property
    def is_named(self) -> bool:
        return bool(self.links & _NAMES)

    def in_place_of(self, other: Token) -> Token:
        return self._replace(gap=other.gap, between=other.between, links=other.links | self.links)


def plain(text: str) -> str:
    """The text without full-width forms, card pictures, invisible marks and doubled spaces."""
    text = unicodedata.normalize("NFKC", text).translate(_PICTURES | {0x2019: "'"})
    text = "".join(each for each in text if unicodedata.category(each) not in ("Cf", "Me", "Mn"))
    return re.sub(r"[^\S\r\n]+", " ", text)


def words_of(tokens: list[Token]) -> str:
    first, last = tokens[0].word, (tokens[-1].other_end or tokens[-1]).word
    return first.string[first.start() : last.end()]


def refusal(problem: Problem, tokens: list[Token]) -> TypedError:
    return TypedError(problem, words_of(tokens))


def tokens_in(text: str, vocabulary: Vocabulary) -> list[Token]:
    tokens: list[Token] = []
    links: dict[Kind, re.Match[str]] = {}
    count = 0
    for word in WORD.finditer(text):
        if not (meanings := meanings_of(word[0], vocabulary)):
            raise TypedError(Problem.NOT_A_CARD, _RUN_TOGETHER.sub("", word[0]) or word[0])
        if (count := count + len(meanings)) > MOST_MEANINGS:
            raise TypedError(Problem.TOO_MANY)
        for kind, value in meanings:
            if kind not in (Kind.RANK, Kind.RANKS, Kind.SUIT):
                links[kind] = word
                continue
            # In "7 à pique", the French word for "to" means "of".
            if meanings == [(Kind.SUIT, value)] and Kind.TO in links and links[Kind.TO][0] in "àÀ":
                links[Kind.OF] = links.pop(Kind.TO)
            tokens.append(_linked(Token(kind, value, word), tokens[-1] if tokens else None, links))
            links = {}
    if Kind.TO in links:
        raise TypedError(Problem.NOT_A_CARD, links[Kind.TO][0])
    return tokens


def _linked(token: Token, last: Token | None, links: dict[Kind, re.Match[str]]) -> Token:
    text, start = token.word.string, token.word.start()
    # A name with punctuation after it, as in "7h 8h 9h run, 2s", is of the cards before it.
    kinds = frozenset(
        kind
        for kind, word in links.items()
        if kind not in _NAMES or re.fullmatch(r"[\w :'(-]*", text[word.end() : start])
    )
    token = token._replace(links=kinds, between=text[last.word.end() : start] if last else "")
    return token._replace(gap=_gap(last, token)) if last else token


def _gap(last: Token, token: Token) -> Spacing:
    between, is_pair = token.between, (last.kind is Kind.SUIT) != (token.kind is Kind.SUIT)
    if (token.kind is Kind.SUIT and Kind.OF in token.links) or (is_pair and between.strip() == ":"):
        return Spacing.TIE
    if any(mark in between for mark in (*BREAKS, ". ")) or (token.is_named and not is_pair):
        return Spacing.BREAK
    if between in (*DASHES, "/", "+", "."):
        return Spacing.TIE
    if Kind.AND in token.links or any(mark in between for mark in COMMAS):
        return Spacing.COMMA
    return Spacing.SPACE if between else Spacing.NONE
