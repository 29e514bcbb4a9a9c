import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.wsgi import get_wsgi_application

_django = get_wsgi_application()
_ALL_BUT_THE_BOUNDARY = re.compile(r";(?!\s*boundary=)[^;]*", re.IGNORECASE)


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    """Read every request as UTF-8. Django would use any charset that one names, even `hex`."""
    environ["CONTENT_TYPE"] = _ALL_BUT_THE_BOUNDARY.sub("", environ.get("CONTENT_TYPE", ""))
    return _django(environ, start_response)
