"""Carries text that is not yet a readable hand into another language, one word at a time."""

import re
from collections.abc import Iterable

from game.engine.cards import RANKS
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


def respelled(text: str, old: str, new: str, all_typed: Iterable[str] = ()) -> str:
    """The text, with signs for the ranks and suits that the languages do not all read alike.

    It is taken to be in the `old` language, unless English or the `new` one knows more of the
    words in `all_typed`, which is every box of its form.

    >>> respelled("7C 8C 9", "fr", "en"), respelled("7C 8H 9", "fr", "en")
    ('7♥ 8♥ 9', '7♣ 8H 9')
    """
    words = WORD.findall(plain(" ".join(all_typed) or text))
    typed_in = max(
        (language for language in (old, "en", new) if language in TABLES),
        key=lambda language: sum(bool(_cards_in(word, vocabulary(language))) for word in words),
    )

    def in_signs(word: re.Match[str]) -> str:
        meant = _cards_in(word[0], vocabulary(typed_in))
        meant = meant or _cards_in(word[0], vocabulary("en", typed_in))
        if not meant or all(_cards_in(word[0], vocabulary("en", each)) == meant for each in TABLES):
            return word[0]
        return "".join(_SIGNS[kind][value] for kind, value in meant)

    return WORD.sub(in_signs, plain(text))


def _cards_in(word: str, known: Vocabulary) -> list[Meaning]:
    """A word's ranks and suits. Suits alone, as K♠ would be in French, are a misreading."""
    parts = [each for each in meanings_of(word, known) if each.kind in _SIGNS]
    return [] if len(parts) > 1 and all(each.kind is Kind.SUIT for each in parts) else parts
