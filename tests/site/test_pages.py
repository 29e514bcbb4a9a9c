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
