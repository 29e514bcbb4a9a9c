import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.wsgi import get_wsgi_application

_django_application = get_wsgi_application()
_PARAMETERS_EXCEPT_BOUNDARY = re.compile(r";(?!\s*boundary=)[^;]*", re.IGNORECASE)


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    """Drop the charset from Content-Type, or Django would decode with any codec, even `hex`."""
    environ["CONTENT_TYPE"] = _PARAMETERS_EXCEPT_BOUNDARY.sub("", environ.get("CONTENT_TYPE", ""))
    return _django_application(environ, start_response)
