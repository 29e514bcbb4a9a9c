"""Stops a running site from saving into a SQLite file that has been deleted or replaced."""

from collections.abc import Callable

from django.core.exceptions import MiddlewareNotUsed
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse

from gin_site.ops import databases, sqlite


def database_in_place(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """An open connection would not notice, and a new one would make an empty file."""
    if databases.kind() is not sqlite or (at_start := sqlite.file_number()) is None:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        if sqlite.file_number() != at_start:
            raise OperationalError(
                f"The database in {sqlite.place()} has been deleted or replaced. "
                "Put it back, or stop the site and run `gin-rummy restore` on a backup."
            )
        return get_response(request)

    return middleware
