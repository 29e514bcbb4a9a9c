"""Tells a plural from one card where they look alike, as in "four 9s" and "den Herz-Buben"."""

import re

from game.engine.notation.typed.tokens import Spacing, Token
from game.engine.notation.typed.words import Kind, fold

# The values of the ranks three and four, which also count the cards of a set.
_COUNTS = (2, 3)
_SET_OF = frozenset({Kind.SET, Kind.OF})


def with_plurals(tokens: list[Token]) -> list[Token]:
    kept: list[Token] = []
    at = 0
    while at < len(tokens):
        token, after = tokens[at], tokens[at + 1 : at + 4]
        count = _count_of(token, kept)
        if _is_one_jack(token, kept):
            token = token._replace(kind=Kind.RANK)
        elif _ends_in_s(token, after) and (
            (count and count.is_spelled) or Kind.FOUR in token.links or token.links >= _SET_OF
        ):
            token, at = token._replace(kind=Kind.RANKS), at + 1
        elif count and token.kind is Kind.RANK and _is_unchanged_plural(count, token, after):
            token = token._replace(kind=Kind.RANKS)
        kept.append(token)
        at += 1
    return kept


def _count_of(token: Token, before: list[Token]) -> Token | None:
    """The "three" or "four" just before a token, unless it is one of a list of ranks."""
    if not before or token.between != " " or token.kind is Kind.SUIT:
        return None
    count = before[-1]
    is_number = count.kind is Kind.RANK and count.value in _COUNTS and not count.other_end
    is_listed = any(_begins_a_list(each, count) for each in before[-2:-1])
    return count if is_number and not is_listed and not _is_a_german_noun(count) else None


def _begins_a_list(token: Token, following: Token) -> bool:
    if token.kind is Kind.RANK:
        return following.gap <= Spacing.SPACE and token.gap is not Spacing.NONE
    return token.kind is Kind.SUIT and token.gap is Spacing.BREAK


def _is_a_german_noun(rank: Token) -> bool:
    """As "Zehner" and "7er" are, in the singular and the plural alike."""
    return fold(rank.word[0]).endswith("er") and fold(rank.word[0]) != "vier"


def _is_one_jack(token: Token, before: list[Token]) -> bool:
    is_tied = bool(before) and before[-1].kind is Kind.SUIT and token.gap is Spacing.TIE
    return is_tied and fold(token.word[0]) == "buben"


def _ends_in_s(token: Token, after: list[Token]) -> bool:
    """Whether the word is a rank and an "s", which does not begin a list such as "9s 9h 9d"."""
    is_whole = bool(re.fullmatch("(10|.)[sS]", token.word[0]))
    is_listed = any(
        each.kind is Kind.RANK and each.value == token.value and each.gap < Spacing.BREAK
        for each in after[1:2]
    )
    is_card = token.kind is Kind.RANK and any(each.word is token.word for each in after[:1])
    return is_whole and is_card and not is_listed


def _is_unchanged_plural(count: Token, rank: Token, after: list[Token]) -> bool:
    """As in "vier Zehner", or in "quatre as" and "cuatro 8" when they stand apart."""
    if _is_a_german_noun(rank):
        return True
    has_suits = [each.kind for each in after] == [Kind.SUIT] * 3
    stands_apart = count.gap >= Spacing.COMMA and all(
        each.gap >= Spacing.COMMA for each in after[:1]
    )
    # No French number changes in the plural, and nor need the German seven. Elsewhere a list would
    # be all words or all figures.
    is_invariable = fold(count.word[0]) in ("trois", "quatre") or fold(rank.word[0]) == "sieben"
    return (is_invariable or count.is_spelled != rank.is_spelled) and (stands_apart or has_suits)
