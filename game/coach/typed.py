"""Cards as people type and paste them."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from game.engine.cards import DECK, RANKS, SUIT_NAMES, SUITS, Card, Cards

MAX_LENGTH = 1000

_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"
_RANKS = (
    {letter: rank for rank, letter in enumerate(RANKS.lower())}
    | {word: rank for rank, word in enumerate(_RANK_WORDS.split())}
    | {"10": 9, "\N{KEYCAP TEN}": 9, "deuce": 1, "trey": 2, "knave": 10}
)
_SUITS = {
    spelling: suit
    for suit, (name, symbols) in enumerate(zip(SUIT_NAMES, ("♣♧", "♦♢", "♥♡❤", "♠♤"), strict=True))
    for spelling in (name, name.removesuffix("s"), SUITS[suit].lower(), *symbols)
}
_FILLERS = ("of", "and", "the")
# Unicode has a picture of each card, such as PLAYING CARD ACE OF SPADES.
_PICTURES = {
    ord(unicodedata.lookup(f"PLAYING CARD {word} OF {name}")): f" {word}{name} "
    for word in _RANK_WORDS.split()
    for name in SUIT_NAMES
}

_TOKEN = re.compile("|".join(sorted([*_RANKS, *_SUITS, *_FILLERS], key=len, reverse=True)))
# Without this, "kings" would read as the king of spades.
_PLURAL = re.compile("|".join(f"{word}s(?!pade)" for word in _RANKS if len(word) > 2))
# The good cards before a slip in "7h8h9x", which a message can leave out.
_RUN_TOGETHER = re.compile("^(?:(?:10|[2-9tjqka])[cdhs♣♦♥♠]){2,}", re.IGNORECASE)
_WORD = re.compile(r"""[^\s,;.:|/+&_'"()\[\]{}\-\u2010-\u2027\u00ab\u00b7\u00bb\u3001\u3002]+""")


class _Half(NamedTuple):
    """A rank or a suit, and the word that it was in."""

    token: str
    word: str


def read_cards(text: str) -> Cards:
    """Raises ValueError with a sentence that names what could not be read.

    >>> read_cards("7h8h9h; ♠10, ten of Clubs")
    parse_cards('TC 7H 8H 9H TS')
    """
    if len(text) > MAX_LENGTH:
        raise ValueError(f"That is more than {MAX_LENGTH:,} characters.")
    return Cards.each_once(_cards_in(_plain(text)))


def _plain(text: str) -> str:
    """Without full-width forms, emoji selectors, keycaps and invisible marks."""
    text = unicodedata.normalize("NFKC", text).translate(_PICTURES)
    return "".join(each for each in text if unicodedata.category(each) not in ("Cf", "Me", "Mn"))


def _cards_in(text: str) -> Iterator[Card]:
    """A card is spelled within one word, or by two words in a row."""
    waiting: list[_Half] = []
    for word in _WORD.findall(text):
        halves = [_Half(token, word) for token in _tokens(word)]
        if len(halves) == 1:
            waiting += halves
            if len(waiting) == 2:
                yield _card(*waiting)
                waiting = []
        elif halves:
            if waiting:
                raise _lonely(waiting[0])
            if len(halves) % 2:
                raise _unknown(word)
            yield from map(_card, halves[::2], halves[1::2])
    if waiting:
        raise _lonely(waiting[0])


def _tokens(word: str) -> list[str]:
    lowered = word.lower()
    tokens = _TOKEN.findall(lowered)
    if "".join(tokens) != lowered or _PLURAL.search(lowered):
        raise _unknown(word)
    return [token for token in tokens if token not in _FILLERS]


def _card(first: _Half, second: _Half) -> Card:
    for rank, suit in ((first.token, second.token), (second.token, first.token)):
        if rank in _RANKS and suit in _SUITS:
            return DECK[13 * _SUITS[suit] + _RANKS[rank]]
    raise _lonely(first) if first.word.lower() == first.token else _unknown(first.word)


def _lonely(half: _Half) -> ValueError:
    missing = "suit" if half.token in _RANKS else "rank"
    return ValueError(f"“{half.word}” has no {missing}. Give each card both, as in 7h or ♠10.")


def _unknown(word: str) -> ValueError:
    word = _RUN_TOGETHER.sub("", word) or word
    shown = word if len(word) <= 40 else f"{word[:40]}…"
    return ValueError(f"“{shown}” is not a card. Write a rank and a suit, as in 7h or ♠10.")
