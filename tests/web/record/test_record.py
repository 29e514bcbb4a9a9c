"""A visitor's record of games: its statistics, practice games, downloads and deletion."""

import json

import pytest
from django.contrib.sessions.models import Session
from django.db import connection

from game.models import Game, Hand, Player
from tests import positions
from tests.store.records import rewrite
from tests.visitor import Visitor
from tests.web.stored import everything_stored


def with_games(first, *more):
    visitor = Visitor(first)
    owner = Game.objects.latest("pk").player_id
    for setup in more:
        setup.save(Player.objects.get(pk=owner))
    visitor.get("/")
    return visitor


def figures(visitor):
    """Return the record page's statistics against the Steady level, by row heading."""
    rows = visitor.get("/record").all("#levels [data-level=steady] tr")
    return {row.th.text: " ".join(row.td.text.split()) for row in rows}


def listed(visitor):
    return [link.contents[0].strip() for link in visitor.get("/record").all("#games a")]


def test_the_figures_count_games_and_hands_and_a_dead_hand_is_no_loss():
    undercut_by_you = positions.Setup(
        positions.UNDERCUT.computer,
        positions.UNDERCUT.you,
        "KD KC KH",
        "pass, pass, draw, discard KC, draw, knock KH",
    )
    visitor = with_games(positions.GIN, positions.UNDERCUT, positions.DEAD, undercut_by_you)
    Visitor(positions.GIN)
    assert figures(visitor) == {
        "Games won": "67% 2 of 3",
        "Hands won": "67% 2 of 3",
        "Dead hands": "1",
        "Your gins": "1",
        "Your undercuts": "1",
    }
    assert listed(visitor) == [
        "Won, 26 to 0",
        "Unfinished, 0 to 0",
        "Lost, 0 to 26",
        "Won, 89 to 0",
    ]


@pytest.mark.parametrize(
    ("asked", "games", "links"),
    [
        ("", 2, {"Older": "?page=2#games"}),
        ("2", 2, {"Newer": "?page=1#games", "Older": "?page=3#games"}),
        ("9", 1, {"Newer": "?page=2#games"}),
        ("9" * 30, 2, {"Older": "?page=2#games"}),
        ("x", 2, {"Older": "?page=2#games"}),
    ],
)
def test_the_games_are_listed_a_page_at_a_time(monkeypatch, asked, games, links):
    monkeypatch.setattr("game.web.record.views._GAMES_PER_PAGE", 2)
    page = with_games(*[positions.DRAW] * 5).get("/record", page=asked)
    assert len(page.all("#games li")) == games
    assert {link.text: link["href"] for link in page.all("a[href^='?page']")} == links


def test_a_past_game_has_its_sheet_and_reviews_for_its_owner_alone():
    visitor = with_games(positions.GIN, positions.DRAW)
    address = visitor.get("/record").all("#games a")[1]["href"]
    assert visitor.get(visitor.get(address).one(".scores a")["href"]).text("h1") == "Review"
    stranger = Visitor(positions.DRAW)
    assert stranger.client.get(address).status_code == 404
    assert stranger.post(f"{address}/carry-on").text("h1") == "No such page"


def test_a_game_that_was_left_can_be_carried_on():
    visitor = with_games(positions.MAY_KNOCK, positions.OFFER)
    assert visitor.post(f"/games/{Game.objects.earliest('pk').pk}/carry-on").phase == "discard"
    assert visitor.move("knock", "KS").phase == "game-over"


def test_the_plot_fills_a_few_hands_at_a_time():
    visitor = with_games(positions.BLUNDERS, positions.BLUNDERS, *[positions.GIN] * 5)
    pages = [visitor.get("/record/skill")]
    while address := pages[-1].one("#plot").get("hx-get"):
        pages.append(visitor.get(address))
    assert "still going through your moves" in pages[0].text("#plot")
    assert "last 7 hands" in pages[-1].text("#counted")


