"""The engine's and the coach's values, worded in the player's language. Internal."""

from typing import TYPE_CHECKING

__all__: list[str] = []

# A sentence in a table is translated only when it is used, so it may be a str or Django's lazy one.
if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    Text = StrOrPromise
else:
    Text = object
