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


def test_a_database_url_is_read_with_its_options(monkeypatch, tmp_path):
    monkeypatch.setenv(
        "DATABASE_URL", "postgres://gin:p%40ss@db.example:6432/rummy?sslmode=require"
    )
    found = environment.database(tmp_path)
    parts = [found[name] for name in ("USER", "PASSWORD", "HOST", "PORT", "NAME")]
    assert parts == ["gin", "p@ss", "db.example", 6432, "rummy"]
    assert found["OPTIONS"]["sslmode"] == "require"


@pytest.mark.parametrize(
    "text", ["mysql://a:hush@b/c", "postgres://a:hush@b", "postgres://a:hush#@b/c", "hush"]
)
def test_a_wrong_database_url_is_named_without_its_password(monkeypatch, tmp_path, text):
    monkeypatch.setenv("DATABASE_URL", text)
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL must be") as refusal:
        environment.database(tmp_path)
    assert "hush" not in str(refusal.value)


def test_a_wrong_proxy_is_named(monkeypatch):
    monkeypatch.setenv("GIN_PROXY", "caddy")
    with pytest.raises(ImproperlyConfigured, match="GIN_PROXY is 'caddy'"):
        environment.trusted_proxies(True)
