"""Rewrites half-typed cards word by word, so that they survive a change of the page's language."""

from collections import Counter
from collections.abc import Mapping

from game.engine.notation.typed.readings import MAX_LENGTH
from game.engine.notation.typed.words import (
    NEUTRAL_SPELLINGS,
    TABLES,
    WORD,
    Kind,
    Meaning,
    normalise,
    vocabulary_of,
)

# A form with more different words than three decks have cards is not worth the work of rewriting.
_MAX_DISTINCT_WORDS = 3 * 52


def respell(texts: Mapping[str, str], old: str, new: str) -> dict[str, str]:
    """Return a form's texts with symbols for the ranks and suits that depend on the language.

    The texts are assumed to be in the `old` language, unless English or the `new` language knows
    more of their words. A text that is too long to be read is returned unchanged.

    >>> respell({"hand": "7C 8C 9"}, "fr", "en"), respell({"hand": "7C 8H 9"}, "fr", "en")
    ({'hand': '7♥ 8♥ 9'}, {'hand': '7♣ 8H 9'})
    """
    short = {field: normalise(text) for field, text in texts.items() if len(text) <= MAX_LENGTH}
    words = Counter(word for text in short.values() for word in WORD.findall(text))
    if len(words) > _MAX_DISTINCT_WORDS:
        return dict(texts)

    def count_known_words(language: str) -> int:
        return sum(count for word, count in words.items() if _ranks_and_suits(word, language))

    language = max((code for code in (old, "en", new) if code in TABLES), key=count_known_words)
    spellings = {word: _neutral_spelling(word, language) for word in words}
    return dict(texts) | {
        field: WORD.sub(lambda word: spellings[word[0]], text) for field, text in short.items()
    }


def _neutral_spelling(word: str, language: str) -> str:
    """Return the word in symbols, or unchanged if it is unknown or every language agrees on it."""
    meanings = _ranks_and_suits(word, language) or _ranks_and_suits(word, "en", language)
    if not meanings or all(_ranks_and_suits(word, "en", code) == meanings for code in TABLES):
        return word
    return "".join(NEUTRAL_SPELLINGS[kind][value] for kind, value in meanings)


def _ranks_and_suits(word: str, *languages: str) -> list[Meaning]:
    meanings = vocabulary_of(*languages).meanings_of(word)
    parts = [meaning for meaning in meanings if meaning.kind in NEUTRAL_SPELLINGS]
    # Several suits with no rank, as "K♠" would be in French, mean that the language is wrong.
    return [] if len(parts) > 1 and all(part.kind is Kind.SUIT for part in parts) else parts
