"""Parts of the table that are rendered once for each set of values, which halves a move's cost.

A part sees nothing but its arguments, and those are its key, so a kept copy cannot go stale.
"""

from collections.abc import Hashable, Iterable
from functools import lru_cache

from django import template
from django.dispatch import receiver
from django.template.loader import render_to_string
from django.utils.autoreload import file_changed
from django.utils.safestring import SafeString

from game.presenter.play import Slot

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=8192, typed=True)
def part(name: str, **values: Hashable) -> SafeString:
    """As `{% include name with … only %}`."""
    return SafeString(render_to_string(name, values).strip())


@register.simple_tag
def stencils(name: str, slots: Iterable[Slot]) -> SafeString:
    """A part for each slot. Its numbers vary too much to keep, so they go into its {blanks}."""
    return SafeString(
        "".join(
            part(name, look=look).format(place=place, leaves=leaves)
            for look, place, leaves in slots
        )
    )


@receiver(file_changed)
def _forget(**_: object) -> None:
    """The development server shows a changed template without restarting."""
    part.cache_clear()
