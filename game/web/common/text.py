"""The engine's and the coach's values, worded in the player's language. Internal."""

from typing import TYPE_CHECKING

from django.utils.formats import number_format

__all__: list[str] = []

# A sentence in a table is translated only when it is used, so it may be a str or Django's lazy one.
if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    Text = StrOrPromise
else:
    Text = object


def decimal(number: float) -> str:
    """To one decimal place, with the language's own separator."""
    return number_format(f"{number:.1f}")
