"""Players and their games, made with no request, for the tests of the store."""

from datetime import date

from game.guards.once import NO_FORM
from game.models import Game, Hand, Player
from game.store import current, players


def march(day):
    return date(2026, 3, day)


def add(player, setup, **fields):
    """Put a game on the player's table, set its fields, and return its hand, dated alike."""
    setup.save(player and current.load_player(player.pk))
    hand = Hand.objects.latest("pk")
    Game.objects.filter(pk=hand.game_id).update(**fields)
    if "day" in fields and hand.outcome:
        Hand.objects.filter(pk=hand.pk).update(ended_on=fields["day"])
    return Hand.objects.get(pk=hand.pk)


def new_player(setup, **fields):
    return add(None, setup, **fields).game.player


def changed(player, **fields):
    Player.objects.filter(pk=player.pk).update(**fields)
    return Player.objects.get(pk=player.pk)


def table_of(player):
    return current.saved_for(current.load_player(player.pk))


def give_code(player, code, only=None):
    players.replace_code(NO_FORM, changed(player), code, only)
