"""The score pad for a game with real cards."""

from dataclasses import replace
from random import Random

import pytest
from django.core import signing
from django.http import HttpResponse

from game.engine import Rules, parse_cards, settle
from game.engine.moves import Seat
from game.engine.result import Result
from game.engine.rules import PRESETS
from game.engine.scoring import Outcome
from game.web.scorer import pad
from game.web.scorer.pad_forms import possible_points
from tests import positions
from tests.visitor import Visitor
from tests.web.pages import EVERY_RULE, KNOCK
from tests.web.stored import everything_stored

PAD = "/score/pad"


def started(**fields):
    visitor = Visitor(htmx=False)
    visitor.post(PAD, **{"do": "start", "first": "West", "second": "East", "target": 100} | fields)
    return visitor


def write(visitor, winner, points, outcome="knock", **more):
    return submit(visitor, winner=winner, outcome=outcome, points=points, **more)


def follow(visitor, selector):
    return visitor.look_at(visitor.client.get(visitor.page.one(selector)["href"]))


def submit(visitor, **more):
    form = visitor.page.one("main form[method=post]")
    fields = {each["name"]: each["value"] for each in form.select("[type=hidden], [checked]")}
    return visitor.post(form["action"], **fields | more)


def correcting(visitor, line):
    visitor.get(PAD)
    return follow(visitor, f"[aria-label='Correct hand {line}']")


def totals(page):
    return [
        [cell.text for cell in each.select("tfoot tr")[-1].select("td")]
        for each in page.all("table")
    ]


def test_it_adds_up_survives_a_reload_and_stores_nothing_on_the_server():
    visitor = started()
    for winner, points in ((0, 12), (1, 30), ("nobody", ""), (0, " 5 ")):
        write(visitor, winner, points)
    page = visitor.get(PAD)
    assert [cell.text for cell in page.all("thead th")] == ["Hand", "West", "East"]
    assert (totals(page), page.text("#standing b")) == ([["17", "30"]], "East deals next.")
    assert everything_stored() == [[], [], []]


def test_the_game_ends_with_its_bonuses_and_can_still_be_corrected():
    visitor = started(scoring="traditional")
    page = write(visitor, 1, 110, "gin")
    assert (page.text("#standing"), totals(page)) == ("East wins the game.", [["0", "335"]])
    assert not page.one("[name=points]")
    assert correcting(visitor, 1).one("[name=points]")["value"] == "110"
    assert totals(write(visitor, 0, 11)) == [["11", "0"]]


def test_any_line_can_be_corrected_or_crossed_out_once():
    visitor = started()
    for points in (10, 20, 40):
        write(visitor, 0, points)
    correcting(visitor, 1)
    assert totals(write(visitor, 1, 5)) == [["60", "5"]]
    correcting(visitor, 2)
    question = follow(visitor, "[href*=erase]")
    assert question.text(".advice") == "Hand 2 · knock · 20 to West"
    assert totals(visitor.get(PAD)) == [["60", "5"]]
    for notice in ("", "The pad had changed"):
        visitor.page = question
        page = submit(visitor)
        assert (totals(page), page.notice[:19]) == ([["40", "5"]], notice)


@pytest.mark.parametrize("is_fetched_again", [True, False])
def test_back_after_a_correction_corrects_that_line_again(is_fetched_again):
    visitor = started()
    for points in (10, 20):
        write(visitor, 0, points)
    link = visitor.page.one("[aria-label='Correct hand 1']")["href"]
    visitor.page = kept = visitor.look_at(visitor.client.get(link))
    write(visitor, 0, 11)
    page = visitor.look_at(visitor.client.get(link))
    assert (page.text("#line"), page.one("[name=points]")["value"]) == ("Correct hand 1", "11")
    assert page.notice.startswith("Hand 1 has been corrected.")
    visitor.page = page if is_fetched_again else kept
    assert totals(write(visitor, 0, 12)) == [["32", "0"]]


