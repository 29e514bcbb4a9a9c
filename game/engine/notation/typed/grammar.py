"""Decides which suit each rank has, and refuses where that is in doubt.

    text   = (set | chain)*
    set    = "four" plural | [count] rank suit suit suit [suit]
    chain  = (suit rank+)* (rank+ suit)*  |  (suit rank+)* heading  |  heading (rank+ suit)*

A heading is a suit with no ranks of its own. A chain ends between two suits, and at a break
between two ranks.
"""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from game.engine.cards import DECK, Card
from game.engine.notation.typed.problems import Problem
from game.engine.notation.typed.tokens import Spacing, Token, refusal, words_of
from game.engine.notation.typed.words import DASHES, Kind

_SHORTEST_MELD = 3
_ALL_SUITS = [0, 1, 2, 3]


class Placed(NamedTuple):
    card: Card
    place: int
    """Where the card's rank stands in the text."""
    words: str


def cards_in(tokens: list[Token]) -> Iterator[Placed]:
    chain: list[Token] = []
    at = 0
    while at < len(tokens):
        token = tokens[at]
        size, rank, suits = _set_at(tokens[at : at + 6])
        if chain and (size or _ends_chain(chain[-1], token)):
            yield from _read_chain(chain)
            chain = []
        if size:
            yield from (each for suit in suits for each in _placed([rank], suit))
        else:
            chain.append(token)
        at += size or 1
    if chain:
        yield from _read_chain(chain)


def _placed(ranks: list[Token], suit: int) -> Iterator[Placed]:
    for rank in ranks:
        for value in rank.values:
            yield Placed(DECK[13 * suit + value], rank.word.start(), words_of([rank]))


def _set_at(tokens: list[Token]) -> tuple[int, Token, list[int]]:
    """How many of the first tokens name a set, which may be none, with its rank and its suits."""
    first = tokens[0]
    if first.kind is Kind.SUIT:
        return 0, first, []
    is_counted = any(each.kind is Kind.RANKS and each.gap is Spacing.SPACE for each in tokens[1:2])
    size = 1 + is_counted
    rank, rest = tokens[size - 1], tokens[size:]
    count = first.value + 1 if is_counted else len(_ALL_SUITS) * (Kind.FOUR in first.links)
    if (suits := _listed_suits(rank, rest)) and count in (0, len(suits)):
        return size + len(suits), rank, suits
    if count == len(_ALL_SUITS):
        if not any(each.gap <= Spacing.TIE for each in rest[:1]):
            return size, rank, _ALL_SUITS
        if rank.kind is Kind.RANKS:
            raise refusal(Problem.AMBIGUOUS, tokens[: size + 1])
    elif rank.kind is Kind.RANKS:
        raise refusal(Problem.NO_SUIT, tokens[:size])
    return 0, first, []


def _listed_suits(rank: Token, rest: list[Token]) -> list[int]:
    """The suits after a rank, if there are enough of them for a set."""
    suits: list[int] = []
    for token in rest:
        is_uneven = len(suits) > 1 and token.gap != rest[1].gap and Kind.AND not in token.links
        opens_the_list = not suits and (rank.kind is Kind.RANKS or token.between.strip() == "(")
        is_cut_off = token.gap is Spacing.BREAK and not opens_the_list
        if token.kind is not Kind.SUIT or is_cut_off or is_uneven:
            break
        suits.append(token.value)
    is_set = len(set(suits)) >= _SHORTEST_MELD and not any(map(_is_heading, rest[: len(suits) - 1]))
    return suits if is_set else []


def _is_heading(suit: Token) -> bool:
    return suit.following in (":", *DASHES)


def _ends_chain(last: Token, token: Token) -> bool:
    return last.kind is token.kind and (token.kind is Kind.SUIT or token.gap is Spacing.BREAK)


