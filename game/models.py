"""What is stored: facts, from which the engine derives the rest. See docs/storage.md."""

import secrets

from django.db import models
from django.utils import timezone

FORMAT_VERSION = 2


def random_id() -> int:
    return secrets.randbits(63)


class Player(models.Model):
    """An anonymous visitor. A session points here; nothing here points to a person."""

    # Drawn at random: a counter could hand a deleted player's number, and so their other devices'
    # sessions, to a stranger once the table has been rebuilt or moved.
    id = models.BigIntegerField(primary_key=True, default=random_id)
    turn = models.BigIntegerField()
    hand = models.ForeignKey("Hand", models.SET_NULL, null=True, related_name="+")
    last_played = models.DateField(default=timezone.localdate)
    # Null rather than empty, so that any number of players can be without one.
    recovery_hash = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001
    # Set once this player's games have gone to another, so that its other devices follow them.
    joined = models.ForeignKey("self", models.CASCADE, null=True, related_name="joiners")

    def __str__(self) -> str:
        return f"Player {self.pk}"


class Game(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="games")
    number = models.PositiveIntegerField()
    format_version = models.PositiveSmallIntegerField(default=FORMAT_VERSION)
    rules = models.JSONField()
    level = models.CharField(max_length=16)
    day = models.DateField(default=timezone.localdate)
    is_practice = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Game {self.number} of player {self.player_id}"


class Hand(models.Model):
    """Seats are stored as the engine numbers them: 0 is the visitor and 1 the computer."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="hands")
    number = models.PositiveIntegerField()
    dealer = models.PositiveSmallIntegerField()
    deck = models.CharField(max_length=155)
    salt = models.CharField(max_length=32)
    moves = models.TextField(blank=True)
    # The score at the deal, so that a move never has to read earlier hands.
    visitor_score = models.PositiveIntegerField()
    computer_score = models.PositiveIntegerField()
    # Kept although a replay could give it: a corrected rule must rewrite no old score.
    outcome = models.CharField(max_length=8, blank=True)
    winner = models.PositiveSmallIntegerField(null=True)
    points = models.PositiveIntegerField(default=0)
    # What the visitor's mistakes cost. Judging takes too long to repeat for a whole plot.
    cost = models.FloatField(null=True)

    def __str__(self) -> str:
        return f"Hand {self.number} of game {self.game_id}"
