"""Recovery codes, joining one player's games to another's, and deleting a player."""

import hashlib
import unicodedata
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from game.guards.once import Submission
from game.models import Hand, Player
from game.store.current import StaleTurnError, load_player, next_turn

# Crockford's base 32, which has no two characters that look alike. Twenty of them are 100 bits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011")
CODE_LENGTH = 20
_BATCH = 50


def code_to_make(form: Submission) -> str:
    """A random code. A form that is sent twice gets the same one."""
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in form.seed("code")[:CODE_LENGTH])


def replace_code(player: Player, code: str) -> None:
    """Store the code's hash, unless another request has replaced the code since it was loaded."""
    unchanged = Player.objects.filter(pk=player.pk, recovery_hash=player.recovery_hash)
    if not unchanged.update(recovery_hash=_hashed(code), last_played=timezone.localdate()):
        raise StaleTurnError
    player.joiners.update(recovery_hash=None)


def plain_code(typed: str) -> str:
    """The code without its case, its spacing, or the address that a QR code puts before it."""
    text = unicodedata.normalize("NFKC", typed).rpartition("#")[2].upper()
    return "".join(filter(str.isalnum, text)).translate(_LOOK_ALIKES)


def owner_of(code: str) -> Player | None:
    player = Player.objects.filter(recovery_hash=_hashed(code)).first()
    return player and load_player(player.pk)


def join(form: Submission, owner: Player, newcomer: Player | None) -> None:
    """Give the newcomer's games to the owner. The owner's hand, if any, stays on the table."""
    with form.acting_once():
        owner = next_turn(owner)
        if not newcomer or newcomer.pk == owner.pk:
            return
        newcomer = next_turn(newcomer)
        # The two counters are unrelated, so the newcomer's hands are put before the owner's.
        theirs = Hand.objects.filter(game__player=newcomer)
        theirs.update(ended_at_turn=F("ended_at_turn") - newcomer.turn)
        newcomer.games.update(player=owner)
        lessons = dict.fromkeys(f"{owner.lessons} {newcomer.lessons}".split())
        hand_id = owner.hand_id or newcomer.hand_id
        Player.objects.filter(pk=owner.pk).update(lessons=" ".join(lessons), hand_id=hand_id)
        followers = Player.objects.filter(Q(pk=newcomer.pk) | Q(joined=newcomer))
        followers.update(joined=owner, hand=None, turn=F("turn") + 1)
        # Move past both counters, so that no turn is repeated on either device.
        Player.objects.filter(pk=owner.pk).update(turn=max(owner.turn, newcomer.turn) + 1)


def without_other_devices(loaded: Player) -> Player:
    """Move the games to a new player, to which no session points yet."""
    old = next_turn(loaded)
    player = Player.objects.create(turn=old.turn, hand_id=old.hand_id, lessons=old.lessons)
    old.games.update(player=player)
    old.delete()
    return player


def erase(form: Submission, player: Player) -> None:
    try:
        with form.acting_once():
            next_turn(player).delete()
    except StaleTurnError:
        if moved_on := load_player(player.pk):
            erase(form, moved_on)


def erase_expired() -> int:
    """Delete the players whose sessions have all expired, and return how many there were."""
    cutoff = timezone.localdate() - timedelta(seconds=settings.SESSION_COOKIE_AGE, days=1)
    expired, count = Player.objects.filter(last_played__lt=cutoff, joined=None), 0
    # Delete a few at a time, so that nobody's move waits long for the lock.
    while batch := list(expired.values_list("pk", flat=True)[:_BATCH]):
        with transaction.atomic():
            expired.filter(pk__in=batch).delete()
        count += len(batch)
    return count


def _hashed(code: str) -> str:
    # A fast hash is enough, because a code of 100 random bits cannot be guessed.
    return hashlib.sha256(code.encode()).hexdigest()
