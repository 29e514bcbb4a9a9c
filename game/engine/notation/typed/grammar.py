"""Decides which suit each rank has, and refuses the text where that is in doubt.

A text consists of sets, such as "four kings" and "Q♦♠♣", and chains. A chain ends between two
suits, or where a break such as a new line separates two ranks. It has one of these forms:

    (rank+ suit)+                "7 8 9 of hearts, 2c"
    (suit rank+)+                "♠ A K 3 ♦ Q 10"
    (suit rank+)+ (rank+ suit)+  "♠ K Q, 7h 8h", which is cut at the widest gap between two ranks
    (suit rank+)* suit           "♠ A K 3 ♥ —", if the last suit is a heading with no cards
    suit (rank+ suit)+           "♠: A♠ 4♠", if all the suits are the same
"""

from itertools import groupby, pairwise

from game.engine.cards import DECK, RANKS, Card
from game.engine.notation.typed.tokens import Gap, Problem, Token, UnreadableCardsError, quote
from game.engine.notation.typed.words import DASHES, Kind

_MIN_MELD_SIZE = 3
_ALL_SUITS = [0, 1, 2, 3]

Reading = list[tuple[Card, Token]]
"""One way to read a text: its cards in order, each with the token that gave its rank."""


def parse(tokens: list[Token]) -> Reading:
    reading: Reading = []
    chain: list[Token] = []
    while tokens:
        token = tokens[0]
        set_length, set_cards = _read_leading_set(tokens)
        repeats_kind = chain and chain[-1].kind is token.kind
        if set_length or (repeats_kind and (token.kind is Kind.SUIT or token.gap is Gap.BREAK)):
            reading += _read_chain(chain) + set_cards
            chain = []
        if not set_length:
            chain.append(token)
        tokens = tokens[set_length or 1 :]
    return reading + _read_chain(chain)


def _cards(ranks: list[Token], suits: list[int]) -> Reading:
    """Return the card of each of these ranks in each of these suits, with runs filled in."""
    reading = []
    for rank in ranks:
        low, high = sorted((rank.value, (rank.run_end or rank).value))
        for suit in suits:
            reading += [(DECK[len(RANKS) * suit + value], rank) for value in range(low, high + 1)]
    return reading


def _read_leading_set(tokens: list[Token]) -> tuple[int, Reading]:
    """Return how many of the first tokens describe a set, which may be 0, and the set's cards."""
    first = tokens[0]
    if first.kind is Kind.SUIT:
        return 0, []
    has_count = any(token.kind is Kind.PLURAL and token.gap is Gap.SPACE for token in tokens[1:2])
    length = 2 if has_count else 1
    rank, rest = tokens[length - 1], tokens[length : length + 5]
    named_count = 4 if Kind.FOUR_OF_A_KIND in first.links else None
    count = first.value + 1 if has_count else named_count
    if (suits := _suits_of_set(rank, rest)) and count in (None, len(suits)):
        return length + len(suits), _cards([rank], suits)
    # "Four kings" is a whole set, but "four kings of spades" is doubtful.
    if count == 4 and (not rest or rest[0].gap > Gap.JOINED):
        return length, _cards([rank], _ALL_SUITS)
    if rank.kind is not Kind.PLURAL:
        return 0, []
    if count == 4:
        raise UnreadableCardsError(Problem.AMBIGUOUS, quote(first, rest[0]))
    raise UnreadableCardsError(Problem.NO_SUIT, quote(first, rank))


def _suits_of_set(rank: Token, rest: list[Token]) -> list[int]:
    """Return the suits after a rank, if there are three or more and they are separated alike."""
    suits: list[int] = []
    for token in rest:
        is_uneven = len(suits) > 1 and token.gap != rest[1].gap and Kind.AND not in token.links
        opens_list = not suits and (rank.kind is Kind.PLURAL or token.text_before.strip() == "(")
        if token.kind is not Kind.SUIT or is_uneven or (token.gap is Gap.BREAK and not opens_list):
            break
        suits.append(token.value)
    has_heading = any(token.next_char in (":", *DASHES) for token in rest[: len(suits) - 1])
    return suits if len(set(suits)) >= _MIN_MELD_SIZE and not has_heading else []


