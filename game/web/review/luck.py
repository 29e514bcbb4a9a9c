"""The page "Was it the cards?": how lucky each side was, and the proof that no card was moved."""

from collections.abc import Sequence
from statistics import fmean

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.formats import number_format
from django.views.decorators.http import require_safe

from game.coach import luck
from game.coach.luck import Draw, HandLuck, Luck, LuckGap, luck_in
from game.engine.cards import DECK, Cards
from game.engine.melds import arrange, deadwood
from game.models import Hand, Player
from game.store import caches, codec, history
from game.store.snapshot import COMPUTER, VISITOR
from game.web.common import visitor
from game.web.common.hands import face_up_hand

MAX_RECENT_HANDS = 50
# Replaying a hand is slow, so its luck is cached. Raise the version if `luck_in` changes.
_CACHE = caches.CacheColumn("draws", version=1)
CACHE_FIELDS = (_CACHE.field, *caches.CHECKSUMMED_FIELDS)


class LuckTable:
    """Compares the visitor's deals and draws with the computer's, over one or more hands."""

    def __init__(self, hands: Sequence[HandLuck]) -> None:
        self.hand_count = len(hands)
        self.columns = [_totals([hand[seat] for hand in hands]) for seat in (VISITOR, COMPUTER)]
        self.deal_gap = luck.gap_in_deals(hands)
        self.draw_gap = luck.gap_in_draws(hands)

    @staticmethod
    def one_in(gap: LuckGap) -> int | None:
        """Return N for a gap whose probability is about 1 in N, or None if N is over 1,000."""
        return None if gap.p_value < 0.001 else int(round(1 / gap.p_value, -1))


@require_safe
def latest_hand_luck(request: HttpRequest) -> HttpResponse:
    if not (player := visitor.player(request)):
        return _render(request, None)
    if player.hand and player.hand.outcome:
        return _render(request, player.hand)
    return _render(request, history.finished_hands(player).first(), in_play=player.hand)


@require_safe
def hand_luck(request: HttpRequest, hand_id: int) -> HttpResponse:
    return _render(request, visitor.finished_hand_or_404(request, hand_id))


def _render(request: HttpRequest, hand: Hand | None, in_play: Hand | None = None) -> HttpResponse:
    # Of the hand in play, the template gets only the deck's hash, so it cannot reveal a card.
    context: dict[str, object] = {
        "hand": hand,
        "fingerprint_in_play": in_play and codec.proof_of(in_play).fingerprint,
    }
    if hand:
        context |= _finished_hand_context(hand) | _recent_context(visitor.player_or_404(request))
    return render(request, "review/deal.html", context)


def _finished_hand_context(hand: Hand) -> dict[str, object]:
    proof = codec.proof_of(hand)
    if not (revealed := history.reveal_unless_damaged(hand)):
        return {"proof": proof, "has_upcard": True, "hand_table": None}
    sides = luck_in(revealed.positions)
    public = revealed.positions[-1][VISITOR].public
    return {
        "proof": proof,
        "has_upcard": public.upcard is not None,
        "hand_table": LuckTable([sides]),
        "usual_deadwood": round(luck.MEAN_DEALT_DEADWOOD),
        "dealt": [face_up_hand(arrange(side.dealt)) for side in sides],
        "draws": [side.draws for side in sides],
        "never_drawn": codec.deck_of(hand)[-public.stock_count :],
    }


def _recent_context(player: Player) -> dict[str, object]:
    """Return the luck of the player's latest hands outside practice, if there are two or more."""
    hands = list(history.counted_hands(player).only(*CACHE_FIELDS)[:MAX_RECENT_HANDS])
    luck_by_hand = cached_luck(player, hands)
    if len(luck_by_hand) < 2:
        return {"recent_table": None}
    has_abandoned = history.has_abandoned_a_hand(player, since=hands[-1])
    return {"recent_table": LuckTable(luck_by_hand), "has_abandoned_a_hand": has_abandoned}


def cached_luck(player: Player, hands: Sequence[Hand]) -> list[HandLuck]:
    """Return the luck of each undamaged hand. The rows need only `CACHE_FIELDS` to be loaded."""
    luck_by_id = {hand.pk: _read_cache(hand) for hand in hands}
    missing = [pk for pk, sides in luck_by_id.items() if not sides]
    replayed = []
    for hand in history.finished_hands(player).filter(pk__in=missing) if missing else ():
        if revealed := history.reveal_unless_damaged(hand):
            luck_by_id[hand.pk] = sides = luck_in(revealed.positions)
            _CACHE.set(hand, [_as_json(side) for side in sides])
            replayed.append(hand)
    if replayed:
        _CACHE.save(replayed)
    return [sides for sides in luck_by_id.values() if sides]


def _as_json(side: Luck) -> object:
    return side.dealt.mask, [(card.index, helped, chance) for card, helped, chance in side.draws]


def _read_cache(hand: Hand) -> HandLuck | None:
    if not (stored := _CACHE.get(hand)):
        return None
    south, north = (
        Luck(Cards(dealt), [Draw(DECK[index], helped, chance) for index, helped, chance in draws])
        for dealt, draws in stored
    )
    return south, north


def _totals(hands: Sequence[Luck]) -> dict[str, object]:
    """Return one side's column of the table, with its decimals formatted for the language."""
    draws = [draw for hand in hands for draw in hand.draws]
    mean_deadwood = fmean(deadwood(hand.dealt) for hand in hands)
    expected_helpful = sum(draw.chance for draw in draws)
    return {
        "deadwood": number_format(round(mean_deadwood, 1), 1 if len(hands) > 1 else 0),
        "draws": len(draws),
        "helpful": sum(draw.helped for draw in draws),
        "expected": number_format(round(expected_helpful, 1), 1, force_grouping=True),
    }