@pytest.mark.parametrize("line", [1, 2, 3])
def test_back_after_crossing_out_offers_no_form_for_another_hand(line):
    visitor = started()
    for points in (10, 10, 10):
        write(visitor, 0, points)
    edit = visitor.page.one(f"[aria-label='Correct hand {line}']")["href"]
    kept = correcting(visitor, line)
    follow(visitor, "[href*=erase]")
    submit(visitor)
    for link in (kept.one("[href*=erase]")["href"], edit):
        page = visitor.look_at(visitor.client.get(link))
        assert (page.notice[:19], page.one("main form")) == ("The pad has changed", None)
    visitor.page = kept
    page = write(visitor, 1, 5)
    assert (totals(page), page.one("main form")) == ([["20", "0"]], None)


@pytest.mark.parametrize("removal", ["erase", "wipe"])
def test_back_never_corrects_a_hand_that_has_taken_another_s_line(removal):
    visitor = started()
    for points in (10, 20):
        write(visitor, 0, points)
    edit = visitor.page.one("[aria-label='Correct hand 2']")["href"]
    kept = correcting(visitor, 2)
    follow(visitor, f"[href*={removal}]")
    submit(visitor)
    if removal == "wipe":
        submit(visitor, first="West", second="East", target=100)
        write(visitor, 0, 10)
    write(visitor, 1, 33)
    page = visitor.look_at(visitor.client.get(edit))
    assert (page.notice[:19], page.one("main form")) == ("The pad has changed", None)
    visitor.page = kept
    assert totals(write(visitor, 0, 21)) == [["10", "33"]]


def test_the_names_and_the_target_are_corrected_and_every_line_stays():
    visitor = started(scoring="old", target=20)
    assert write(visitor, 1, 25).text("#standing") == "East wins the game."
    old_page = follow(visitor, "[href$=rename]")
    assert [box["value"] for box in old_page.all(".labelled-field input")] == ["West", "East", "20"]
    page = submit(visitor, first="Ann", second="ann", target=200)
    assert (page.notice, page.one("[name=target]")["value"]) == (
        "The two names must differ.",
        "200",
    )
    page = submit(visitor, first="Ann", second="Eve", target=200)
    assert page.text("#totals") == "Ann 0 Eve 25"
    assert page.text("#standing") == "The first to 200 wins the game. Eve deals next."
    assert len(page.all(".departures li")) == 4
    visitor.page = old_page
    assert "had changed" in submit(visitor, first="West", second="East", target=20).notice


def test_the_totals_at_the_top_are_those_of_the_sheet():
    visitor = started(hollywood="on")
    for winner, points in ((0, 25), (0, 18), (1, 7)):
        page = write(visitor, winner, points)
    assert [each.text for each in page.all("#totals b")] == ["43", "18", "0", "7", "0", "0"]
    assert page.text("#last-line") == "Hand 3 · knock · 7 to East"
    page = write(started(scoring="traditional"), 1, 110, "gin")
    assert page.text("#totals .winner") == "East 335"


def test_a_correction_that_ends_the_game_sooner_loses_no_later_line():
    visitor = started()
    for winner, points in ((0, 10), (0, 20), (1, 40)):
        write(visitor, winner, points)
    correcting(visitor, 1)
    page = write(visitor, 0, 90)
    assert (totals(page), "ended with hand 2" in page.text("#uncounted")) == ([["110", "0"]], True)
    correcting(visitor, 1)
    assert totals(write(visitor, 0, 9)) == [["29", "40"]]


def test_hollywood_keeps_three_games():
    visitor = started(hollywood="on")
    for winner, points in ((0, 25), (0, 18), (1, 7), (0, 36)):
        page = write(visitor, winner, points)
    assert totals(page) == [["79", "7"], ["54", "0"], ["36", "0"]]
    assert page.text("#standing").startswith("Each of the three games is to 100.")
    for winner, points in ((0, 50), (1, 97), (1, 97)):
        page = write(visitor, winner, points)
    assert [each.text for each in page.all("caption")] == [
        "Game 1: West won",
        "Game 2: West won",
        "Game 3: East won",
    ]
    assert page.text("#standing") == "West wins, by 2 games to 1."


def test_a_line_sent_again_is_written_once_and_an_old_page_overwrites_nothing():
    visitor = started()
    old_page = visitor.page
    write(visitor, 0, 12)
    for points, notice in ((12, "Hand 1 is already o"), (40, "The pad had changed")):
        visitor.page = old_page
        page = write(visitor, 0, points)
        assert (totals(page), page.notice[:19]) == ([["12", "0"]], notice)


