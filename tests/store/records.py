"""Helpers that create players and games directly, with no HTTP request, for the store's tests."""

from datetime import date

from game.guards.idempotency import NO_FORM
from game.models import Game, Hand, Player
from game.store import current_game, recovery_codes


def march(day):
    return date(2026, 3, day)


def add(player, setup, **fields):
    """Save `setup` as the player's current game, apply `rewrite` to it, and return its hand."""
    setup.save(player and current_game.load_player(player.pk))
    hand = Hand.objects.latest("pk")
    rewrite(Game.objects.filter(pk=hand.game_id), **fields)
    return Hand.objects.get(pk=hand.pk)


def rewrite(games, **fields):
    """Update the games' fields and their denormalised copies. `day` also dates finished hands."""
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
