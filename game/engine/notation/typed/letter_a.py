"""Tells the ace from the word "a": an English article, and Spanish or French for "to" and "of"."""

from itertools import pairwise

from game.engine.notation.typed.problems import Problem
from game.engine.notation.typed.run_ends import ranks_among, run_around
from game.engine.notation.typed.tokens import Spacing, Token, refusal
from game.engine.notation.typed.words import Kind


def with_prepositions(tokens: list[Token], language: str) -> list[Token]:
    """Read "2 a 4" as a run. Refuse an "a" that could as well be an ace as a preposition."""
    tokens, at = list(tokens), 1
    small_ranks = any(each.kind is Kind.RANK and each.word[0] in [*"bdjkqrtv"] for each in tokens)
    shouts = any(each.is_spelled for each in tokens) and tokens[0].word.string.isupper()
    while at < len(tokens) - 1:
        last, a, following = tokens[at - 1 : at + 2]
        if a.word[0] in ("a", "A" * shouts) and a.between == " " and following.gap is Spacing.SPACE:
            to = following.in_place_of(a._replace(links=frozenset({Kind.TO})))
            without = [*tokens[:at], to, *tokens[at + 2 :]]
            span = run_around(without, at) if language in ("es", "fr") else None
            if span and _is_surely_a_run(
                without, span, is_small=a.word[0] == "a" and not small_ranks
            ):
                tokens = without
            elif last.kind is Kind.RANK and _may_be_a_preposition(a, following, language):
                raise refusal(Problem.AMBIGUOUS, [last, a, following])
        at += 1
    return tokens


def _is_surely_a_run(tokens: list[Token], span: slice, is_small: bool) -> bool:
    """`is_small` says that the "a" is in lower case, and that no rank of the text is."""
    first, last = ranks_among(tokens[span])
    if tokens[span] != [first, last]:
        return True
    pairs = pairwise(tokens[max(span.start - 1, 0) : span.stop + 1])
    spaces = sum(left.kind is right.kind and right.gap is Spacing.SPACE for left, right in pairs)
    return is_small and last.value > first.value + 1 and spaces == 1


def _may_be_a_preposition(a: Token, following: Token, language: str) -> bool:
    if following.kind is Kind.SUIT:
        return language == "fr" and not following.links and following.following != ":"
    return a.word[0] == "a" or language in ("es", "fr")


def without_articles(tokens: list[Token], when_in_doubt: bool) -> list[Token]:
    """Leave out each "a" that is an article, and with `when_in_doubt` each that may be one."""
    kept: list[Token] = []
    article = None
    for at, token in enumerate(tokens):
        is_first = not (kept and kept[-1].kind is Kind.RANK and token.gap < Spacing.COMMA)
        if not article and is_first and _is_article(token, tokens[at + 1 : at + 4], when_in_doubt):
            article = token
        else:
            kept.append(token.in_place_of(article) if article else token)
            article = None
    return kept


def _is_article(a: Token, rest: list[Token], when_in_doubt: bool) -> bool:
    if a.word[0] not in ("a", "A") or not rest or rest[0].between[:1] != " ":
        return False
    first, is_small = rest[0], a.word[0] == "a"
    if first.is_named:
        return is_small or a.gap > Spacing.SPACE
    if first.kind is not Kind.RANK or first.between != " ":
        return False
    second = rest[1] if rest[1:] else None
    # Whoever spells out "king" would spell out "ace" too.
    is_spelled = first.is_spelled and not (second and second.word is first.word)
    if not second or second.kind is Kind.SUIT:
        is_one_card = Kind.AND in a.links or bool(second and second.word is first.word)
        return is_spelled or (is_small and is_one_card)
    # An ace would be joined to the list as its other ranks are: "A-5-6-7" and not "a 5-6-7".
    stands_apart = second.between != " " and (Kind.AND not in second.links or second.value == 0)
    if stands_apart or is_spelled:
        return when_in_doubt or (is_small and first.value != 1)
    is_run = [each.value - first.value for each in ranks_among(rest)] == [0, 1, 2]
    return when_in_doubt and is_small and is_run
