"""Makes a form idempotent: if it is submitted twice, the second submission changes nothing.

A POST form carries a random token in the field `once`. The store writes inside
`Submission.atomic_once()`, which saves a hash of the form, its receipt, in the same transaction.
A second submission finds the receipt and writes nothing. Any secret that a form creates, such as a
recovery code, is derived from `Submission.seed()`, so the second response can show it too.
A form that only sets a cookie needs no receipt, since a repeat sets the same value.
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

# A receipt is overwritten after about this many other forms, which take an hour at peak load.
_MAX_RECEIPTS = 2**20
# The row count is 0 if the receipt is already stored. The ORM has no such conditional upsert.
_SAVE_RECEIPT = """
    INSERT INTO guards_receipt (slot, digest) VALUES (%s, %s)
    ON CONFLICT (slot) DO UPDATE SET digest = excluded.digest
    WHERE guards_receipt.digest <> excluded.digest
"""


class DuplicateSubmissionError(Exception):
    """The same submission of a form has already been processed."""


@dataclass(frozen=True)
class Submission:
    """A submitted form. With no token, `contents` is empty and repeats are not detected."""

    contents: str = ""

    @contextmanager
    def atomic_once(self) -> Iterator[None]:
        """Open a transaction, or raise DuplicateSubmissionError if this is a repeat."""
        with transaction.atomic():
            if self.contents:
                with connection.cursor() as cursor:
                    cursor.execute(_SAVE_RECEIPT, self._receipt())
                    if not cursor.rowcount:
                        raise DuplicateSubmissionError
            yield

    def is_repeat(self) -> bool:
        slot, digest = self._receipt()
        return bool(self.contents) and Receipt.objects.filter(slot=slot, digest=digest).exists()

    def seed(self, purpose: str) -> bytes:
        """Return 32 secret bytes. A resubmission gets the same ones, unless it has no token."""
        if not self.contents:
            return secrets.token_bytes(32)
        return salted_hmac(f"once {purpose}", self.contents, algorithm="sha256").digest()

    def _receipt(self) -> list[int]:
        """Return the `slot` and the `digest` of this submission's `Receipt`."""
        seed = self.seed("receipt")
        return [int.from_bytes(seed[:4]) % _MAX_RECEIPTS, int.from_bytes(seed[4:12], signed=True)]


# Pass this to the store for a write that needs no protection against being repeated.
NO_FORM = Submission()


def submission(request: HttpRequest) -> Submission:
    if not request.POST.get(FIELD):
        return NO_FORM
    # The fields are included so that an edited form is a new submission, and the CSRF cookie so
    # that one browser cannot repeat another's.
    cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return Submission(ascii([cookie, request.path, *sorted(request.POST.lists())]))


def new_token() -> str:
    return secrets.token_urlsafe(16)
