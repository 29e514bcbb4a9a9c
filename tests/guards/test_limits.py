from ipaddress import ip_network

import pytest

from game.guards import limits
from game.models import Revocation
from gin_site.feedback.models import Message
from tests import positions
from tests.visitor import Visitor

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Freeze the clock ten minutes into an hour, so that no rate-limit period ends in a test."""

    class Clock:
        now = 600

        def monotonic(self):
            return self.now

    monkeypatch.setattr(limits, "time", stopped := Clock())
    return stopped


@pytest.mark.parametrize(
    ("limit", "ask"),
    [
        ("VISITORS", lambda _: Visitor().post("/new")),
        ("GAMES", lambda visitor: visitor.post("/new")),
    ],
)
def test_past_a_limit_comes_a_polite_page_until_its_period_ends(monkeypatch, clock, limit, ask):
    monkeypatch.setattr(getattr(limits, limit), "max_per_hour", 2)
    visitor = Visitor(positions.DRAW)
    assert [ask(visitor).text("h1") == "A short wait" for _ in range(3)] == [False, False, True]
    clock.now += 3600
    assert ask(visitor).text("h1") != "A short wait"


def test_a_message_past_the_limit_stays_in_its_box(monkeypatch):
    monkeypatch.setattr(limits.MESSAGES, "max_per_hour", 0)
    visitor = Visitor()
    page = visitor.post("/feedback", message="My words")
    assert (visitor.response.status_code, page.text("textarea")) == (429, "My words")
    assert "Try again in 50 minutes" in page.notice
    assert not Message.objects.exists()


@pytest.mark.parametrize(
    ("first", "second", "are_one"),
    [
        (("203.0.113.1", "192.0.2.1"), ("203.0.113.1", "192.0.2.2"), True),
        (("10.0.0.1", "192.0.2.1"), ("10.0.0.1", "192.0.2.2"), False),
        (("10.0.0.1", "192.0.2.8, 192.0.2.1"), ("10.0.0.1", "192.0.2.9, 192.0.2.1"), True),
        (("10.0.0.1", "nonsense"), ("10.0.0.1", ""), True),
        (("2001:db8::1", ""), ("2001:db8::ff00:0:0:2", ""), True),
        (("2001:db8::1", ""), ("2001:db8:0:1::1", ""), False),
        (("::ffff:203.0.113.1", ""), ("::ffff:203.0.113.2", ""), False),
    ],
    ids=["not the proxy", "the proxy", "a forged entry", "junk", "one /64", "two", "mapped"],
)
def test_a_forwarded_address_counts_only_from_the_proxy(rf, settings, first, second, are_one):
    settings.PROXIES = [ip_network("10.0.0.0/24")]
    requests = (
        rf.get("/", REMOTE_ADDR=by, HTTP_X_FORWARDED_FOR=said) for by, said in (first, second)
    )
    assert (len(set(map(limits.network_of, requests))) == 1) is are_one


def test_each_address_has_its_own_count_in_each_period(rf, clock, monkeypatch):
    monkeypatch.setattr(limits, "_HASH_KEY", b"With some keys, two addresses share a counter.")
    limit, allowed = limits.HourlyLimit("tries", 2), []
    for seconds, address in (0, 1), (0, 1), (0, 1), (0, 2), (2999, 1), (1, 1), (0, 1), (0, 1):
        clock.now += seconds
        try:
            limit.spend(rf.get("/", REMOTE_ADDR=f"203.0.113.{address}"))
            allowed.append(True)
        except limits.RateLimitError:
            allowed.append(False)
    assert allowed == [True, True, False, True, False, True, True, False]


def test_the_counters_are_wiped_when_their_period_ends_though_nobody_comes(rf, clock):
    limit, request = limits.HourlyLimit("tries", 1), rf.get("/")
    limit.spend(request)
    for step in (3600, -3600):
        clock.now += step
        limit.reset_if_new_hour()
    limit.spend(request)
    with pytest.raises(limits.RateLimitError):
        limit.spend(request)


@pytest.mark.parametrize(
    ("by", "said", "network"),
    [("10.0.0.1", "192.0.2.1", "c0000201"), ("10.0.0.1", "junk", "0a000001"), ("", "", "")],
)
def test_any_proxy_of_several_is_believed_and_a_socket_has_no_address(
    rf, settings, by, said, network
):
    settings.PROXIES = [ip_network("::1"), ip_network("10.0.0.0/24")]
    assert limits.network_of(rf.get("/", REMOTE_ADDR=by, HTTP_X_FORWARDED_FOR=said)) == network


def test_no_route_is_given_a_path_longer_than_any_that_the_site_makes(client, settings):
    start = "/puzzles/arrange/easy/"
    longest = start.ljust(settings.MAX_PATH_BYTES, "c")
    assert [client.get(path).status_code for path in (longest, f"{longest}c")] == [404, 413]


def test_new_codes_are_limited_since_each_leaves_a_note_for_years(monkeypatch):
    monkeypatch.setattr(limits.NEW_CODES, "max_per_hour", 2)
    visitor, statuses = Visitor(positions.DRAW), []
    for _ in range(3):
        version = visitor.get("/record/code").one("[name=replaces]").get("value", "")
        visitor.post("/record/code", replaces=version)
        statuses.append(visitor.response.status_code)
    assert (statuses, Revocation.objects.count()) == ([200, 200, 429], 2)
