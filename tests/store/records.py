"""Players and their games, made with no request, for the tests of the store."""

from datetime import date

from game.guards.idempotency import NO_FORM
from game.models import Game, Hand, Player
from game.store import current_game, recovery_codes


def march(day):
    return date(2026, 3, day)


def add(player, setup, **fields):
    """Put a game on the player's table, set its fields, and return its hand, dated alike."""
    setup.save(player and current_game.load_player(player.pk))
    hand = Hand.objects.latest("pk")
    rewrite(Game.objects.filter(pk=hand.game_id), **fields)
    return Hand.objects.get(pk=hand.pk)


def rewrite(games, **fields):
    """Set the games' fields, and the columns that repeat them. `day` dates their hands too."""
    finished = Hand.objects.filter(game__in=games).exclude(outcome="")
    if "day" in fields:
        finished.update(ended_on=fields["day"])
        fields["listed_on"] = fields["day"]
    if fields.get("is_practice"):
        finished.update(counts_against=None)
    games.update(**fields)


def new_player(setup, **fields):
    return add(None, setup, **fields).game.player


def changed(player, **fields):
    Player.objects.filter(pk=player.pk).update(**fields)
    return Player.objects.get(pk=player.pk)


def table_of(player):
    return current_game.saved_game_of(current_game.load_player(player.pk))


def give_code(player, code, only=None):
    recovery_codes.replace(NO_FORM, changed(player), code, only)