def _read_chain(chain: list[Token]) -> Iterator[Placed]:
    # A block is one suit, or all the ranks between two suits.
    blocks = [list(block) for _, block in groupby(chain, lambda token: token.kind)]
    if chain[0].kind is not chain[-1].kind:
        yield from _read_pairs(blocks)
    elif chain[0].kind is Kind.RANK:
        suits_lead = len(blocks) > 1 and blocks[2][0].gap < blocks[1][0].gap
        raise refusal(Problem.NO_SUIT, blocks[0 if suits_lead else -1])
    elif len(blocks) > 1 and len({suit.value for [suit] in blocks[::2]}) == 1:
        # In "♠: A♠ 4♠" every reading gives the same cards.
        yield from _placed([rank for ranks in blocks[1::2] for rank in ranks], chain[0].value)
    else:
        for part in _without_spare_suit(chain):
            yield from _read_chain(part)


def _without_spare_suit(chain: list[Token]) -> list[list[Token]]:
    """Cut a chain that has a suit at both ends into parts that have one suit for their ranks."""
    between_ranks = [at for at in range(1, len(chain)) if chain[at - 1].kind is chain[at].kind]
    widest = max((chain[at].gap for at in between_ranks), default=Spacing.NONE)
    last = chain[-1]
    is_empty = _is_heading(last) or (last.gap is Spacing.BREAK and len(chain) > 1)
    if is_empty and last.gap >= max(widest, Spacing.SPACE):
        # "♠ K Q ♥ -" may hold the queen of spades or the queen of hearts.
        if last.gap == widest and len(between_ranks) == 1:
            raise refusal(Problem.AMBIGUOUS, chain)
        return [chain[:-1]] if chain[:-1] else []
    cuts = [at for at in between_ranks if chain[at].gap == widest]
    if not cuts:
        suits_lead = len(chain) > 1 and chain[1].gap < chain[-1].gap
        raise refusal(Problem.NO_RANK, [chain[-1 if suits_lead else 0]])
    if len(cuts) > 1:
        raise refusal(Problem.AMBIGUOUS, chain)
    return [chain[: cuts[0]], chain[cuts[0] :]]


def _read_pairs(blocks: list[list[Token]]) -> Iterator[Placed]:
    groups = [first + second for first, second in zip(blocks[::2], blocks[1::2], strict=True)]
    for left, right in pairwise(groups):
        _check_not_torn(left, right)
    for group in groups:
        suit_leads = group[0].kind is Kind.SUIT
        suit, ranks = (group[0], group[1:]) if suit_leads else (group[-1], group[:-1])
        if len(ranks) > 1:
            _check_shared(ranks, suit, suit_leads)
        yield from _placed(ranks, suit.value)


def _check_not_torn(left: list[Token], right: list[Token]) -> None:
    """Refuse a suit that stands much closer to its neighbour's ranks than to its own."""
    suit_leads = left[0].kind is Kind.SUIT
    own, neighbour = (right[1].gap, left) if suit_leads else (left[-1].gap, right)
    is_closer = right[0].gap < own and (right[0].gap is Spacing.NONE or own is Spacing.BREAK)
    if is_closer and any(token.gap for token in neighbour[1:]):
        raise refusal(Problem.AMBIGUOUS, left + right)


def _check_shared(ranks: list[Token], suit: Token, suit_leads: bool) -> None:
    """Ranks share a suit if they make a run, or if they are written as one list."""
    values = sorted(value for rank in ranks for value in rank.values)
    if len(values) >= _SHORTEST_MELD and values == list(range(values[0], values[-1] + 1)):
        return
    # The "a" of "a 7 of spades" may be no ace, and nor may the "one" of "one king of spades".
    counts = ranks[-2].word[0].lower() in ("a", "one", "1" * ranks[-1].is_spelled)
    if counts and not suit_leads and ranks[-1].gap is Spacing.SPACE:
        raise refusal(Problem.AMBIGUOUS, [*ranks, suit])
    gaps = [rank.gap for rank in ranks[1:]]
    widest = max(gaps)
    is_uneven = widest is Spacing.COMMA and min(gaps) < widest
    # In "7 9c", the suit of the 7 has more likely been forgotten than shared.
    is_apart = not suit_leads and suit.gap is Spacing.NONE and widest >= Spacing.SPACE
    if is_uneven or is_apart:
        cuts = [at for at, gap in enumerate(gaps, start=1) if gap == widest]
        raise refusal(Problem.NO_SUIT, ranks[cuts[0] :] if suit_leads else ranks[: cuts[-1]])
    if len(set(values)) < len(values):
        raise refusal(Problem.NO_SUIT, ranks)
