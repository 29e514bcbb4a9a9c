import pytest

from gin_site.wsgi import application


@pytest.mark.parametrize(
    "charset",
    ["charset=hex", "charset=utf-7", "CHARSET = rot13", "charset=\0", "charset*=hex''%41"],
)
def test_a_request_is_read_as_utf_8_whatever_charset_it_names(rf, db, charset):
    environ = rf.get("/score", {"knocker": "+2AA-é"}).environ
    environ["CONTENT_TYPE"] = f"text/plain; {charset}"
    statuses = []
    body = b"".join(application(environ, lambda status, headers: statuses.append(status)))
    assert (statuses, "+2AA-é" in body.decode()) == (["200 OK"], True)
