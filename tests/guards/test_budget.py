import json
import time
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from threading import Event

import pytest
from django.conf import settings as site_settings
from django.http import FileResponse, HttpResponse, StreamingHttpResponse
from django.template.backends.jinja2 import Template
from django.test import Client

from game.guards import limits
from game.models import Game
from gin_site import budget
from gin_site import settings as shipped
from gin_site.ops.management.commands.serve import THREADS_PER_WORKER
from tests import positions
from tests.servers import wait_for
from tests.visitor import Page, Visitor
from tests.web.pages import routes

pytestmark = pytest.mark.django_db


class Clock:
    """A fake `time` module. It has no `time()`, so the code cannot read the wall clock."""

    now, used = 600.0, 0.0

    def monotonic(self):
        return self.now

    def thread_time(self):
        return self.used

    def sleep(self, seconds):
        self.now += seconds

    def work(self, seconds):
        self.now += seconds
        self.used += seconds


@pytest.fixture(autouse=True)
def clock(monkeypatch, settings):
    settings.PROCESSOR_SHARE = shipped.PROCESSOR_SHARE
    monkeypatch.setattr(limits, "time", stopped := Clock())
    monkeypatch.setattr(budget, "time", stopped)
    monkeypatch.setattr(limits, "_HASH_KEY", b"With some keys, two addresses share a counter.")
    monkeypatch.setattr(budget, "REFUSAL_DELAY_SECONDS", 0)
    monkeypatch.setattr(budget, "MAX_QUEUE_SECONDS", 0)
    return stopped


@pytest.fixture
def owe(rf):
    return lambda seconds: limits.PROCESSOR.charge(counter_index(rf), seconds)


def counter_index(rf):
    return limits.PROCESSOR.counter_index(rf.get("/"))


def site_costing(clock, seconds):
    def view(request):
        clock.work(seconds)
        return HttpResponse()

    return budget.ProcessorBudget(view)


def site_streaming(clock, pieces):
    def content():
        for _ in range(pieces):
            clock.work(0.01)
            yield b"."

    return budget.ProcessorBudget(lambda request: StreamingHttpResponse(content()))


def test_every_route_is_refused_over_the_budget_without_a_query_or_a_render(
    owe, django_assert_num_queries, monkeypatch
):
    owe(budget.MAX_DEBT_SECONDS)
    client = Client()
    paths = [f"/{route.pattern}" for route in routes()] + ["/nowhere", "/favicon.ico"]
    client.get("/")  # The first 429 renders the page, and later ones must reuse it.
    monkeypatch.setattr(Template, "render", lambda *_: pytest.fail("A template was rendered."))
    with django_assert_num_queries(0):
        answers = [send(path) for path in paths for send in (client.get, client.post)]
    assert {answer.status_code for answer in answers} == {429}
    assert not any(answer.cookies for answer in answers)


def test_a_refused_move_changes_nothing_and_can_be_made_when_the_answer_says(owe, clock):
    visitor = Visitor(positions.NO_MELDS)
    Game.objects.update(level="expert")
    turn = visitor.page.turn
    owe(budget.MAX_DEBT_SECONDS + 1)
    assert "Try again in a moment" in visitor.move("discard", "KH").text("[data-reason]")
    assert (visitor.response.status_code, visitor.response["Gin-Refused"]) == (429, "true")
    clock.sleep(int(visitor.response["Retry-After"]) - 1)
    assert visitor.client.get("/").status_code == 429
    clock.sleep(1)
    assert visitor.move("discard", "KH", turn).phase == "draw"


@pytest.mark.parametrize(
    ("path", "cookies", "accepted", "language", "classes"),
    [
        ("/", "", "", "en", []),
        ("/", "", "de", "de", []),
        ("/", "language=fr; settings=sounds.large-print", "de", "fr", ["large-print"]),
        pytest.param("/", "language=fr; " * 1000, "de", "de", [], id="cookies too costly to read"),
        ("/es/rules", "language=fr", "de", "es", []),
    ],
)
def test_the_refusal_keeps_the_language_and_large_print(
    owe, path, cookies, accepted, language, classes
):
    owe(budget.MAX_DEBT_SECONDS)
    answer = Client().get(path, headers={"Cookie": cookies, "Accept-Language": accepted})
    html = Page(answer.text).one("html")
    assert (answer.status_code, html["lang"], html["class"]) == (429, language, classes)


def test_a_flood_gets_its_share_and_another_address_is_served(rf, clock):
    site, start = site_costing(clock, 0.1), clock.now
    while clock.now < start + 600:
        site(rf.get("/"))
        clock.sleep(0.02)
    beyond_the_share = clock.used - 600 * site_settings.PROCESSOR_SHARE
    assert beyond_the_share == pytest.approx(budget.MAX_DEBT_SECONDS, abs=0.3)
    assert site(rf.get("/", REMOTE_ADDR="203.0.113.1")).status_code == 200


def test_requests_that_run_at_once_count_before_any_has_ended(rf, owe):
    """Each request starts the next before it responds, which simulates concurrent threads."""
    running = []

    def view(request):
        running.append(request)
        return site(rf.get("/")) if len(running) < 50 else HttpResponse()

    site = budget.ProcessorBudget(view)
    owe(budget.MAX_DEBT_SECONDS - 2.5 * budget.DEPOSIT_SECONDS)
    assert (site(rf.get("/")).status_code, len(running)) == (429, 2)
    assert site(rf.get("/")).status_code == 429
    assert len(running) == 4, "The deposits came back."


