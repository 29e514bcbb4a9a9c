"""Which pages a search engine's crawler finds, and the metadata of each."""

import json
import re
from html import unescape
from urllib.parse import urljoin

import pytest
from django.apps import apps
from django.contrib.staticfiles import finders
from PIL import Image

from game.coach import lessons
from game.models import Hand
from tests import positions
from tests.visitor import Page, Visitor

pytestmark = pytest.mark.django_db

ORIGIN = "https://gin.example.com"
PREFIXES = {"x-default": "", "en": "/en", "es": "/es", "fr": "/fr", "de": "/de"}
PUBLIC = {
    *("/", "/rules", "/glossary", "/learn", "/analyse"),
    *("/score", "/score/pad", "/about", "/privacy"),
    *(f"/rules/{key}" for key in ("oklahoma", "straight", "hollywood", "traditional")),
    *(f"/learn/{key}" for key in lessons.KEYS),
}
MAX_CRAWLED_PAGES = 150
SENT = "/sent/1c-CDEUhuklmWAOdsGVxLZeojBFHIJKMNPQRSTXYabcfginpqrtvwyz-0023W-8d23d8a1"


@pytest.fixture(autouse=True)
def _site_url(settings):
    settings.SITE_ORIGIN, settings.SECURE_SSL_HOST = ORIGIN, "gin.example.com"


def head_of(response):
    return Page(response.text.partition("</head>")[0])


def meta(head, name):
    return head.one(f"meta[name='{name}'], meta[property='{name}']")["content"]


def forbidden_by_robots(client):
    patterns = re.findall("^Disallow: (.*)", client.get("/robots.txt").text, re.MULTILINE)
    return re.compile("|".join(re.escape(each).replace(r"\*", ".*") for each in patterns)).match


def crawl(client):
    """Follow every link that robots.txt allows, with no cookie, as a search engine does."""
    is_forbidden, paths, heads = forbidden_by_robots(client), ["/"], {}
    for path in paths:
        client.cookies.clear()
        response, links = client.get(path), []
        assert response.status_code in (200, 302), path
        if response.status_code == 302:
            links = [response.url]
        elif response["Content-Type"].startswith("text/html"):
            heads[path], links = (
                head_of(response),
                re.findall('<a [^>]*href="(.*?)"', response.text),
            )
        for link in links:
            address = urljoin(path, unescape(link)).partition("#")[0]
            if address not in paths and not is_forbidden(address):
                paths.append(address)
        assert len(paths) < MAX_CRAWLED_PAGES, f"The crawl does not end: {paths[-5:]}"
    return heads


def test_a_crawl_stores_nothing_and_finds_each_public_page_described(client):
    rows = [list(model.objects.values()) for model in apps.get_models()]
    heads = crawl(client)
    assert [list(model.objects.values()) for model in apps.get_models()] == rows
    public = {path: head for path, head in heads.items() if not head.one("[content=noindex]")}
    assert public.keys() == PUBLIC
    for path, head in public.items():
        assert head.one("[rel=canonical]")["href"] == meta(head, "og:url") == ORIGIN + path
        assert {each["hreflang"]: each["href"] for each in head.all("[hreflang]")} == {
            code: ORIGIN + prefix + path for code, prefix in PREFIXES.items()
        }
        assert meta(head, "og:title") == head.text("title")
        assert meta(head, "og:description") == meta(head, "description")
        assert 50 <= len(meta(head, "description")) <= 160, path
    for name in ("og:title", "og:description"):
        texts = [meta(head, name) for head in public.values()]
        assert [text for text in texts if texts.count(text) > 1] == []


def test_the_sitemap_lists_the_public_pages_in_every_language(client):
    assert f"\nSitemap: {ORIGIN}/sitemap.xml\n" in client.get("/robots.txt").text
    listed = re.findall("<loc>(.*?)</loc>", client.get("/sitemap.xml", secure=True).text)
    paths = [prefix + path for prefix in PREFIXES.values() for path in PUBLIC]
    assert sorted(listed) == sorted(ORIGIN + path for path in paths)
    assert not any(map(forbidden_by_robots(client), paths))


def test_a_page_in_a_language_is_its_own_canonical_page_without_the_query(client):
    head = head_of(client.get("/es/rules", {"rules": "straight"}))
    assert head.one("[rel=canonical]")["href"] == f"{ORIGIN}/es/rules"
    assert head.one("[hreflang=de]")["href"] == f"{ORIGIN}/de/rules"


def test_private_pages_and_endless_ones_are_not_indexed():
    client = Visitor(positions.GIN).client
    is_forbidden = forbidden_by_robots(client)
    puzzles = [client.get(path).url for path in ("/puzzles/memory", "/de/puzzles/arrange/easy")]
    assert all(map(is_forbidden, [*puzzles, "/score?knocker=7H", "/analyse?top=7H"]))
    for path in (*puzzles, f"/hands/{Hand.objects.get().pk}", "/record", "/deal", "/nowhere"):
        head = head_of(client.get(path))
        assert (meta(head, "robots"), head.all("[rel=canonical], [hreflang]")) == ("noindex", [])


def test_a_sent_deal_has_a_link_preview_but_is_not_indexed(client):
    is_forbidden, head = forbidden_by_robots(client), head_of(client.get(SENT))
    assert (meta(head, "robots"), meta(head, "og:title")) == ("noindex", head.text("title"))
    # Some chat programs obey robots.txt, and would show no preview.
    assert not is_forbidden(SENT)
    assert is_forbidden(f"{SENT}/1")


def test_the_welcome_answers_a_searcher_and_has_a_picture_and_structured_data(client):
    page = Page(client.get("/").text)
    for words in ("free online", "against the computer", "No download, ads or sign-up"):
        assert words in page.text(".welcome-hero")
    data = json.loads(page.one("script[type='application/ld+json']").string)
    assert (data["url"], data["offers"]["price"]) == (f"{ORIGIN}/", "0")
    assert data["image"] == meta(page, "og:image")
    with Image.open(finders.find(data["image"].removeprefix(f"{ORIGIN}/static/"))) as picture:
        assert picture.size == (1200, 630)


def test_the_icon_is_where_browsers_look_for_it(client):
    response = client.get("/favicon.ico")
    assert (response.status_code, response["Content-Type"]) == (200, "image/x-icon")
    response.close()


def test_only_someone_with_no_table_is_invited_to_play_rather_than_to_go_back():
    assert Visitor().get("/glossary").text(".panel-back") == "Play gin rummy"
    assert Visitor(positions.DRAW).get("/glossary").text(".panel-back") == "Back to the table"
    in_the_dialog = Visitor().client.get("/rules", headers={"HX-Request": "true"})
    assert Page(in_the_dialog.text).one(".panel-back [data-closes]")