def test_a_line_that_is_sent_again_is_marked_as_refused():
    visitor = started()
    line = {"line": 1, "winner": 0, "outcome": "knock", "points": 12}
    for is_refused in (False, True):
        answer = visitor.client.post(PAD, line | {"csrfmiddlewaretoken": visitor.token})
        assert answer.has_header("Gin-Refused") is is_refused


def test_the_scorer_keeps_to_the_open_pads_rules_and_writes_on_it():
    visitor = Visitor(replace(positions.OFFER, rules=PRESETS["straight"]), htmx=False)
    visitor.post(PAD, do="start", first="West", second="East", target=100, scoring="old")
    page = visitor.get("/score", **KNOCK, rules="standard")
    assert (page.one("#result")["data-points"], page.one(".house-rules")) == ("11", None)
    # West knocked, and was undercut.
    assert totals(submit(visitor, by=0)) == [["0", "11"]]


def test_the_scorer_says_which_rules_it_uses_and_where_it_took_them_from():
    def said(**fields):
        return (
            visitor.get("/score", **fields).text("#rules-in-use").removesuffix(" Change the rules")
        )

    visitor = Visitor(replace(positions.OFFER, rules=PRESETS["oklahoma"]), htmx=False)
    assert said() == "Rules: Oklahoma. Those are the rules of your game against the computer."
    assert said(rules="standard") == "Rules: Standard gin."
    visitor.post(PAD, do="start", first="West", second="East", target=9, scoring="old")
    assert said() == "Rules: Old scoring. The rules are those of the pad of West and East."
    visitor.get(PAD)
    write(visitor, 0, 10)
    assert said() == "Rules: Old scoring. Those are the rules of your last pad."


def test_a_hand_that_starts_a_pad_is_scored_by_the_rules_that_the_pad_gets():
    visitor = Visitor(htmx=False)
    assert visitor.get("/score", **KNOCK).one("#result")["data-points"] == "26"
    follow(visitor, "#result a")
    form = {"first": "West", "second": "East", "target": 100, "scoring": "old"}
    assert submit(visitor, **form).notice == "Choose who knocked."
    assert "only gin ends this hand" in submit(visitor, **form, by=1, rules="straight").notice
    old_page = visitor.page
    for _ in range(2):
        visitor.page = old_page
        assert totals(submit(visitor, **form, by=1, rules="standard")) == [["11", "0"]]


@pytest.mark.parametrize("target", [100, 20])
def test_back_to_a_hand_that_was_written_does_not_offer_it_again(target):
    visitor = started(target=target)
    line = visitor.get("/score").one("[name=line]")["value"]
    shown = visitor.get("/score", **KNOCK, line=line)
    submit(visitor, by=0)
    assert visitor.page.all("[name=points]:not([value=''])") == []
    page = visitor.get("/score", **KNOCK, line=line)
    assert (page.text("#written"), page.one("[name=by]")) == ("Hand 1 is already on the pad.", None)
    visitor.page = shown
    assert totals(submit(visitor, by=0)) == [["0", "26"]]


def test_a_hand_for_a_finished_pad_is_kept_for_the_next():
    visitor = started(target=20)
    shown = visitor.get("/score", **KNOCK)
    visitor.get(PAD)
    write(visitor, 0, 30)
    visitor.page = shown
    assert "game is over" in submit(visitor, by=0).notice
    follow(visitor, "#result a")
    assert totals(submit(visitor, first="West", second="East", target=100, by=0)) == [["0", "26"]]


@pytest.mark.parametrize(
    ("rules", "outcome", "possible", "impossible", "reason"),
    [
        ({}, "knock", (1, 97), (0, 98), "A knock scores from 1 to 97."),
        ({}, "gin", (25, 123), (13, 24, 124), "gin scores from 25 to 123."),
        ({}, "undercut", (25, 35), (1, 36), "an undercut scores from 25 to 35."),
        ({"rules": "old"}, "undercut", (10, 20), (9, 21), "from 10 to 20."),
        ({"spades_double": "on"}, "undercut", (35, 50, 70), (36, 51, 72), "to 35. A spade as"),
        ({"big_gin": "on", "big_gin_bonus": 50}, "gin", (25, 148), (149,), "from 25 to 148."),
        ({"rules": "straight"}, "knock", (), (5,), "Choose how the hand was won."),
    ],
)
def test_the_pad_takes_only_what_its_rules_can_score(rules, outcome, possible, impossible, reason):
    visitor = started(target=500, **rules)
    for points in possible:
        assert write(visitor, 0, points, outcome).notice == ""
    for points in impossible:
        assert reason in write(visitor, 0, points, outcome).notice
    assert len(visitor.page.all("tbody tr")) == len(possible)


