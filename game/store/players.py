"""A record's life: its recovery code, other devices joining it, and its end."""

import hashlib
import re
import secrets
import unicodedata
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from game.models import Player
from game.store.current import StaleTurnError, load_player, next_turn

# Crockford's base 32, which has no two characters that look alike. Twenty of them are 100 bits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011")
CODE_LENGTH = 20
_BATCH = 50


def new_code(player: Player) -> str:
    """Replace the player's recovery code. Only its hash is kept."""
    code = "".join(secrets.choice(_ALPHABET) for _ in range(CODE_LENGTH))
    player.recovery_hash = _hashed(code)
    player.last_played = timezone.localdate()
    with transaction.atomic():
        player.joiners.update(recovery_hash=None)
        player.save(update_fields=["recovery_hash", "last_played"])
    return "-".join(re.findall("....", code))


def plain_code(typed: str) -> str:
    """Without case, spacing or the address that a QR code puts before it."""
    text = unicodedata.normalize("NFKC", typed).rpartition("#")[2].upper()
    return "".join(filter(str.isalnum, text)).translate(_LOOK_ALIKES)


def owner_of(code: str) -> Player | None:
    player = Player.objects.filter(recovery_hash=_hashed(code)).first()
    return player and load_player(player.pk)


def join(owner: Player, newcomer: Player | None) -> None:
    """Give the newcomer's games to the owner. The owner's hand stays on the table."""
    with next_turn(owner) as owner:
        if not newcomer or newcomer.pk == owner.pk:
            return
        with next_turn(newcomer) as newcomer:
            newcomer.games.update(player=owner)
            followers = Player.objects.filter(Q(pk=newcomer.pk) | Q(joined=newcomer))
            followers.update(joined=owner, hand=None, turn=F("turn") + 1)
        # Past both counters, so that no turn comes round again on either device.
        Player.objects.filter(pk=owner.pk).update(turn=max(owner.turn, newcomer.turn) + 1)


def without_other_devices(loaded: Player) -> Player:
    """The same games under a new player, to which no session points yet."""
    with next_turn(loaded) as old:
        player = Player.objects.create(turn=old.turn, hand_id=old.hand_id)
        old.games.update(player=player)
        old.delete()
    return player


def erase(player: Player) -> None:
    try:
        with next_turn(player) as locked:
            locked.delete()
    except StaleTurnError:
        if moved_on := load_player(player.pk):
            erase(moved_on)


def erase_expired() -> int:
    """Those whose every session has run out. Returns how many there were."""
    cutoff = timezone.localdate() - timedelta(seconds=settings.SESSION_COOKIE_AGE, days=1)
    expired, count = Player.objects.filter(last_played__lt=cutoff, joined=None), 0
    # A few at a time, so that nobody's move waits long for the lock.
    while batch := list(expired.values_list("pk", flat=True)[:_BATCH]):
        with transaction.atomic():
            expired.filter(pk__in=batch).delete()
        count += len(batch)
    return count


def _hashed(code: str) -> str:
    # A slow hash protects secrets that can be guessed. This one cannot.
    return hashlib.sha256(code.encode()).hexdigest()
