"""Works out what doubtful tokens mean, before the grammar pairs the ranks with their suits.

The letter "a" may be an ace, an article or a preposition. A dash may separate two cards or mean
"to". "Four 9s" is a set, although it looks like the 4 and the 9 of spades.
"""

import re
from itertools import pairwise, product

from game.engine.cards import RANKS
from game.engine.notation.typed.tokens import Gap, Problem, Token, UnreadableCardsError, quote
from game.engine.notation.typed.words import DASHES, Kind, fold

_ACE, _TWO, _THREE, _FOUR, _SEVEN = map(RANKS.index, "A2347")
# The kinds of the words in "set of", after which "7s" is a plural.
_SET_OF = {Kind.SET, Kind.OF}
_RANGE_MARKS = (*DASHES, "--", "..", "...")
# Matches a German name such as "Zehner" or "7er", which is the same in the plural.
_GERMAN_RANK_NOUN = re.compile("(?!vier$).+er")


def interpretations(tokens: list[Token], language: str) -> list[tuple[list[Token], bool]]:
    """Return each way to read the "a"s and dashes: the tokens, and whether a dash means "to"."""
    tokens = _resolve_prepositions(tokens, language)
    with_aces = _remove_articles(tokens, prefer_articles=False)
    without_aces = _remove_articles(tokens, prefer_articles=True)
    versions = [with_aces] if with_aces == without_aces else [with_aces, without_aces]
    has_dash = any(token.text_before.strip(" ") in _RANGE_MARKS for token in tokens)
    return list(product(versions, (False, True) if has_dash else (False,)))


def _resolve_prepositions(tokens: list[Token], language: str) -> list[Token]:
    """Read the Spanish or French "2 a 4" as "2 to 4". Refuse an "a" that may as well be an ace."""
    is_all_capitals = any(token.is_spelled_out and token.word.string.isupper() for token in tokens)
    spellings = ("a", "A") if is_all_capitals else ("a",)
    has_preposition_a = language in ("es", "fr")
    index = 1
    while index < len(tokens) - 1:
        previous, a, following = tokens[index - 1 : index + 2]
        if a.word[0] in spellings and a.text_before == " " and following.gap is Gap.SPACE:
            to = following._replace(text_before=" ", links=following.links | {Kind.TO})
            as_run = [*tokens[:index], to, *tokens[index + 2 :]]
            if following.kind is Kind.SUIT:
                # The French "7 a pique" may be "7 à pique" without its accent.
                in_doubt = language == "fr" and not following.links and following.next_char != ":"
            else:
                in_doubt = has_preposition_a or a.word[0] == "a"
            if has_preposition_a and _is_clearly_a_run(as_run, index, a):
                tokens = as_run
            elif in_doubt and previous.kind is Kind.RANK:
                raise UnreadableCardsError(Problem.AMBIGUOUS, quote(previous, following))
        index += 1
    return tokens


def _is_clearly_a_run(tokens: list[Token], index: int, a: Token) -> bool:
    """Return whether an "a" that stood before `tokens[index]` must have meant "to"."""
    span = _run_span(tokens, index)
    if not span or len(tokens[span]) > 2:
        return bool(span)
    # With no suit on either end, "2 a 4" may also be three ranks. Assume that it is if it is part
    # of a longer list, or if the writer uses small letters for other ranks, such as "j".
    first, last = tokens[span]
    is_in_list = [token.gap for token in _list_items(tokens, span)].count(Gap.SPACE) > 1
    rank_words = {token.word[0] for token in tokens if token.kind is Kind.RANK}
    is_unlike_a_rank = a.word[0] == "a" and rank_words.isdisjoint("bdjkqrtv")
    return is_unlike_a_rank and not is_in_list and last.value > first.value + 1


