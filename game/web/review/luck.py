"""What "Was it the cards?" shows of one finished hand, and of a player's latest hands."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from django.utils.formats import number_format

from game.coach.luck import Draw, HandLuck, Luck, LuckGap, gap_in_deals, gap_in_draws, luck_in
from game.engine.cards import Card
from game.engine.melds import arrange, deadwood
from game.models import Hand, Player
from game.store import codec, history
from game.store.snapshot import COMPUTER, VISITOR
from game.web.common.hands import FaceUpHand, face_up_hand
from game.web.review import draws

LATEST_HANDS = 50


@dataclass(frozen=True)
class Counts:
    """One side's column of figures, with decimals written as the visitor's language has them."""

    deadwood: str
    draws: int
    helpful: int
    expected: str


@dataclass(frozen=True)
class LuckTable:
    hands: int
    sides: list[Counts]
    """The visitor's, then the computer's."""
    deals: LuckGap
    draws: LuckGap


@dataclass(frozen=True)
class OneHand:
    comparison: LuckTable
    is_practice: bool
    has_upcard: bool
    dealt: list[FaceUpHand]
    drawn: list[list[Draw]]
    never_drawn: list[Card]


@dataclass(frozen=True)
class Lately:
    comparison: LuckTable
    has_unfinished: bool


def of_one_hand(hand: Hand) -> OneHand | None:
    """None if the hand is damaged."""
    if revealed := history.reveal_unless_damaged(hand):
        luck, left = luck_in(revealed.positions), revealed.positions[-1][VISITOR].public.stock_count
        return OneHand(
            comparison=_compared([luck]),
            is_practice=hand.game.is_practice,
            has_upcard=revealed.positions[0][VISITOR].public.upcard is not None,
            dealt=[face_up_hand(arrange(side.dealt)) for side in luck],
            drawn=[side.draws for side in luck],
            never_drawn=codec.deck_of(hand)[-left:],
        )
    return None


def lately(player: Player) -> Lately | None:
    """None until there are two hands. Practice is left out, as it is from every figure."""
    hands = list(history.counted_hands(player).only(*draws.FIELDS)[:LATEST_HANDS])
    lucks = draws.luck_of(player, hands)
    if len(lucks) < 2:
        return None
    return Lately(_compared(lucks), history.has_abandoned_a_hand(player, since=hands[-1]))


def _compared(hands: Sequence[HandLuck]) -> LuckTable:
    sides = [_counts([hand[seat] for hand in hands]) for seat in (VISITOR, COMPUTER)]
    return LuckTable(len(hands), sides, gap_in_deals(hands), gap_in_draws(hands))


def _counts(lucks: Sequence[Luck]) -> Counts:
    drawn = [draw for luck in lucks for draw in luck.draws]
    dealt = fmean(deadwood(luck.dealt) for luck in lucks)
    return Counts(
        deadwood=number_format(round(dealt, 1), 1 if len(lucks) > 1 else 0),
        draws=len(drawn),
        helpful=sum(draw.helped for draw in drawn),
        expected=number_format(
            round(sum(draw.chance for draw in drawn), 1), 1, force_grouping=True
        ),
    )
