"""What is stored: facts, from which the engine derives the rest. See docs/storage.md."""

from django.db import models

FORMAT_VERSION = 1


class Player(models.Model):
    """An anonymous visitor. A session points here; nothing here points to a person."""

    turn = models.BigIntegerField()
    hand = models.ForeignKey("Hand", models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Player {self.pk}"


class Game(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="games")
    number = models.PositiveIntegerField()
    format_version = models.PositiveSmallIntegerField(default=FORMAT_VERSION)
    rules = models.JSONField()
    level = models.CharField(max_length=16)
    day = models.DateField(auto_now_add=True)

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

    def __str__(self) -> str:
        return f"Hand {self.number} of game {self.game_id}"