def _remove_articles(tokens: list[Token], prefer_articles: bool) -> list[Token]:
    """Leave out each "a" that is an article, and with `prefer_articles` each that may be one."""
    kept: list[Token] = []
    article = None
    for index, token in enumerate(tokens):
        is_in_list = kept and kept[-1].kind is Kind.RANK and token.gap < Gap.COMMA
        if article:
            moved = token._replace(gap=article.gap, text_before=article.text_before)
            kept.append(moved._replace(links=article.links | token.links))
            article = None
        elif not is_in_list and _is_article(token, tokens[index + 1 : index + 4], prefer_articles):
            article = token
        else:
            kept.append(token)
    return kept


def _is_article(a: Token, rest: list[Token], prefer_articles: bool) -> bool:
    if a.word[0] not in ("a", "A") or not rest or not rest[0].text_before.startswith(" "):
        return False
    first, *others = rest
    is_small = a.word[0] == "a"
    if first.follows_meld_name:
        return is_small or a.gap > Gap.SPACE
    if first.kind is not Kind.RANK or first.text_before != " ":
        return False
    is_compound = bool(others) and others[0].word is first.word
    # Someone who spells out "king" would spell out "ace" too.
    is_spelled_out = first.is_spelled_out and not is_compound
    if not others or others[0].kind is Kind.SUIT:
        return is_spelled_out or (is_small and (is_compound or Kind.AND in a.links))
    # An ace would be separated in the same way as the ranks after it: "A-5-6-7", not "a 5-6-7".
    second = others[0]
    is_uneven = second.text_before != " " and (Kind.AND not in second.links or second.value == _ACE)
    if is_uneven or is_spelled_out:
        return prefer_articles or (is_small and first.value != _TWO)
    is_run = [token.value - first.value for token in rest if token.kind is Kind.RANK] == [0, 1, 2]
    return prefer_articles and is_small and is_run


def join_runs(tokens: list[Token], dashes_mean_to: bool) -> list[Token]:
    """Replace each run that is given by its ends, such as "9♥ to J♥", by one rank and its suit."""
    tokens = list(tokens)
    index = 0
    while index < len(tokens):
        says_to = Kind.TO in tokens[index].links
        has_dash = dashes_mean_to and tokens[index].text_before.strip(" ") in _RANGE_MARKS
        span = _run_span(tokens, index) if says_to or has_dash else None
        if span and (says_to or _dash_may_mean_to(tokens, span, tokens[index].text_before)):
            first, last = (token for token in tokens[span] if token.kind is Kind.RANK)
            suits = [token for token in tokens[span] if token.kind is Kind.SUIT]
            run = first._replace(run_end=last)
            tokens[span] = [run, *suits[-1:]] if tokens[span.start] is first else [suits[0], run]
            index = span.start
        elif says_to:
            raise UnreadableCardsError(
                Problem.NOT_A_RUN, quote(*tokens[max(index - 2, 0) : index + 2])
            )
        index += 1
    return tokens


def _run_span(tokens: list[Token], index: int) -> slice | None:
    """Return the slice that holds both ends of a run, supposing "to" precedes `tokens[index]`."""
    if tokens[index].follows_meld_name or "," in tokens[index].text_before:
        return None
    # In a shape, R is a rank and S a suit: "7 to 9", "7♥ to 9♥", "♥7 to ♥9" and "7♥ to 9".
    for shape in ("RR", "RSRS", "SRSR", "RSR"):
        start = index - 1 if shape == "RR" else index - 2
        span = slice(start, start + len(shape))
        ends = tokens[span]
        if start < 0 or "".join(token.kind for token in ends) != shape:
            continue
        # The second suit is not really left out in "Pik 9 Herz-Bube" or in "9♥-J ♠".
        continues = span.stop < len(tokens) and tokens[span.stop].gap < Gap.COMMA
        if shape == "RSR" and (continues or ends[0].word is not ends[1].word):
            continue
        first, last = (token for token in ends if token.kind is Kind.RANK)
        # The ace is low, so "queen to ace" is not a run.
        is_ace_high = last.value == _ACE and first.value > _SEVEN
        suits = {token.value for token in ends if token.kind is Kind.SUIT}
        if len(suits) <= 1 and not is_ace_high and not first.run_end:
            return span
    return None


