"""What is stored: facts, from which the engine derives the rest. See docs/storage.md."""

import secrets

from django.db import models
from django.utils import timezone

FORMAT_VERSION = 5
# The hands that a record's figures count.
COUNTED = models.Q(counts_against__isnull=False)


def random_id() -> int:
    return secrets.randbits(63)


class Player(models.Model):
    """An anonymous visitor. A session points here; nothing here points to a person."""

    # The number is random. After a database is rebuilt, a counter could give a deleted player's
    # number to a stranger, whose games that player's old sessions would then open.
    id = models.BigIntegerField(primary_key=True, default=random_id)
    turn = models.BigIntegerField()
    hand = models.ForeignKey("Hand", models.SET_NULL, null=True, related_name="+")
    last_played = models.DateField(default=timezone.localdate)
    # This is null rather than empty, so that any number of players can be without one.
    recovery_hash = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001
    # This is set once the player's games have moved to another, so that its devices follow them.
    joined = models.ForeignKey("self", models.CASCADE, null=True, related_name="joiners")
    # These are the keys of the finished lessons, with spaces between them.
    lessons = models.TextField(blank=True, default="")

    def __str__(self) -> str:
        return f"Player {self.pk}"


class Game(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="games")
    number = models.PositiveIntegerField()
    format_version = models.PositiveSmallIntegerField(default=FORMAT_VERSION)
    rules = models.JSONField()
    level = models.CharField(max_length=16)
    # Every day of a game or a hand is in the player's own time zone, which is not stored.
    day = models.DateField(default=timezone.localdate)
    # This repeats the day on which its latest finished hand ended, or until then `day`, so that an
    # index has the games in the record's order.
    listed_on = models.DateField(default=timezone.localdate)
    is_practice = models.BooleanField(default=False)
    # A replay is a practice game whose deck is that of an old or a sent deal.
    is_replay = models.BooleanField(default=False)
    # A replay records the last game on the table that was no replay, and the last unfinished one
    # that was.
    interrupted = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    interrupted_replay = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    # Whether either was unfinished when the replay last came to the table, so that no move asks.
    keeps_a_game_waiting = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["player", "listed_on", "id"], name="games_as_listed")]

    def __str__(self) -> str:
        return f"Game {self.number} of player {self.player_id}"


class Hand(models.Model):
    """One deal and its play. A seat is stored as 0 for the visitor and 1 for the computer."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="hands")
    # This repeats the game's player, so that one index finds a player's hands of a day.
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+", db_index=False)
    number = models.PositiveIntegerField()
    dealer = models.PositiveSmallIntegerField()
    deck = models.CharField(max_length=155)
    salt = models.CharField(max_length=32)
    moves = models.TextField(blank=True)
    # Whether the visitor has moved, or the hand is over, decides if the record lists the game.
    is_begun = models.BooleanField(default=False)
    # These are the numbers of the moves for which a hint was seen, with spaces between them.
    hinted = models.TextField(blank=True, default="")
    # This is how the visitor's cards last lay, in their own order or the table's.
    own_order = models.CharField(max_length=64, blank=True, default="")
    # The score at the deal is stored so that a move never has to read earlier hands.
    visitor_score = models.PositiveIntegerField()
    computer_score = models.PositiveIntegerField()
    # The moves could give the result, but then a corrected rule would rewrite old scores.
    outcome = models.CharField(max_length=8, blank=True)
    winner = models.PositiveSmallIntegerField(null=True)
    points = models.PositiveIntegerField(default=0)
    # This is set only in the hand that ends a game.
    game_winner = models.PositiveSmallIntegerField(null=True)
    ended_on = models.DateField(null=True)
    # This repeats the game's level once the hand is over, unless the game is practice, so that
    # indexes alone can count a long record.
    counts_against = models.CharField(max_length=16, null=True)  # noqa: DJ001
    # The player's turn counter at the last move puts finished hands in order. Days cannot, since a
    # player who flies west goes back a day. A join or an upgrade renumbers the hands below zero.
    ended_at_turn = models.BigIntegerField(null=True)
    # What each side was dealt and drew is cached, as is the coach's analysis. store/caches.py has
    # their form.
    draws = models.TextField(blank=True, default="")
    analysis = models.TextField(null=True)  # noqa: DJ001
    # These are the numbers of the mistakes that were solved as puzzles, with spaces between them.
    solved = models.TextField(blank=True, default="")
    # This is the day on which the hand ended, or on which one of its mistakes was last tried.
    last_seen = models.DateField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["player", "ended_on"], name="hands_of_a_day"),
            models.Index(fields=["player", "ended_at_turn", "id"], name="hands_as_they_ended"),
            models.Index(
                fields=["player", "winner", "outcome", "counts_against", "game_winner"],
                condition=COUNTED,
                name="counted_endings",
            ),
            models.Index(
                fields=["player", "winner", "ended_on", "points"],
                condition=COUNTED,
                name="counted_days",
            ),
        ]

    def __str__(self) -> str:
        return f"Hand {self.number} of game {self.game_id}"


class SureDay(models.Model):
    """Two rows hold the last two days on which the clock was believed. See store/clock.py."""

    id = models.SmallIntegerField(primary_key=True)
    day = models.DateField()

    def __str__(self) -> str:
        return f"Sure of {self.day}"


class RevocationKind(models.TextChoices):
    DELETION = "deletion"
    NEW_CODE = "new code"
    SHUT_OUT = "shut-out"
    TEXTS = "texts"  # The owner deleted messages or a public note, which `old_hashes` lists.


class Revocation(models.Model):
    """Something that was withdrawn, which restoring a backup must not bring back."""

    id = models.BigIntegerField(primary_key=True, default=random_id)
    kind = models.CharField(max_length=16, choices=RevocationKind)
    at = models.DateTimeField(default=timezone.now)
    # These are the numbers of a player and of those that had joined it.
    players = models.JSONField(blank=True)
    # A deletion has none of the rest. The heir is the player that holds the games afterwards.
    heir = models.BigIntegerField(null=True, blank=True)
    old_hashes = models.JSONField(default=list, blank=True)
    new_hash = models.CharField(max_length=64, blank=True)
    # A shut-out records the session of the one device that stays.
    session_key = models.CharField(max_length=40, blank=True)
    session_data = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Revocation {self.pk}"
