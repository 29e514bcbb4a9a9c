"""Carries text that is not yet a readable hand into another language, one word at a time."""

from collections import Counter
from collections.abc import Mapping

from game.engine.cards import RANKS
from game.engine.notation.typed.readings import MAX_LENGTH
from game.engine.notation.typed.tokens import plain
from game.engine.notation.typed.words import (
    TABLES,
    WORD,
    Kind,
    Meaning,
    Vocabulary,
    meanings_of,
    vocabulary,
)

_SIGNS = {
    Kind.RANK: [rank.replace("T", "10") for rank in RANKS],
    Kind.SUIT: list("♣♦♥♠"),
    Kind.FOUR: ["4x"],
}
# This is three times the cards in a deck. A form with more different words is not about cards.
_MOST_WORDS = 156


def respelled(texts: Mapping[str, str], old: str, new: str) -> dict[str, str]:
    """A form's texts, with signs for the ranks and suits that the languages do not all read alike.

    They are taken to be in the `old` language, unless English or the `new` one knows more of their
    words. A text that is too long to be read is left as it is.

    >>> respelled({"hand": "7C 8C 9"}, "fr", "en"), respelled({"hand": "7C 8H 9"}, "fr", "en")
    ({'hand': '7♥ 8♥ 9'}, {'hand': '7♣ 8H 9'})
    """
    short = {box: plain(text) for box, text in texts.items() if len(text) <= MAX_LENGTH}
    words = Counter(word for text in short.values() for word in WORD.findall(text))
    if len(words) > _MOST_WORDS:
        return dict(texts)

    def known_in(language: str) -> int:
        return sum(times for word, times in words.items() if _cards_in(word, vocabulary(language)))

    typed_in = max((language for language in (old, "en", new) if language in TABLES), key=known_in)
    signs = {word: _in_signs(word, typed_in) for word in words}
    return dict(texts) | {
        box: WORD.sub(lambda word: signs[word[0]], text) for box, text in short.items()
    }


def _in_signs(word: str, language: str) -> str:
    meant = _cards_in(word, vocabulary(language)) or _cards_in(word, vocabulary("en", language))
    if not meant or all(_cards_in(word, vocabulary("en", each)) == meant for each in TABLES):
        return word
    return "".join(_SIGNS[kind][value] for kind, value in meant)


def _cards_in(word: str, known: Vocabulary) -> list[Meaning]:
    """A word's ranks and suits. Suits alone, as K♠ would be in French, are a misreading."""
    parts = [each for each in meanings_of(word, known) if each.kind in _SIGNS]
    return [] if len(parts) > 1 and all(each.kind is Kind.SUIT for each in parts) else parts
