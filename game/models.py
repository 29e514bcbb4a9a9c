"""The game's tables, which docs/storage.md describes. A hand is stored as its deck and moves."""

import secrets

from django.db import models
from django.utils import timezone

FORMAT_VERSION = 5
# This selects the hands that count in a player's statistics: finished, and not from practice games.
COUNTED = models.Q(counts_against__isnull=False)


def random_id() -> int:
    return secrets.randbits(63)


class Player(models.Model):
    """The anonymous owner of some games. Sessions hold its id, and nothing in it names a person."""

    # The id is random. After a database is rebuilt, a sequence could give a deleted player's id to
    # a stranger, and the deleted player's old sessions would then open the stranger's games.
    id = models.BigIntegerField(primary_key=True, default=random_id)
    # Every move or change of game increments this counter, which serves for optimistic locking.
    turn = models.BigIntegerField()
    hand = models.ForeignKey("Hand", models.SET_NULL, null=True, related_name="+")
    last_played = models.DateField(default=timezone.localdate)
    # The recovery code's SHA-256. With no code it is null, since empty strings would not be unique.
    recovery_hash = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001
    # The player that this one was merged into, who is then loaded for this one's sessions.
    joined = models.ForeignKey("self", models.CASCADE, null=True, related_name="joiners")
    # The keys of the lessons that the player has finished, separated by spaces.
    lessons = models.TextField(blank=True, default="")

    def __str__(self) -> str:
        return f"Player {self.pk}"


class Game(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="games")
    number = models.PositiveIntegerField()
    format_version = models.PositiveSmallIntegerField(default=FORMAT_VERSION)
    rules = models.JSONField()
    level = models.CharField(max_length=16)
    # The day of the first deal. Games and hands are dated in the player's own time zone.
    day = models.DateField(default=timezone.localdate)
    # A copy of the day on which the game's latest finished hand ended, or of `day` if none has, so
    # that an index can sort the player's list of games.
    listed_on = models.DateField(default=timezone.localdate)
    is_practice = models.BooleanField(default=False)
    # A replay is a practice game that reuses the deck of a finished hand or of a shared link.
    is_replay = models.BooleanField(default=False)
    # A replay points to the games that the player may want to return to afterwards: the last one
    # that was not a replay, and the last replay that was left unfinished.
    interrupted = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    interrupted_replay = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    # Whether either interrupted game was unfinished when this replay was last started or resumed.
    # Storing it saves a query on every move.
    keeps_a_game_waiting = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["player", "listed_on", "id"], name="games_as_listed")]

    def __str__(self) -> str:
        return f"Game {self.number} of player {self.player_id}"


class Hand(models.Model):
    """One deal and its play. A seat is stored as 0 for the visitor and 1 for the computer."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="hands")
    # A copy of `game.player`, so that the indexes below can find a player's hands without a join.
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+", db_index=False)
    number = models.PositiveIntegerField()
    dealer = models.PositiveSmallIntegerField()
    deck = models.CharField(max_length=155)
    salt = models.CharField(max_length=32)
    moves = models.TextField(blank=True)
    # Whether the visitor has moved or the hand is over. A game needs such a hand to stay listed.
    is_begun = models.BooleanField(default=False)
    # The numbers, from 1, of the moves for which the visitor saw a hint, separated by spaces.
    hinted = models.TextField(blank=True, default="")
    # The order in which the visitor's cards were last shown, whether arranged by hand or sorted.
    own_order = models.CharField(max_length=64, blank=True, default="")
    # The score at the deal is stored so that a move never has to read earlier hands.
    visitor_score = models.PositiveIntegerField()
    computer_score = models.PositiveIntegerField()
    # The result could be derived from the moves, but then a fix to a rule would change old scores.
    outcome = models.CharField(max_length=8, blank=True)
    winner = models.PositiveSmallIntegerField(null=True)
    points = models.PositiveIntegerField(default=0)
    # This is set only in the hand that ends a game.
    game_winner = models.PositiveSmallIntegerField(null=True)
    ended_on = models.DateField(null=True)
    # A copy of `game.level`, or null if the hand is unfinished or the game is practice, so that a
    # player's statistics can be computed from the indexes alone.
    counts_against = models.CharField(max_length=16, null=True)  # noqa: DJ001
    # Finished hands are sorted by this, `Player.turn` at the last move, and not by date: a player
    # who flies west may go back a day. Merging players or migrating old data makes it negative.
    ended_at_turn = models.BigIntegerField(null=True)
    # These two cache what each side was dealt and drew, and the coach's analysis (store/caches.py).
    draws = models.TextField(blank=True, default="")
    analysis = models.TextField(null=True)  # noqa: DJ001
    # The numbers of the mistaken moves that were later solved as puzzles, separated by spaces.
    solved = models.TextField(blank=True, default="")
    # The day on which the hand ended, or on which one of its mistakes was last tried as a puzzle.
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
    """One of the last two dates on which the system clock was trusted. See store/clock.py."""

    id = models.SmallIntegerField(primary_key=True)
    day = models.DateField()

    def __str__(self) -> str:
        return f"Sure of {self.day}"


class RevocationKind(models.TextChoices):
    DELETION = "deletion"
    NEW_CODE = "new code"
    SHUT_OUT = "shut-out"  # A new recovery code that also ends all other devices' access.
    TEXTS = "texts"  # The site's owner deleted the feedback or public notes in `old_hashes`.


class Revocation(models.Model):
    """A logged deletion or change of recovery code, which restoring a backup must not undo."""

    id = models.BigIntegerField(primary_key=True, default=random_id)
    kind = models.CharField(max_length=16, choices=RevocationKind)
    at = models.DateTimeField(default=timezone.now)
    # The ids of the affected player and of all players that had been merged into that one.
    players = models.JSONField(blank=True)
    # The id of the player who owns the games and the new code afterwards. A deletion has none.
    heir = models.BigIntegerField(null=True, blank=True)
    # The hashes of the replaced recovery codes or, for TEXTS, an identifier of each deleted text.
    old_hashes = models.JSONField(default=list, blank=True)
    new_hash = models.CharField(max_length=64, blank=True)
    # When a player shuts out their other devices, these hold the one session that keeps access.
    session_key = models.CharField(max_length=40, blank=True)
    session_data = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Revocation {self.pk}"
