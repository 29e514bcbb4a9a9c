"""A player's finished hands and earlier games. A damaged row is left out, and harms no other."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date

from django.db import DatabaseError, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from game.engine.notation.hand_code import PlayedHand
from game.engine.result import Result
from game.engine.rules import ONE_HAND
from game.models import COUNTED, Game, Hand, Player
from game.store import rows
from game.store.snapshot import COMPUTER, VISITOR, PastGame, RevealedHand, Scored

logger = logging.getLogger(__name__)

RESULT_FIELDS = ("outcome", "winner", "points")
_SCORE_FIELDS = ("game", "number", "visitor_score", "computer_score", "game_winner")


def nth_hand(hand: Hand, at_most: int) -> int:
    """The hand's place among all that its player has been dealt, counted no further than needed."""
    game = hand.game
    if game.number == 1 or game.number - 1 + hand.number >= at_most:
        return min(game.number - 1 + hand.number, at_most)  # Every earlier game had a hand.
    return Hand.objects.filter(game__player=game.player_id)[:at_most].count()


def finished_hands(player: Player) -> QuerySet[Hand]:
    """The player's finished hands, the latest first. Every page of hidden cards starts here."""
    hands = Hand.objects.filter(player=player).exclude(outcome="")
    return hands.select_related("game").order_by("-ended_at_turn", "-pk")


def counted_hands(player: Player) -> QuerySet[Hand]:
    """The finished hands without practice, the latest first."""
    return finished_hands(player).filter(COUNTED)


def whole(player: Player, hand_ids: list[int]) -> list[Hand]:
    """These finished hands with all of their fields, the latest first."""
    return list(finished_hands(player).filter(pk__in=hand_ids)) if hand_ids else []


def has_left_a_hand(player: Player, since: Hand) -> bool:
    """Whether a hand that was shuffled after `since` was left unfinished."""
    hands = Hand.objects.filter(player=player, ended_at_turn=None, pk__gt=since.pk)
    return hands.filter(game__is_replay=False).exclude(pk=player.hand_id or 0).exists()


def reveal(hand: Hand) -> RevealedHand:
    """Raises DamagedError."""
    states = rows.states_of(hand)
    showdown, result = states[-1].showdown(), rows.result_of(hand)
    assert showdown
    assert result
    return RevealedHand(
        hand_id=hand.pk,
        game_id=hand.game_id,
        number=hand.number,
        level=hand.game.level,
        day=hand.ended_on,
        proof=rows.proof_of(hand),
        positions=[(state.position(VISITOR), state.position(COMPUTER)) for state in states],
        showdown=showdown,
        result=result,
        hinted=rows.hinted_of(hand),
    )


def revealed(hands: Iterable[Hand]) -> Iterator[RevealedHand]:
    for hand in hands:
        with suppress(rows.DamagedError):
            yield reveal(hand)


def played_hand(hand: Hand) -> PlayedHand | None:
    """A finished hand's cards and moves, or None if it is damaged."""
    with suppress(rows.DamagedError):
        public = rows.states_of(hand)[0].public
        return PlayedHand(rows.deck_of(hand), public.dealer, public.rules, rows.moves_of(hand))
    return None


def cache(hands: Iterable[Hand], field: str) -> bool:
    """Store this field of the hands. Returns False if the database cannot take them now."""
    try:
        with transaction.atomic():
            for hand in hands:
                value = {field: getattr(hand, field)}
                # A move may have been taken back since the hand was read.
                Hand.objects.filter(pk=hand.pk, moves=hand.moves).update(**value)
    except DatabaseError as error:
        logger.error("The figures of some hands could not be cached: %s", error)
        return False
    return True


def scored_hands(game: Game) -> list[Scored]:
    """A game's finished hands, in order."""
    return [scored for _, scored in _scored(game.hands.order_by("number"))]


def single_hands_on(player: Player, day: date) -> list[Scored]:
    """The hands of games of one hand that ended on a day, in order and without practice."""
    hands = Hand.objects.filter(
        player=player, ended_on=day, game__is_practice=False, game__rules__target=ONE_HAND
    )
    return [each for _, each in _scored(hands.order_by("ended_at_turn", "pk"))]


def results_before(hand: Hand) -> list[Result]:
    return [each.result for each in scored_hands(hand.game) if each.number < hand.number]


def listed_games(player: Player) -> QuerySet[Game]:
    """By `PastGame.day`, the latest first, without the deals that were left before a first move."""
    begun = Exists(Hand.objects.filter(game=OuterRef("pk"), is_begun=True))
    on_the_table = Q(pk=player.hand.game_id if player.hand else None)
    return player.games.filter(begun | on_the_table).order_by("-listed_on", "-pk")


def past_games(games: Iterable[Game]) -> list[PastGame]:
    games, by_game, found = list(games), defaultdict(list), []
    for game_id, scored in _scored(Hand.objects.filter(game__in=games).order_by("number")):
        by_game[game_id].append(scored)
    for game in games:
        with suppress(rows.DamagedError), rows.reading(game):
            rules, scores = rows.rules_of(game), by_game[game.pk]
            winner = scores[-1].game_winner if scores else None
            day = game.listed_on
            found.append(
                PastGame(game.pk, day, game.level, rules, game.is_practice, scores, winner)
            )
    return found


def interrupted_by(game: Game) -> PastGame | None:
    """The game that was on the table when this replay of an old deal began."""
    return _past_game(game.interrupted_id)


def game_to_resume(game: Game) -> PastGame | None:
    """The unfinished game that waits for this replay to end. A real one comes before a replay."""
    waiting = map(_past_game, (game.interrupted_id, game.interrupted_replay_id))
    return next((each for each in waiting if each and each.winner is None), None)


def _past_game(game_id: int | None) -> PastGame | None:
    return next(iter(past_games(Game.objects.filter(pk=game_id))), None) if game_id else None


def _scored(hands: QuerySet[Hand]) -> Iterator[tuple[int, Scored]]:
    for hand in hands.exclude(outcome="").only(*_SCORE_FIELDS, *RESULT_FIELDS):
        with suppress(rows.DamagedError), rows.reading(hand):
            if result := rows.result_of(hand):
                score, game_winner = rows.score_of(hand), rows.seat_of(hand.game_winner)
                yield hand.game_id, Scored(hand.pk, hand.number, score, result, game_winner)
