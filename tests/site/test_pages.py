"""Headers, error pages, the manifest and the health check."""

import pytest
from django.contrib.staticfiles import finders
from django.db import OperationalError, connection

from tests import positions
from tests.visitor import Visitor

pytestmark = pytest.mark.django_db


def broken_database():
    def fail(*arguments):
        raise OperationalError("disk I/O error")

    return connection.execute_wrapper(fail)


def test_pages_are_never_cached_and_allow_nothing_from_elsewhere(client):
    headers = client.get("/").headers
    assert "no-store" in headers["Cache-Control"]
    assert "HX-Request" in headers["Vary"]
    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert (headers["X-Frame-Options"], headers["X-Content-Type-Options"]) == ("DENY", "nosniff")
    assert headers["Referrer-Policy"] == "strict-origin"


def test_every_cookie_is_kept_from_scripts_and_from_other_sites():
    visitor = Visitor()
    visitor.post("/new")
    visitor.post("/settings", on="sounds")
    visitor.get("/es/language")
    flags = {
        name: (each["httponly"], each["samesite"]) for name, each in visitor.client.cookies.items()
    }
    names = ["csrftoken", "sessionid", "settings", "language"]
    assert flags == dict.fromkeys(names, (True, "Lax"))


@pytest.mark.usefixtures("seeded_deals")
@pytest.mark.parametrize("key", ["a" * 32, "\0" * 32, "' OR ''='" * 4])
def test_a_session_key_that_the_site_did_not_issue_is_not_adopted(key):
    def as_postgresql_would(execute, sql, values, *rest):
        assert not any(isinstance(value, str) and "\0" in value for value in values or ())
        return execute(sql, values, *rest)

    visitor = Visitor()
    visitor.client.cookies["sessionid"] = key
    with connection.execute_wrapper(as_postgresql_would):
        assert visitor.post("/new").phase == "offer"
    assert visitor.client.cookies["sessionid"].value != key


def test_the_privacy_page_gives_the_periods_in_force(settings):
    settings.BACKUP_DAYS = 12
    text = Visitor().get("/privacy").text("main")
    assert "not played for 400 days" in text
    assert "after 12 days" in text


def test_an_unknown_address_gets_a_page_with_a_way_back():
    visitor = Visitor()
    page = visitor.get("/nowhere")
    assert (visitor.response.status_code, page.text("h1")) == (404, "No such page")
    assert page.one("main a")["href"] == "/"


def test_the_address_of_a_refused_move_leads_back_to_the_table(client):
    assert client.get("/move").url == "/"


def test_a_huge_request_is_told_why_it_was_refused():
    visitor = Visitor()
    assert "far more than" in visitor.post("/feedback", message="x" * 3_000_000).text(".problem")
    assert visitor.response.status_code == 413


def test_a_failing_database_gets_a_plain_page_that_needs_no_database():
    visitor = Visitor(positions.DRAW)
    visitor.client.raise_request_exception = False
    with broken_database():
        assert visitor.get("/").text("h1") == "One moment"
    assert visitor.response.status_code == 503
    assert visitor.get("/").phase == "draw"


def test_the_health_check_follows_the_database(client):
    assert client.get("/healthz").status_code == 200
    with broken_database():
        assert client.get("/healthz").status_code == 503


def test_the_manifest_names_icons_that_exist(client):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert [icon["sizes"] for icon in icons] == ["192x192", "512x512"]
    assert all(finders.find(icon["src"].removeprefix("/static/")) for icon in icons)


@pytest.mark.parametrize("page", ["/rules", "/es/learn/melds/2", "/fr/score?knocker=7%E2%99%A5+8h"])
def test_a_trailing_slash_leads_to_the_page_with_its_language_and_query(client, page):
    path, mark, query = page.partition("?")
    response = client.get(f"{path}/{mark}{query}")
    assert (response.status_code, response["Location"]) == (301, page)


def test_a_form_sent_with_a_trailing_slash_is_sent_on_whole(client):
    response = client.post("/feedback/", {"message": "Hello"})
    assert (response.status_code, response["Location"]) == (308, "/feedback")


@pytest.mark.parametrize(
    "path", ["/nowhere/", "//example.com/", "/\\example.com/", "//rules/", "//", "/es//"]
)
def test_a_trailing_slash_leads_to_no_other_address(client, path):
    assert client.get("/", PATH_INFO=path).status_code == 404


@pytest.mark.parametrize(("setup", "is_offered"), [(positions.DRAW, True), (positions.GIN, False)])
def test_the_menu_leads_to_the_deck_s_fingerprint_only_during_play(setup, is_offered):
    assert bool(Visitor(setup).get("/menu").one("[data-opens=deal]")) == is_offered
