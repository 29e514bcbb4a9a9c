from django.http import HttpRequest


def is_htmx(request: HttpRequest) -> bool:
    """Return whether htmx sent the request, according to django-htmx's `request.htmx`.

    `HttpRequest` does not declare that attribute, and a request lacks it if it was answered
    before it reached django-htmx's middleware.
    """
    return bool(getattr(request, "htmx", False))
