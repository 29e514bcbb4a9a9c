"""Decides which suit each rank has, and refuses where that is in doubt.

    text   = (set | chain)*
    set    = "four" plural | rank suit suit suit [suit]
    chain  = (suit rank+)* (rank+ suit)*  |  (suit rank+)* heading  |  heading (rank+ suit)*

A heading is a suit with no ranks of its own. A chain ends between two suits, and at a break
between two ranks.
"""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from game.engine.cards import DECK, Card
from game.engine.notation.typed.problems import Problem
from game.engine.notation.typed.tokens import DASHES, Gap, Token, refusal
from game.engine.notation.typed.words import Kind, fold

_FOUR = 3
_SHORTEST_MELD = 3


class Placed(NamedTuple):
    card: Card
    place: int
    """Where the card's rank stands in the text."""


def cards_in(tokens: list[Token]) -> Iterator[Placed]:
    tokens = [*tokens[:1], *(_singular_if_tied(*pair) for pair in pairwise(tokens))]
    chain: list[Token] = []
    at = 0
    while at < len(tokens):
        token = tokens[at]
        size, rank, suits = _set_at(tokens[at : at + 6])
        if chain and (size or _ends_chain(chain[-1], token)):
            yield from _read_chain(chain)
            chain = []
        if size:
            yield from (_placed(rank, suit) for suit in suits)
        else:
            chain.append(token)
        at += size or 1
    if chain:
        yield from _read_chain(chain)


def _singular_if_tied(last: Token, token: Token) -> Token:
    # One German jack looks like the plural when it is an object, as in "den Herz-Buben".
    is_one = last.kind is Kind.SUIT and token.gap is Gap.TIE and fold(token.word[0]) == "buben"
    return token._replace(kind=Kind.RANK) if is_one else token


def _placed(rank: Token, suit: int) -> Placed:
    return Placed(DECK[13 * suit + rank.value], rank.word.start())


def _set_at(tokens: list[Token]) -> tuple[int, Token, list[int]]:
    """How many of the first tokens name a set, which may be none, with its rank and its suits."""
    first, *rest = tokens
    if first.kind is Kind.SUIT:
        return 0, first, []
    if rest and rest[0].gap is Gap.SPACE and _is_plural(first, rest):
        if first.value != _FOUR:
            raise refusal(Problem.NO_SUIT, tokens[:2])
        if not (rest[1:] and rest[1].gap is Gap.TIE):
            return 2, rest[0], [0, 1, 2, 3]
        raise refusal(Problem.AMBIGUOUS, tokens[:3])
    suits: list[int] = []
    for token in rest:
        is_uneven = len(suits) > 1 and token.gap != rest[1].gap
        if token.kind is not Kind.SUIT or token.gap is Gap.BREAK or is_uneven:
            break
        suits.append(token.value)
    if len(set(suits)) >= _SHORTEST_MELD and not any(map(_is_heading, rest[: len(suits) - 1])):
        return 1 + len(suits), first, suits
    if first.kind is Kind.RANKS:
        raise refusal(Problem.NO_SUIT, [first])
    return 0, first, []


def _is_plural(count: Token, rest: list[Token]) -> bool:
    # A French plural often looks like the singular, so "quatre as" is a set if it stands apart.
    stands_apart = count.gap >= Gap.COMMA and all(each.gap >= Gap.COMMA for each in rest[1:2])
    is_french = fold(count.word[0]) == "quatre" and rest[0].kind is Kind.RANK
    return rest[0].kind is Kind.RANKS or (is_french and stands_apart)


def _is_heading(suit: Token) -> bool:
    return suit.following in (":", *DASHES)


def _ends_chain(last: Token, token: Token) -> bool:
    return last.kind is token.kind and (token.kind is Kind.SUIT or token.gap is Gap.BREAK)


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
        yield from (_placed(rank, chain[0].value) for ranks in blocks[1::2] for rank in ranks)
    else:
        for part in _without_spare_suit(chain):
            yield from _read_chain(part)


def _without_spare_suit(chain: list[Token]) -> list[list[Token]]:
    """Cut a chain that has a suit at both ends into parts that have one suit for their ranks."""
    between_ranks = [at for at in range(1, len(chain)) if chain[at - 1].kind is chain[at].kind]
    widest = max((chain[at].gap for at in between_ranks), default=Gap.NONE)
    last = chain[-1]
    is_empty = _is_heading(last) or (last.gap is Gap.BREAK and len(chain) > 1)
    if is_empty and last.gap >= max(widest, Gap.SPACE):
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
        yield from (_placed(rank, suit.value) for rank in ranks)


def _check_not_torn(left: list[Token], right: list[Token]) -> None:
    """Refuse a suit that stands much closer to its neighbour's ranks than to its own."""
    suit_leads = left[0].kind is Kind.SUIT
    own, neighbour = (right[1].gap, left) if suit_leads else (left[-1].gap, right)
    is_closer = right[0].gap < own and (right[0].gap is Gap.NONE or own is Gap.BREAK)
    if is_closer and any(token.gap for token in neighbour[1:]):
        raise refusal(Problem.AMBIGUOUS, left + right)


def _check_shared(ranks: list[Token], suit: Token, suit_leads: bool) -> None:
    """Ranks share a suit if they make a run, or if they are written as one list."""
    values = sorted(rank.value for rank in ranks)
    if len(values) >= _SHORTEST_MELD and values == list(range(values[0], values[-1] + 1)):
        return
    # "7-9" may be a range, and the "a" of "a king of spades" may be no ace.
    is_range = len(ranks) == 2 and ranks[0].following in tuple(DASHES) and values[1] > values[0] + 1
    if is_range or (not suit_leads and ranks[-2].word[0] in "aA" and ranks[-1].gap is Gap.SPACE):
        raise refusal(Problem.AMBIGUOUS, [suit, *ranks] if suit_leads else [*ranks, suit])
    gaps = [rank.gap for rank in ranks[1:]]
    widest = max(gaps)
    is_uneven = widest is Gap.COMMA and min(gaps) < widest
    # In "7 9c", the suit of the 7 has more likely been forgotten than shared.
    is_apart = not suit_leads and suit.gap is Gap.NONE and widest >= Gap.SPACE
    if is_uneven or is_apart:
        cuts = [at for at, gap in enumerate(gaps, start=1) if gap == widest]
        raise refusal(Problem.NO_SUIT, ranks[cuts[0] :] if suit_leads else ranks[: cuts[-1]])
    if len(set(values)) < len(values):
        raise refusal(Problem.NO_SUIT, ranks)