def test_a_class_of_thirty_that_moves_in_step_against_the_expert_is_never_refused(rf, clock, owe):
    site = site_costing(clock, 0.025)
    for _ in range(200):
        for _ in range(30):
            assert site(rf.get("/")).status_code == 200
            # Add the worst-case charge for queueing: a wait behind every other thread of the
            # worker.
            owe((THREADS_PER_WORKER - 1) * 0.025 * budget.CHARGE_PER_QUEUED_SECOND)
        clock.sleep(4 - 30 * 0.025)


def test_an_address_takes_turns_and_pays_for_waiting_and_another_does_not_wait(
    rf, clock, monkeypatch
):
    monkeypatch.setattr(budget, "MAX_QUEUE_SECONDS", 30)
    may_end, begun = Event(), []

    def view(request):
        begun.append(request.path)
        assert request.path != "/first" or may_end.wait(30)
        return HttpResponse()

    site = budget.ProcessorBudget(view)
    with ThreadPoolExecutor(2) as threads:
        threads.submit(site, rf.get("/first"))
        wait_for(lambda: begun)
        threads.submit(site, rf.get("/second"))
        wait_for(lambda: limits.PROCESSOR.owed(counter_index(rf)) > 1.5 * budget.DEPOSIT_SECONDS)
        time.sleep(0.2)  # Long enough for the second request to start, if it were not queued.
        site(rf.get("/other", REMOTE_ADDR="203.0.113.1"))
        clock.sleep(10)
        may_end.set()
    assert begun == ["/first", "/other", "/second"]
    for_queueing = 9 * budget.CHARGE_PER_QUEUED_SECOND
    assert limits.PROCESSOR.owed(counter_index(rf)) >= for_queueing - 2 * budget.DEPOSIT_SECONDS


def test_refusals_pause_but_never_in_all_of_a_workers_threads(rf, clock, owe, monkeypatch):
    """The delay before each 429 starts another request, which simulates concurrent threads."""
    site, pauses = site_costing(clock, 0), []
    monkeypatch.setattr(clock, "sleep", lambda seconds: (pauses.append(seconds), site(rf.get("/"))))
    owe(budget.MAX_DEBT_SECONDS)
    assert site(rf.get("/")).status_code == 429
    assert len(pauses) == THREADS_PER_WORKER - 2


@pytest.mark.parametrize(
    ("length", "spent", "charged"), [(0, 0.0005, 0.0005), (0, 5, 0.001), (200_000, 0.015, 0.015)]
)
def test_a_request_pays_for_being_read_but_not_for_what_the_server_refused_before_it(
    rf, clock, length, spent, charged
):
    clock.work(spent)
    site_costing(clock, 0)(rf.get("/", {"text": "x" * length}))
    assert limits.PROCESSOR.owed(counter_index(rf)) == pytest.approx(charged, rel=0.02)


def test_files_are_not_sent_one_at_a_time(rf):
    site = budget.ProcessorBudget(lambda request: FileResponse(BytesIO(b".")))
    assert [site(rf.get("/")).status_code for _ in range(2)] == [200, 200]


def test_a_short_download_is_charged_and_not_slowed(rf, clock):
    start = clock.now
    assert len(b"".join(site_streaming(clock, 60)(rf.get("/")))) == 60
    assert clock.now - start == pytest.approx(0.6)
    assert limits.PROCESSOR.owed(counter_index(rf)) == pytest.approx(0.4, abs=0.02)


def test_a_long_download_arrives_whole_and_its_address_can_play_meanwhile(rf, clock):
    table, start = site_costing(clock, 0), clock.now
    answers = [table(rf.get("/")).status_code for _ in site_streaming(clock, 2000)(rf.get("/"))]
    assert answers == [200] * 2000
    share = (clock.now - start) * site_settings.PROCESSOR_SHARE
    assert clock.used < share + budget.MAX_DEBT_SECONDS


def test_an_address_has_one_download_at_a_time():
    client = Visitor(positions.KNOCKED).client
    first = client.get("/record/download")
    assert client.get("/record/download").status_code == 429
    assert client.get("/record/download", REMOTE_ADDR="203.0.113.1").status_code == 200
    [game] = json.loads(b"".join(first))["games"]
    assert [(hand["outcome"], hand["points"]) for hand in game["hands"]] == [("knock", 54)]
    assert client.get("/record/download").status_code == 200


def test_debts_are_wiped_within_the_hour_though_nobody_comes(rf, clock, owe):
    counter = counter_index(rf)
    owe(10_000)
    clock.sleep(3600)
    for limit in limits.ALL:
        limit.reset_if_new_hour()
    assert limits.PROCESSOR.owed(counter) == 0


def test_a_download_that_is_dropped_is_charged_to_its_own_address(rf, clock):
    site, other = site_streaming(clock, 2), rf.get("/", REMOTE_ADDR="203.0.113.1")
    dropped = site(rf.get("/"))
    next(iter(dropped))
    dropped.close()
    assert limits.PROCESSOR.owed(counter_index(rf)) == pytest.approx(0.01)
    site(other)
    assert limits.PROCESSOR.owed(limits.PROCESSOR.counter_index(other)) == pytest.approx(0)
