from django.http import HttpRequest


def is_htmx(request: HttpRequest) -> bool:
    """`request.htmx`, which django-htmx adds and the type of a request does not declare."""
    return bool(getattr(request, "htmx", False))
