"""The day's tally of single hands."""

from dataclasses import replace
from datetime import date

from game.models import Game, Player
from game.store import sittings
from tests import positions

WON, LOST = positions.GIN, positions.UNDERCUT


def play(day, *setups, **fields):
    """Adds games to the first player's record, and returns the last."""
    for setup in setups:
        setup.save(Game.objects.earliest("pk").player if Player.objects.exists() else None)
        game = Game.objects.latest("pk")
        Game.objects.filter(pk=game.pk).update(day=date(2026, 3, day), **fields)
    return Game.objects.get(pk=game.pk)


def test_a_sitting_counts_the_players_own_single_hands_of_that_day_without_practice():
    play(1, WON)
    play(2, WON, is_practice=True)
    play(2, replace(WON, target=50), replace(WON, rules=replace(WON.rules, gin_bonus=20)))
    game = play(2, WON, WON, LOST, positions.DEAD, positions.DRAW)
    WON.save()
    Game.objects.filter(pk__gt=game.pk).update(day=game.day)
    play(3, LOST)
    assert sittings.of_game(game) == (date(2026, 3, 2), 3, 1)


def test_the_last_sitting_is_the_latest_earlier_day_with_a_single_hand_won():
    assert sittings.before(play(1, WON)) is None
    play(2, LOST, LOST, WON)
    play(3, positions.DEAD, replace(WON, target=50))
    play(4, WON, is_practice=True)
    assert sittings.before(play(5, WON, positions.DRAW)) == (date(2026, 3, 2), 1, 2)