@pytest.mark.parametrize("htmx", [True, False])
def test_taking_back_undoes_the_move_and_its_reply_and_makes_the_game_practice(htmx):
    visitor = Visitor(positions.NO_MELDS, htmx)
    before = visitor.page
    moved = visitor.move("discard", "KH")
    page = visitor.post("/undo", turn=moved.turn)
    assert (page.cards("#table"), page.text("#score .in-force")) == (
        before.cards("#table"),
        "Practice",
    )
    assert page.turn not in (before.turn, moved.turn)
    assert "moved on" in visitor.post("/undo", turn=moved.turn).notice
    assert Hand.objects.get().moves == positions.NO_MELDS.moves


def test_a_result_that_is_taken_back_leaves_the_figures():
    visitor = Visitor(positions.GIN)
    assert visitor.post("/undo", turn=visitor.page.turn).one("#score")["data-you"] == "0"
    visitor.move("knock", "TD")
    assert (figures(visitor), listed(visitor)) == ({}, ["Won, 89 to 0 (practice)"])


def test_there_is_nothing_to_take_back_before_the_first_move():
    visitor = Visitor(positions.OFFER)
    assert "no move in this hand" in visitor.post("/undo", turn=visitor.page.turn).notice
    assert not Game.objects.get().is_practice


@pytest.mark.parametrize(("seat", "cards"), [("same", "you"), ("other", "computer")])
def test_a_finished_deal_is_played_again_from_either_seat_as_practice_and_the_game_resumes(
    seat, cards
):
    visitor = Visitor(positions.KNOCKED)
    before = figures(visitor)
    page = visitor.post(f"/hands/{Hand.objects.get().pk}/again", seat=seat)
    assert set(page.cards("#hand")) == set(getattr(positions.KNOCKED, cards).split())
    list(visitor.pages_until("game-over"))
    assert visitor.post(visitor.page.one("#table")["action"]).one("#score")["data-you"] == "54"
    assert figures(visitor) == before
    assert len(set(Hand.objects.values_list("deck"))) == 1


def test_a_hand_in_play_cannot_be_dealt_again():
    visitor = Visitor(positions.DRAW)
    assert visitor.post(f"/hands/{Hand.objects.get().pk}/again").text("h1") == "No such page"


def test_the_download_has_everything_but_the_secrets_of_a_hand_in_play():
    visitor = with_games(positions.GIN, positions.DRAW)
    Visitor(positions.UNDERCUT)
    [finished], [in_play] = (
        game["hands"]
        for game in json.loads(visitor.client.get("/record/download").getvalue())["games"]
    )
    assert (finished["winner"], finished["points"], finished["moves"][-1]) == (
        "you",
        89,
        "knock TD",
    )
    assert finished["deck"] == Hand.objects.earliest("pk").deck
    assert set(in_play) == {"dealer", "score_before", "fingerprint", "moves"}


def test_a_hand_downloads_as_readable_text():
    text = Visitor(positions.GIN).client.get(f"/hands/{Hand.objects.get().pk}/text").text
    assert "You:      (3♣ 4♣ 5♣) (8♦ 8♥ 8♠) (J♥ Q♥ K♥) 10♦ · deadwood 10" in text
    assert (
        " 3. You drew the 10 of hearts.\n 4. You discarded the 10 of diamonds and went gin.\n"
        in text
    )
    assert "Gin! You scored 89." in text


def test_deleting_leaves_no_row_and_touches_nobody_else():
    Visitor(positions.DRAW)
    others = everything_stored()
    visitor = with_games(positions.GIN, positions.DRAW)
    Session.objects.exclude(pk=visitor.client.cookies["sessionid"].value).delete()
    assert visitor.post("/record/delete").text("h1") == "It is all deleted"
    assert (everything_stored(), Session.objects.count()) == (others, 0)
    assert (visitor.get("/").phase, visitor.page.notice) == (None, "")


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL reuses the space later.")
def test_deleting_leaves_nothing_in_the_files(transactional_db, settings):
    visitor = Visitor(positions.GIN)
    salt = Hand.objects.get().salt.encode()

    def is_on_disk():
        return any(salt in path.read_bytes() for path in settings.DATA_DIR.glob("*.sqlite3*"))

    assert is_on_disk()
    visitor.post("/record/delete")
    assert not is_on_disk()