def _dash_may_mean_to(tokens: list[Token], span: slice, dash: str) -> bool:
    """Return whether a dash skips a rank and is not one of a row of dashes, as in "2-4-9"."""
    first, last = (token for token in tokens[span] if token.kind is Kind.RANK)
    has_suits = len(tokens[span]) > 2
    nearby = tokens[span.start : span.stop + 1] if has_suits else _list_items(tokens, span)
    dash_count = [token.text_before for token in nearby].count(dash)
    return dash_count == 1 and abs(first.value - last.value) > 1


def _list_items(tokens: list[Token], span: slice) -> list[Token]:
    """Return each rank that directly follows another rank, in `span` or just after its end."""
    pairs = pairwise(tokens[max(span.start - 1, 0) : span.stop + 1])
    return [right for left, right in pairs if left.kind is right.kind]


def mark_plurals(tokens: list[Token]) -> list[Token]:
    """Mark the plurals that look like one card or one rank, as in "four 9s" and "quatre as"."""
    marked: list[Token] = []
    remaining = list(tokens)
    while remaining:
        token = remaining.pop(0)
        is_joined_to_suit = token.gap is Gap.JOINED and marked and marked[-1].kind is Kind.SUIT
        if is_joined_to_suit and fold(token.word[0]) == "buben":
            # The German word for "jacks" is also the accusative singular, as in "den Herz-Buben".
            token = token._replace(kind=Kind.RANK)
        elif token.kind is Kind.RANK:
            count = _count_before(token, marked)
            is_named_set = Kind.FOUR_OF_A_KIND in token.links or token.links >= _SET_OF
            if (is_named_set or (count and count.is_spelled_out)) and _ends_in_s(token, remaining):
                token = token._replace(kind=Kind.PLURAL)
                del remaining[0]  # The "s" was taken for spades.
            elif count and _is_unchanged_plural(count, token, remaining[:3]):
                token = token._replace(kind=Kind.PLURAL)
        marked.append(token)
    return marked


def _count_before(rank: Token, earlier: list[Token]) -> Token | None:
    """Return the "three" or "four" just before a rank, unless it is an item in a list of ranks."""
    if not earlier or rank.text_before != " ":
        return None
    count = earlier[-1]
    if count.kind is not Kind.RANK or count.value not in (_THREE, _FOUR) or count.run_end:
        return None
    follows_item = any(
        (token.kind is Kind.RANK and count.gap <= Gap.SPACE and token.gap is not Gap.NONE)
        or (token.kind is Kind.SUIT and token.gap is Gap.BREAK)
        for token in earlier[-2:-1]
    )
    return None if follows_item or _GERMAN_RANK_NOUN.fullmatch(fold(count.word[0])) else count


def _ends_in_s(rank: Token, rest: list[Token]) -> bool:
    """Return whether a word is a rank and an "s", and does not begin a list like "9s 9h 9d"."""
    if not (re.fullmatch("(10|.)[sS]", rank.word[0]) and rest and rest[0].word is rank.word):
        return False
    return not any(
        token.kind is Kind.RANK and token.value == rank.value and token.gap < Gap.BREAK
        for token in rest[1:2]
    )


def _is_unchanged_plural(count: Token, rank: Token, rest: list[Token]) -> bool:
    """Return whether two ranks are a count and a plural, as in "vier Zehner" and "cuatro 8"."""
    if _GERMAN_RANK_NOUN.fullmatch(fold(rank.word[0])):
        return True
    has_suits = [token.kind for token in rest] == [Kind.SUIT] * 3
    stands_apart = all(token.gap >= Gap.COMMA for token in (count, *rest[:1]))
    # French numbers and the German seven do not change in the plural. In other cases, a list of
    # ranks would be all words or all digits.
    is_invariable = fold(count.word[0]) in ("trois", "quatre") or fold(rank.word[0]) == "sieben"
    is_mixed = count.is_spelled_out != rank.is_spelled_out
    return (is_invariable or is_mixed) and (stands_apart or has_suits)
