"""The help page for each variant of gin rummy, and the glossary."""

from dataclasses import replace

import pytest

from game.engine.rules import PRESETS, Rules, read_rules
from game.models import Game
from game.web.help import views
from game.web.rules import house_rules
from tests import positions
from tests.visitor import Visitor

DEALT = {
    "oklahoma": PRESETS["oklahoma"],
    "straight": PRESETS["straight"],
    "hollywood": Rules(hollywood=True, target=100),
    "traditional": replace(PRESETS["traditional"], target=100),
}


def totals(page):
    return [[cell.text for cell in each.select("tfoot tr")[-1]("td")] for each in page.all("table")]


@pytest.mark.parametrize(("key", "rules"), DEALT.items())
def test_the_button_deals_the_rules_that_the_page_tells_at_the_last_level(key, rules):
    visitor = Visitor(positions.DRAW, htmx=False)
    Game.objects.update(level="gentle")
    page = visitor.get(f"/rules/{key}")
    assert [each.text for each in page.all("div.advice p")] == house_rules.departures(rules)
    fields = {each["name"]: each["value"] for each in page.all("main form input")}
    table = visitor.post("/new", **fields)
    assert (table.notice, table.one("#stock")["data-count"]) == ("", "31")
    game = Game.objects.latest("pk")
    assert (read_rules(game.rules), game.level) == (rules, "gentle")


@pytest.mark.parametrize("key", ["hollywood", "traditional"])
def test_the_link_to_the_pad_brings_the_rules_of_the_page_whatever_pad_is_open(key):
    visitor = Visitor(htmx=False)
    visitor.post("/score/pad", do="start", first="A", second="B", target=100, big_gin="on")
    link = visitor.get(f"/rules/{key}").one("main a[href^='/score/pad']")
    form = visitor.look_at(visitor.client.get(link["href"])).all("main [checked], main [type=text]")
    fields = {each["name"]: each["value"] for each in form}
    page = visitor.post("/score/pad", do="start", target=100, **fields)
    assert [each.text for each in page.all(".departures li")] == house_rules.departures(DEALT[key])


def test_the_pictures_add_up():
    visitor = Visitor()
    page = visitor.get("/rules/oklahoma")
    limits = [each.text for each in page.all(".knock-limits figcaption")]
    assert limits == [*(f"Knock with {limit} or less" for limit in (10, 7, 3)), "Gin only"]
    assert page.all(".score-sum b")[-1].text == "14"
    assert totals(visitor.get("/rules/hollywood")) == [["54", "9"], ["36", "0"], ["14", "0"]]
    assert totals(visitor.get("/rules/traditional")) == [["278", "46"], ["353", "0"]]


def test_a_variant_that_has_no_page_is_not_found(client):
    assert client.get("/rules/base").status_code == 404


def test_the_glossary_is_in_the_order_of_its_language():
    terms = [each.text for each in Visitor().get("/glossary").all("dt")]
    assert terms == sorted(terms)
    assert {"Deadwood", "Oklahoma", "Straight gin", "Hollywood", "Eleven-card deal"} <= set(terms)
    words = [("Zug", ""), ("Écart", ""), ("dame", ""), ("Figure", "")]
    assert [word for word, _ in views.in_alphabetical_order(words)] == [
        "dame",
        "Écart",
        "Figure",
        "Zug",
    ]


@pytest.mark.parametrize("key", DEALT)
def test_a_newcomer_s_page_ends_by_dealing_its_own_variant(key):
    page = Visitor().get(f"/rules/{key}")
    first, last = page.one("#deal-it"), page.all("main .button")[-1]
    assert (last.get("form"), last.text) == (first.find_parent("form").get("id", "?"), first.text)