def test_the_chosen_language_is_downloaded_and_deleted_too():
    visitor = Visitor(positions.GIN)
    visitor.client.cookies["language"] = "en"
    assert json.loads(visitor.client.get("/record/download").getvalue())["language"] == "en"
    visitor.post("/record/delete")
    assert not visitor.client.cookies["language"].value


@pytest.mark.parametrize("prefix", ["", "/de"])
def test_deleting_takes_the_score_pad_and_says_so_in_the_chosen_language(prefix):
    visitor = Visitor(positions.GIN)
    visitor.client.cookies.load({"language": "de", "pad": "names"})
    page = visitor.post(f"{prefix}/record/delete")
    assert "Spielblock dieses Browsers" in page.text(".panel")
    assert not visitor.client.cookies["pad"].value


def start_a_pad(visitor):
    visitor.post("/score/pad", do="start", first="Zoë", second="Max", target=100)


def delete_form(visitor):
    return {each["name"]: each["value"] for each in visitor.get("/record/delete").all("main input")}


@pytest.mark.parametrize("cookie", ["pad", "settings", "language", "utc_offset"])
def test_a_cookie_alone_can_be_deleted(cookie):
    visitor = Visitor()
    visitor.client.cookies[cookie] = {"settings": "sounds", "language": "en"}.get(cookie, "names")
    fields = delete_form(visitor)
    assert visitor.page.text("h1") == "Delete everything?"
    page = visitor.post("/record/delete", **fields)
    assert (page.text("h1"), visitor.client.cookies[cookie].value) == ("It is all deleted", "")
    assert "Your games" not in page.text(".panel")


def test_the_download_has_the_pad_and_a_key_to_the_cards():
    visitor = Visitor()
    start_a_pad(visitor)
    record = json.loads(visitor.client.get("/record/download").getvalue())
    pad = record["score_pad"]
    assert (pad["names"], pad["rules"]["target"], pad["hands"]) == (["Zoë", "Max"], 100, [])
    assert record["card_codes"]["suits"]["C"] == "♣"


@pytest.mark.parametrize("was_sent", [True, False])
def test_an_old_delete_form_neither_deletes_nor_strands_a_newer_record(was_sent):
    visitor = Visitor(positions.GIN if was_sent else None)
    start_a_pad(visitor)
    fields = delete_form(visitor)
    if was_sent:
        visitor.post("/record/delete", **fields)
    visitor.post("/new")
    assert "nothing was deleted" in visitor.post("/record/delete", **fields).notice
    assert visitor.get("/").phase == "offer"


def test_days_and_bests_are_counted_from_the_players_own_hands_without_practice():
    slow_gin = positions.Setup(
        positions.GIN.you, then="2S KS 9C TH", moves=f"{positions.DRAW.moves}, draw, knock TD"
    )
    first_day = slow_gin, positions.KNOCKED, positions.UNDERCUT, positions.DEAD
    visitor = with_games(*first_day, positions.UNDERCUT, positions.BIG_GIN)
    Visitor(positions.GIN)
    Hand.objects.update(ended_on="2026-03-02")
    Hand.objects.filter(game__number__lte=len(first_day)).update(ended_on="2026-03-01")
    rewrite(Game.objects.filter(number=6), is_practice=True)
    page = visitor.get("/record")
    assert [" ".join(row.text.split()) for row in page.all("#days tbody tr")] == [
        "2 Mar 2026 0 0 points 1 26 points",
        "1 Mar 2026 2 143 points 1 26 points",
    ]
    bests = {each["data-best"]: each.dd.text for each in page.all("[data-best]")}
    assert bests == {"games": "1", "hand": "89", "day": "2", "gin": "2"}
    assert page.one("[data-best=hand] a")["href"] == f"/hands/{Hand.objects.earliest('pk').pk}"
