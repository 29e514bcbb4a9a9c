"""Exports a player's games as JSON-ready dictionaries, for the download of their own data."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from game.models import Hand, Player
from game.store import caches, codec
from game.store.snapshot import COMPUTER, VISITOR

# The download includes this key to its card codes, since C, for example, is hearts in French.
CARD_CODES = {
    "ranks": {"A": 1, "T": 10, "J": 11, "Q": 12, "K": 13},
    "suits": {"C": "♣", "D": "♦", "H": "♥", "S": "♠"},
}

_GAMES_BATCH_SIZE = 50
_SEAT_NAMES: dict[int | None, str] = {VISITOR: "you", COMPUTER: "computer"}


def games_of(player: Player) -> Iterator[dict[str, Any]]:
    """Yield the player's games, oldest first, in batches so that no cursor stays open for long."""
    last_id = 0
    while games := list(player.games.filter(pk__gt=last_id).order_by("pk")[:_GAMES_BATCH_SIZE]):
        last_id = games[-1].pk
        games_by_id = {game.pk: game for game in games}
        hands_by_game = defaultdict(list)
        for hand in Hand.objects.filter(game__in=games).order_by("number"):
            hand.game = games_by_id[hand.game_id]
            hands_by_game[hand.game_id].append(_export_hand(hand))
        for game in games:
            yield {
                "day": game.day,
                "level": game.level,
                "rules": game.rules,
                "practice": game.is_practice,
                "hands": hands_by_game[game.pk],
            }


def _export_hand(hand: Hand) -> dict[str, Any]:
    """Return what is stored about a hand, without its deck and its salt if it is unfinished."""
    fields = {
        "dealer": _SEAT_NAMES.get(hand.dealer),
        "score_before": {"you": hand.visitor_score, "computer": hand.computer_score},
        "fingerprint": codec.proof_of(hand).fingerprint,
        "moves": str(hand.moves).split(", ") if hand.moves else [],
    }
    fields |= {name: value for name in ("hinted", "own_order") if (value := getattr(hand, name))}
    if not hand.outcome:
        return fields
    analysis = caches.analysis_of(hand)
    mistakes = [
        {"number": number, "cost": move.cost, "better": str(move.best), "principle": move.principle}
        for number, move in analysis.own_mistakes.items()
    ]
    return fields | {
        "day": hand.ended_on,
        "outcome": hand.outcome,
        "winner": _SEAT_NAMES.get(hand.winner),
        "points": hand.points,
        "salt": hand.salt,
        "deck": hand.deck,
        "mistakes": mistakes if VISITOR in analysis.seats_judged else None,
        "mistakes_solved": sorted(codec.move_numbers(hand.solved)),
        "last_seen": hand.last_seen,
        "luck": analysis.luck,
    }
