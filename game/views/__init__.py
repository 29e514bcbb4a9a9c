"""`table` has the views that play; `sheets` has those that open beside the game. Internal."""

from django.http import HttpRequest

__all__: list[str] = []


def is_htmx(request: HttpRequest) -> bool:
    """`request.htmx`, which django-htmx adds and the type of a request does not declare."""
    return bool(getattr(request, "htmx", False))
