"""Which language a visitor gets, and how they change it."""

from secrets import token_hex

import pytest
from django.contrib.sessions.models import Session

from game.models import Player
from tests import positions
from tests.visitor import Page, Visitor
from tests.web.record.test_recovery import new_code

pytestmark = pytest.mark.django_db


def language_of(response):
    language = Page(response.text).one("html")["lang"]
    assert response["Content-Language"] == language
    return language


@pytest.mark.parametrize(
    ("path", "choice", "accepted", "expected"),
    [
        ("/rules", "", "", "en"),
        ("/rules", "", "it, fr-CA;q=0.8, de;q=0.5", "fr"),
        ("/rules", "", "ja, ;;q=", "en"),
        ("/rules", "de", "fr", "de"),
        ("/rules", "../es", "fr", "fr"),
        ("/es/rules", "de", "fr", "es"),
        ("/en/", "de", "fr", "en"),
        ("/nowhere", "", "de", "de"),
        ("/es/nowhere", "", "de", "es"),
    ],
)
def test_the_address_then_the_choice_then_the_browser(client, path, choice, accepted, expected):
    client.cookies["language"] = choice
    response = client.get(path, headers={"Accept-Language": accepted})
    assert language_of(response) == expected
    assert {"Accept-Language", "Cookie"} <= set(response["Vary"].split(", "))


def test_a_refusal_before_any_view_is_in_the_language(client):
    response = client.post("/fr/feedback", {"message": "x" * 300_000})
    assert (response.status_code, language_of(response)) == (413, "fr")


@pytest.mark.usefixtures("seeded_deals")
def test_a_game_begun_at_a_languages_address_stays_there():
    visitor = Visitor(htmx=False)
    page = visitor.post(visitor.get("/es/").one("form.game-choices")["action"])
    assert page.phase == "offer"
    assert language_of(visitor.response) == "es"
    links = {each["href"] for each in page.all("a[href^='/']:not([lang])")}
    assert "/es/learn" in links
    assert all(link.startswith("/es/") for link in links)


def test_one_requests_language_does_not_reach_the_next(client):
    client.get("/de/rules")
    response = client.get("/rules")
    assert language_of(response) == "en"
    assert Page(response.text).one(".site-brand")["href"] == "/"


@pytest.mark.parametrize(("prefix", "choice"), [("", ""), ("", "de"), ("/en", "de"), ("/es", "de")])
def test_a_page_s_links_have_the_language_of_its_address_or_none(client, prefix, choice):
    client.cookies["language"] = choice
    too_much = client.post(f"{prefix}/feedback", {"message": "x" * 300_000})
    for response in (client.get(f"{prefix}/rules"), client.get(f"{prefix}/nowhere"), too_much):
        assert Page(response.text).one(".site-brand")["href"] == f"{prefix}/"


@pytest.mark.parametrize("prefix", ["", "/es"])
def test_an_icon_on_the_home_screen_opens_at_the_language_of_its_page(client, prefix):
    address = Page(client.get(f"{prefix}/").text).one("[rel=manifest]")["href"]
    assert client.get(address).json()["start_url"] == f"{prefix}/"


def test_a_language_alone_leads_to_its_welcome_and_an_unknown_one_nowhere(client):
    assert client.get("/de").url == "/de/"
    assert client.get("/it/rules").status_code == 404


@pytest.mark.parametrize("path", ["/", "/menu"])
def test_the_switch_is_remembered_in_a_cookie_alone(client, path):
    link = Page(client.get(f"/fr{path}").text).one(".languages [lang=de]")
    assert link.text == "Deutsch"
    assert client.get(link["href"]).url == f"/de{path}"
    assert language_of(client.get("/rules", headers={"Accept-Language": "fr"})) == "de"
    assert not Session.objects.exists()
    assert not Player.objects.exists()


@pytest.mark.parametrize("path", ["/score/pad", "/recover"])
def test_the_switch_on_a_refused_form_returns_to_that_form(path):
    visitor = Visitor(htmx=False)
    visitor.post(path, do="start")
    visitor.switch_to("de")
    assert visitor.response.redirect_chain == [(f"/de{path}", 302)]


@pytest.mark.parametrize(("path", "box"), [("/score", "knocker"), ("/analyse", "hand")])
def test_cards_that_were_not_sent_are_the_same_cards_in_the_new_language(path, box):
    visitor = Visitor()
    visitor.get(f"/fr{path}")
    page = visitor.switch_to("en", **{box: "7C 8C 9P"})
    assert (text_in(page, box), page.notice) == ("7♥ 8♥ 9♠", "")


