from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from gin_site import environment


@pytest.mark.parametrize(
    ("text", "origin"),
    [
        ("", None),
        (" HTTPS://Gin.Example.com:443/ ", "https://gin.example.com"),
        ("http://localhost:8000", "http://localhost:8000"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://rommé.example", "https://xn--romm-epa.example"),
    ],
)
def test_the_site_url_becomes_the_origin_that_a_browser_sends(monkeypatch, text, origin):
    monkeypatch.setenv("GIN_SITE_URL", text)
    assert environment.site_origin() == origin


@pytest.mark.parametrize(
    "text",
    ["gin.example.com", "ftp://a.example", "https://", "https://a.example/gin", "http://a:b"],
)
def test_a_wrong_site_url_is_named(monkeypatch, text):
    monkeypatch.setenv("GIN_SITE_URL", text)
    with pytest.raises(ImproperlyConfigured, match=f"GIN_SITE_URL is '{text}'"):
        environment.site_origin()


def test_racing_starts_agree_on_one_key_that_only_the_owner_can_read(tmp_path):
    folder = tmp_path / "data"
    with ThreadPoolExecutor(8) as pool:
        [key] = set(pool.map(environment.secret_key, [folder] * 8))
    assert len(key) >= 50
    assert [path.stat().st_mode & 0o777 for path in (folder, *folder.iterdir())] == [0o700, 0o600]
