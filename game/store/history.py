"""Queries for a player's finished hands and earlier games. Damaged rows are logged and skipped."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date

from django.db.models import Exists, OuterRef, Q, QuerySet

from game.engine.notation.hand_code import PlayedHand
from game.engine.result import Result
from game.engine.rules import ONE_HAND
from game.models import COUNTED, Game, Hand, Player
from game.store import codec
from game.store.snapshot import COMPUTER, VISITOR, PastGame, RevealedHand, ScoredHand

_RESULT_FIELDS = ("outcome", "winner", "points", "game_winner")
_SCORE_SHEET_FIELDS = ("game", "number", "visitor_score", "computer_score", *_RESULT_FIELDS)


def finished_hands(player: Player) -> QuerySet[Hand]:
    """Return the player's finished hands, latest first. No other hand may reveal its cards."""
    hands = Hand.objects.filter(player=player).exclude(outcome="")
    return hands.select_related("game").order_by("-ended_at_turn", "-pk")


def counted_hands(player: Player) -> QuerySet[Hand]:
    """Return the player's finished hands, latest first, without those of practice games."""
    return finished_hands(player).filter(COUNTED)


def hands_of_one_hand_games(player: Player) -> QuerySet[Hand]:
    """Return the hands of the player's games that last one hand, without practice games."""
    return Hand.objects.filter(player=player, game__is_practice=False, game__rules__target=ONE_HAND)


def hand_ordinal(hand: Hand, limit: int) -> int:
    """Return 1 if this is the player's first hand ever, 2 if second, and so on up to `limit`."""
    # Every earlier game had at least one hand, and that bound usually makes a query unnecessary.
    lower_bound = hand.game.number - 1 + hand.number
    if hand.game.number == 1 or lower_bound >= limit:
        return min(lower_bound, limit)
    return Hand.objects.filter(game__player=hand.game.player_id)[:limit].count()


def has_abandoned_a_hand(player: Player, since: Hand) -> bool:
    """Return whether a hand dealt after `since` was left unfinished. Replays do not count."""
    hands = Hand.objects.filter(player=player, ended_at_turn=None, pk__gt=since.pk)
    return hands.filter(game__is_replay=False).exclude(pk=player.hand_id or 0).exists()


def reveal(hand: Hand) -> RevealedHand:
    """Return a finished hand with both sides' cards at every move, or raise DamagedRowError."""
    states = codec.states_of(hand)
    showdown = states[-1].showdown()
    result = codec.result_of(hand)
    assert showdown
    assert result
    return RevealedHand(
        hand_id=hand.pk,
        game_id=hand.game_id,
        number=hand.number,
        level=hand.game.level,
        day=hand.ended_on,
        proof=codec.proof_of(hand),
        positions=[(state.position(VISITOR), state.position(COMPUTER)) for state in states],
        showdown=showdown,
        result=result,
    )


def reveal_unless_damaged(hand: Hand) -> RevealedHand | None:
    with suppress(codec.DamagedRowError):
        return reveal(hand)
    return None


def played_hand(hand: Hand) -> PlayedHand | None:
    """Return a finished hand's deck, dealer, rules and moves, or None if its row is damaged."""
    with suppress(codec.DamagedRowError):
        public = codec.states_of(hand)[0].public
        return PlayedHand(codec.deck_of(hand), public.dealer, public.rules, codec.moves_of(hand))
    return None


def scored_hands(game: Game) -> list[ScoredHand]:
    return [scored for _, scored in _scores(game.hands.order_by("number"))]


def one_hand_results_on(player: Player, day: date) -> list[ScoredHand]:
    """Return that day's one-hand games, without practice games, in the order that they ended."""
    hands = hands_of_one_hand_games(player).filter(ended_on=day)
    return [scored for _, scored in _scores(hands.order_by("ended_at_turn", "pk"))]


def results_before(hand: Hand) -> list[Result]:
    return [scored.result for scored in scored_hands(hand.game) if scored.number < hand.number]


def listed_games(player: Player) -> QuerySet[Game]:
    """Return the player's games, latest first, except those abandoned before their first move."""
    is_begun = Exists(Hand.objects.filter(game=OuterRef("pk"), is_begun=True))
    is_current = Q(pk=player.hand.game_id if player.hand else None)
    return player.games.filter(is_begun | is_current).order_by("-listed_on", "-pk")


def past_games(games: Iterable[Game]) -> list[PastGame]:
    """Return a summary of each game, loading the results of all their hands in one query."""
    games = list(games)
    hands_by_game = defaultdict(list)
    for game_id, scored in _scores(Hand.objects.filter(game__in=games).order_by("number")):
        hands_by_game[game_id].append(scored)
    summaries = []
    for game in games:
        with suppress(codec.DamagedRowError), codec.reporting_damage(game):
            rules = codec.rules_of(game)
            hands = hands_by_game[game.pk]
            summaries.append(
                PastGame(game.pk, game.listed_on, game.level, rules, game.is_practice, hands)
            )
    return summaries


def past_game(game_id: int | None) -> PastGame | None:
    return next(iter(past_games(Game.objects.filter(pk=game_id))), None) if game_id else None


def game_to_resume(replay: Game) -> PastGame | None:
    """Return an unfinished game that `replay` interrupted, preferring one that is not a replay."""
    interrupted = map(past_game, (replay.interrupted_id, replay.interrupted_replay_id))
    return next((game for game in interrupted if game and game.winner is None), None)


def _scores(hands: QuerySet[Hand]) -> Iterator[tuple[int, ScoredHand]]:
    """Yield the game's id and the line of the score sheet for each of the hands that is over."""
    for hand in hands.exclude(outcome="").only(*_SCORE_SHEET_FIELDS):
        with suppress(codec.DamagedRowError), codec.reporting_damage(hand):
            if result := codec.result_of(hand):
                score = codec.score_of(hand)
                game_winner = codec.seat_of(hand.game_winner)
                yield hand.game_id, ScoredHand(hand.pk, hand.number, score, result, game_winner)
