"""Recovery codes, the secrets that let a player reach their games from another device."""

import hashlib
import unicodedata
from typing import NamedTuple

from game.guards.idempotency import Submission
from game.models import Player, Revocation, RevocationKind
from game.store import clock, players, revocations
from game.store.current_game import load_player

# This is Crockford's base 32, in which no two characters look alike. Twenty of them hold 100 bits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011")
LENGTH = 20


class KeptSession(NamedTuple):
    """The session that keeps access when a player shuts out their other devices."""

    new_player_id: int
    """The games move to a new player with this id, to which only this session points."""
    session_key: str
    session_data: str


def generate(form: Submission) -> str:
    """Return an unpredictable code, which a repeat of the form gets again."""
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in form.seed("code")[:LENGTH])


def normalise(typed: str) -> str:
    """Return a typed code in upper case, without separators or the URL that a QR code adds."""
    text = unicodedata.normalize("NFKC", typed).rpartition("#")[2].upper()
    return "".join(filter(str.isalnum, text)).translate(_LOOK_ALIKES)


def hash_of(code: str) -> str:
    # A fast hash is enough, because a code of 100 random bits cannot be guessed.
    return hashlib.sha256(code.encode()).hexdigest()


def owner_of(code: str) -> Player | None:
    player = Player.objects.filter(recovery_hash=hash_of(code)).first()
    return player and load_player(player.pk)


def replace(form: Submission, player: Player, code: str, keep_only: KeptSession | None) -> None:
    """Make `code` the player's only code. With `keep_only`, shut out every other session too."""
    with form.atomic_once():
        # Another request may have replaced the code since `player` was loaded.
        if players.lock(player.pk).recovery_hash != player.recovery_hash:
            raise players.ConcurrentChangeError
        hashes = dict(players.with_joiners(player).values_list("pk", "recovery_hash"))
        revocation = Revocation(
            kind=RevocationKind.NEW_CODE,
            at=clock.now(),
            players=list(hashes),
            heir=player.pk,
            old_hashes=list(filter(None, hashes.values())),
            new_hash=hash_of(code),
        )
        if keep_only:
            revocation.kind = RevocationKind.SHUT_OUT
            revocation.heir, revocation.session_key, revocation.session_data = keep_only
        players.apply_revocation(revocation)
        revocations.record(revocation)