def _read_chain(chain: list[Token]) -> Reading:
    if not chain:
        return []
    # A block is one suit, or all the ranks between two suits.
    blocks = [list(block) for _, block in groupby(chain, lambda token: token.kind)]
    if chain[0].kind is not chain[-1].kind:
        groups = [left + right for left, right in zip(blocks[::2], blocks[1::2], strict=True)]
        for left, right in pairwise(groups):
            _check_boundary(left, right)
        return [card for group in groups for card in _read_group(group)]
    if chain[0].kind is Kind.RANK:
        suits_lead = len(blocks) > 1 and blocks[2][0].gap < blocks[1][0].gap
        raise UnreadableCardsError(Problem.NO_SUIT, quote(*blocks[0 if suits_lead else -1]))
    if len(blocks) > 1 and len({suit.value for [suit] in blocks[::2]}) == 1:
        # With only one suit, as in "♠: A♠ 4♠", every reading gives the same cards.
        return _cards([token for token in chain if token.kind is Kind.RANK], [chain[0].value])
    return _read_chain_with_spare_suit(chain)


def _read_chain_with_spare_suit(chain: list[Token]) -> Reading:
    """Read a chain with a suit at both ends, by dropping an empty heading or cutting it in two."""
    cuts = [index for index in range(1, len(chain)) if chain[index - 1].kind is chain[index].kind]
    widest = max((chain[index].gap for index in cuts), default=Gap.NONE)
    last = chain[-1]
    is_heading = last.next_char in (":", *DASHES) or (last.gap is Gap.BREAK and len(chain) > 1)
    if is_heading and last.gap >= max(widest, Gap.SPACE):
        # "♠ K Q ♥ -" may hold the queen of spades or the queen of hearts.
        if last.gap == widest and len(cuts) == 1:
            raise UnreadableCardsError(Problem.AMBIGUOUS, quote(*chain))
        return _read_chain(chain[:-1])
    if not cuts:
        suits_lead = len(chain) > 1 and chain[1].gap < last.gap
        raise UnreadableCardsError(Problem.NO_RANK, quote(last if suits_lead else chain[0]))
    cut, *other_cuts = (index for index in cuts if chain[index].gap == widest)
    if other_cuts:
        raise UnreadableCardsError(Problem.AMBIGUOUS, quote(*chain))
    return _read_chain(chain[:cut]) + _read_chain(chain[cut:])


def _check_boundary(left: list[Token], right: list[Token]) -> None:
    """Refuse a suit that is typed much closer to a neighbouring group's ranks than to its own."""
    suits_lead = left[0].kind is Kind.SUIT
    own_gap, neighbour = (right[1].gap, left) if suits_lead else (left[-1].gap, right)
    is_closer = right[0].gap < own_gap and (right[0].gap is Gap.NONE or own_gap is Gap.BREAK)
    if is_closer and any(token.gap for token in neighbour[1:]):
        raise UnreadableCardsError(Problem.AMBIGUOUS, quote(*left, *right))


def _read_group(group: list[Token]) -> Reading:
    """Read one suit with its ranks. Several ranks must be a run or an evenly separated list."""
    suit_leads = group[0].kind is Kind.SUIT
    suit, ranks = (group[0], group[1:]) if suit_leads else (group[-1], group[:-1])
    reading = _cards(ranks, [suit.value])
    values = sorted(card.rank for card, _ in reading)
    is_run = len(values) >= _MIN_MELD_SIZE and values == list(range(values[0], values[-1] + 1))
    if len(ranks) == 1 or is_run:
        return reading
    # In "a 7 of spades" and "one king of spades", the first word may not be an ace.
    words_for_one = ("a", "one", "1") if ranks[-1].is_spelled_out else ("a", "one")
    if not suit_leads and ranks[-1].gap is Gap.SPACE and ranks[-2].word[0].lower() in words_for_one:
        raise UnreadableCardsError(Problem.AMBIGUOUS, quote(*group))
    gaps = [rank.gap for rank in ranks[1:]]
    widest = max(gaps)
    is_uneven = widest is Gap.COMMA and min(gaps) < widest
    # In "7 9c", the suit of the 7 has more likely been forgotten than shared.
    is_forgotten = not suit_leads and suit.gap is Gap.NONE and widest >= Gap.SPACE
    if is_uneven or is_forgotten:
        cuts = [index for index, gap in enumerate(gaps, start=1) if gap == widest]
        suitless = ranks[cuts[0] :] if suit_leads else ranks[: cuts[-1]]
        raise UnreadableCardsError(Problem.NO_SUIT, quote(*suitless))
    if len(set(values)) < len(values):
        raise UnreadableCardsError(Problem.NO_SUIT, quote(*ranks))
    return reading