def test_the_most_that_a_knock_can_score_is_what_the_pad_allows():
    defender = parse_cards("KC KD QH QS JC JD TH TS 9C 9D")
    most = settle(parse_cards("2H 3H 4H 2S 3S 4S 5C 5D 5S AC"), defender).points
    assert most == possible_points(Rules())[Outcome.KNOCK][-1]


def test_a_pad_with_a_line_that_is_refused_today_still_opens():
    visitor = Visitor(htmx=False)
    stored = [["West", "East"], {"target": 100}, [["gin", 0, 13], ["knock", 1, 0]]]
    visitor.client.cookies["pad"] = signing.dumps(stored, salt="pad", compress=True)
    assert totals(visitor.get(PAD)) == [["13", "0"]]


@pytest.mark.parametrize(
    ("winner", "points", "reason"),
    [("", 5, "who won"), (0, "", "1 to 97"), (0, "1.000", "0 to 999"), ("nobody", 5, "dead hand")],
)
def test_a_bad_line_is_explained_and_kept_in_its_box(winner, points, reason):
    page = write(started(), winner, points)
    assert (reason in page.notice, page.one("[name=points]")["value"]) == (True, str(points))


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"first": " "}, "a name"),
        ({"second": "west"}, "must differ"),
        ({"target": 0}, "1 to 500"),
        ({"target": "1.000"}, "1 to 500"),
    ],
)
def test_a_bad_start_is_explained(fields, reason):
    assert reason in started(**fields).page.notice


def test_a_name_stays_text_and_can_be_wiped():
    visitor = started(first="<b>Süd</b>;")
    assert visitor.page.text("#standing b") == "<b>Süd</b>; deals next."
    assert follow(visitor, "[href$=wipe]").text("h1") == "Wipe the pad?"
    assert submit(visitor).one("[name=first]")["value"] == ""


def test_an_old_form_for_a_new_pad_does_not_wipe_the_one_in_use():
    visitor = started()
    write(visitor, 0, 12)
    page = visitor.post(PAD, do="start", first="West", second="East", target=100)
    assert (page.text("main button"), totals(visitor.get(PAD))) == (
        "Replace the pad",
        [["12", "0"]],
    )


def test_a_full_pad_fits_in_a_cookie():
    rng, response = Random(1), HttpResponse()
    results = tuple(
        Result(rng.choice(list(Outcome)), rng.choice(list(Seat)), rng.randrange(1000))
        for _ in range(pad.MAX_LINES)
    )
    pad.save_pad(response, pad.Pad(("🂡" * 20, "🂢" * 20), EVERY_RULE, results))
    assert len(response.cookies.output()) < 4000


def test_the_pad_follows_a_change_of_language():
    # The test client ignores cookie paths, so check the cookie's path directly.
    visitor = Visitor(htmx=False)
    visitor.post(f"/es{PAD}", do="start", first="West", second="East", target=100)
    assert visitor.client.cookies["pad"]["path"] == "/"


def test_an_expired_form_comes_back_as_it_was_filled_in():
    visitor = started()
    visitor.token = "a" * 32
    page = write(visitor, 1, 17)
    assert (visitor.response.status_code, totals(page)) == (403, [])
    assert "the page had expired" in page.notice
    assert (page.one("[name=points]")["value"], page.one(":checked")["value"]) == ("17", "1")
    page = visitor.post(PAD, do="start", first="North", second="South", target=50)
    assert page.one("[name=first]")["value"] == "North"


def test_a_hand_that_is_on_the_pad_is_not_offered_again_in_another_language():
    visitor = started()
    visitor.get("/score", **KNOCK, line=1)
    submit(visitor, by=0)
    visitor.get("/score", **KNOCK, line=1)
    page = visitor.switch_to("de")
    assert page.text("#written") == "Runde 1 steht schon auf dem Block."
    assert page.one("[name=by]") is None