def text_in(page, box):
    field = page.one(f"[name={box}]")
    return field.get("value", field.text).strip()


@pytest.mark.parametrize(("path", "box"), [("/score", "knocker"), ("/analyse", "hand")])
@pytest.mark.parametrize(
    ("old", "new", "typed", "expected"),
    [
        ("fr", "en", "7C 8C 9", "7♥ 8♥ 9"),
        ("fr", "en", "7C, 7C, RK oops", "7♥, 7♥, K♦ oops"),
        ("fr", "en", "7C 8H 9", "7♣ 8H 9"),
        ("fr", "de", "K♠ 7♥ 9", "K♠ 7♥ 9"),
        ("es", "de", "7T 8C 9", "7♣ 8♥ 9"),
        ("en", "fr", "7C KD TC 9", "7♣ K♦ 10♣ 9"),
        ("en", "fr", "7C 8P", "7♥ 8♠"),
    ],
)
def test_cards_in_a_box_with_a_fault_keep_their_meaning(path, box, old, new, typed, expected):
    visitor = Visitor()
    visitor.get(f"/{old}{path}")
    assert text_in(visitor.switch_to(new, **{box: typed}), box) == expected


def test_a_card_in_two_boxes_keeps_its_meaning_in_both():
    visitor = Visitor()
    visitor.get("/fr/score")
    page = visitor.switch_to("en", knocker="7C 8C 9C", defender="7C 2C")
    assert (text_in(page, "knocker"), text_in(page, "defender")) == ("7♥ 8♥ 9♥", "7♥ 2♥")


def test_a_position_that_was_typed_into_an_address_stays_the_same():
    visitor = Visitor()
    shown = visitor.get("/fr/analyse", hand="7C 8C 9C 2P 3P 4P RK RT DK VT", top="5C").cards(
        "#hand"
    )
    assert "7H" in shown
    assert visitor.switch_to("en").cards("#hand") == shown


def test_a_pad_s_form_comes_back_as_it_was_typed_and_is_not_acted_on():
    visitor = Visitor(htmx=False)
    visitor.get("/score/pad")
    page = visitor.switch_to("de", first="West")
    assert (page.one("[name=first]")["value"], page.notice) == ("West", "")
    visitor.post("/score/pad", do="start", first="West", second="East", target=100)
    page = visitor.switch_to("fr", winner=0, points=12)
    assert (page.one("[name=points]")["value"], page.all("tbody tr")) == ("12", [])
    assert visitor.client.cookies["language"].value == "fr"


def test_a_new_recovery_code_outlasts_the_switch_but_is_in_no_address_and_stays_in_no_cookie():
    visitor = Visitor(positions.DRAW, htmx=False)
    code = new_code(visitor)
    for language in ("de", "es"):
        assert visitor.switch_to(language).text("#new-code") == code
        assert visitor.response.redirect_chain == [(f"/{language}/record/code", 302)]
        assert not visitor.client.cookies["messages"].value
    assert not visitor.get("/record/code").one("#new-code")


def test_the_switch_cannot_be_made_to_show_a_code_that_is_not_the_visitor_s():
    others, visitor = new_code(Visitor(positions.DRAW)), Visitor(positions.DRAW, htmx=False)
    for code in (others.replace("-", ""), "A" * 20):
        assert not visitor.post("/de/language", next="/en/record/code", made=code).one("#new-code")


@pytest.mark.parametrize("method", ["get", "post"])
def test_the_switch_works_with_more_text_than_it_can_carry(client, method):
    fields = {"next": "/fr/score", "knocker": token_hex(3000), "defender": "7C 8P"}
    address = getattr(client, method)("/de/language", fields).url
    assert (address[:9], len(address) < 100) == ("/de/score", True)


def test_a_visit_renews_the_choice_and_never_makes_one(client):
    assert "language" not in client.get("/es/").cookies
    client.get("/de/language")
    assert client.get("/es/").cookies["language"].value == "de"


@pytest.mark.parametrize("method", ["get", "post"])
@pytest.mark.parametrize(
    "page", ["https://example.com", "/en//example.com", "/en/\r\nX: y", "/en" + "/" * 9000]
)
def test_the_switch_never_leads_off_the_site(client, method, page):
    assert getattr(client, method)("/es/language", {"next": page}).url.startswith("/es/")


@pytest.mark.parametrize("page", ["/rules", "/escape", "/record?page=2"])
def test_the_switch_reaches_a_page_that_is_named_without_a_language(client, page):
    assert client.get("/es/language", {"next": page}).url == f"/es{page}"
