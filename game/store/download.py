"""Everything that is stored about a player, read a few games at a time."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from game.models import Hand, Player
from game.store import analyses, rows
from game.store.snapshot import COMPUTER, VISITOR

# The codes are English initials, and the same letters mean other suits in Spanish and French.
CARD_CODES = {
    "ranks": {"A": 1, "T": 10, "J": 11, "Q": 12, "K": 13},
    "suits": {"C": "♣", "D": "♦", "H": "♥", "S": "♠"},
}

_GAMES_AT_ONCE = 50
_SEATS: dict[int | None, str] = {VISITOR: "you", COMPUTER: "computer"}


def games_of(player: Player) -> Iterator[dict[str, Any]]:
    """The oldest first. No cursor stays open between batches, however slow the download is."""
    last = 0
    while games := list(player.games.filter(pk__gt=last).order_by("pk")[:_GAMES_AT_ONCE]):
        by_game, last = defaultdict(list), games[-1].pk
        by_id = {game.pk: game for game in games}
        for hand in Hand.objects.filter(game__in=games).order_by("number"):
            hand.game = by_id[hand.game_id]
            by_game[hand.game_id].append(_hand(hand))
        for game in games:
            yield {
                "day": game.day,
                "level": game.level,
                "rules": game.rules,
                "practice": game.is_practice,
                "hands": by_game[game.pk],
            }


def _hand(hand: Hand) -> dict[str, Any]:
    """A hand in play leaves out its deck and its salt."""
    seen = {
        "dealer": _SEATS.get(hand.dealer),
        "score_before": {"you": hand.visitor_score, "computer": hand.computer_score},
        "fingerprint": rows.proof_of(hand).fingerprint,
        "moves": str(hand.moves).split(", ") if hand.moves else [],
    }
    seen |= {name: value for name in ("hinted", "own_order") if (value := getattr(hand, name))}
    if not hand.outcome:
        return seen
    analysis = analyses.analysis_of(hand)
    mistakes = [
        {"number": number, "cost": each.cost, "better": str(each.best), "principle": each.principle}
        for number, each in analysis.own_mistakes.items()
    ]
    return seen | {
        "day": hand.ended_on,
        "outcome": hand.outcome,
        "winner": _SEATS.get(hand.winner),
        "points": hand.points,
        "salt": hand.salt,
        "deck": hand.deck,
        "mistakes": mistakes if VISITOR in analysis.seats_judged else None,
        "mistakes_solved": sorted(rows.solved_of(hand)),
        "last_seen": hand.last_seen,
        "luck": analysis.luck,
    }
