"""Recovery codes: making one, reading one as it was typed, and finding its player."""

import hashlib
import unicodedata

from game.guards.once import Submission
from game.models import Player
from game.store.current import load_player

# Crockford's base 32, which has no two characters that look alike. Twenty of them are 100 bits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011")
LENGTH = 20


def made_by(form: Submission) -> str:
    """A random code. A form that is sent twice gets the same one."""
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in form.seed("code")[:LENGTH])


def plain(typed: str) -> str:
    """The code without its case, its spacing, or the address that a QR code puts before it."""
    text = unicodedata.normalize("NFKC", typed).rpartition("#")[2].upper()
    return "".join(filter(str.isalnum, text)).translate(_LOOK_ALIKES)


def hashed(code: str) -> str:
    # A fast hash is enough, because a code of 100 random bits cannot be guessed.
    return hashlib.sha256(code.encode()).hexdigest()


def owner_of(code: str) -> Player | None:
    player = Player.objects.filter(recovery_hash=hashed(code)).first()
    return player and load_player(player.pk)
