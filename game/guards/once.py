"""A form that is sent twice acts once.

Every form carries a random token in the field `once`. A view hands its `Submission` to the store,
which writes in `acting_once()`. That keeps a receipt in the same transaction, so a repeat finds it
and writes nothing. Whatever a form creates that the player must get back, such as a recovery code,
is made from `seed()`, so that the repeat can show what the first request made.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.conf import settings
from django.db import connection, transaction
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from game.guards.models import Receipt

FIELD = "once"

# A receipt is overwritten after about this many other forms: an hour at the highest load.
_SLOTS = 2**20
_CLAIM = """
    INSERT INTO guards_receipt (slot, digest) VALUES (%s, %s)
    ON CONFLICT (slot) DO UPDATE SET digest = excluded.digest
    WHERE guards_receipt.digest <> excluded.digest
"""


class RepeatedError(Exception):
    """This very form has acted already."""


@dataclass(frozen=True)
class Submission:
    """A form as it was sent. One with no token has no contents, and acts every time."""

    contents: str = ""

    @contextmanager
    def acting_once(self) -> Iterator[None]:
        """A transaction that raises RepeatedError if this form has acted before."""
        with transaction.atomic():
            if self.contents:
                with connection.cursor() as cursor:
                    cursor.execute(_CLAIM, self._receipt())
                    if not cursor.rowcount:
                        raise RepeatedError
            yield

    def is_repeat(self) -> bool:
        slot, digest = self._receipt()
        return bool(self.contents) and Receipt.objects.filter(slot=slot, digest=digest).exists()

    def seed(self, purpose: str) -> bytes:
        """32 unpredictable bytes, which are the same each time that one form is sent."""
        if not self.contents:
            return secrets.token_bytes(32)
        return salted_hmac(f"once {purpose}", self.contents, algorithm="sha256").digest()

    def _receipt(self) -> list[int]:
        random = self.seed("receipt")
        return [int.from_bytes(random[:4]) % _SLOTS, int.from_bytes(random[4:12], signed=True)]


NO_FORM = Submission()


def submission(request: HttpRequest) -> Submission:
    if not request.POST.get(FIELD):
        return NO_FORM
    # An edited form is another form. The cookie stops one browser from repeating another's.
    cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return Submission(ascii([cookie, request.path, *sorted(request.POST.lists())]))


def new_token() -> str:
    return secrets.token_urlsafe(16)
