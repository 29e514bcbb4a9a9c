"""The analysis board at /analyse, where a visitor enters any position."""

from itertools import cycle
from urllib.parse import parse_qsl, urlsplit

import pytest

from game.coach.analysis import Odds, OtherHand
from game.engine import deadwood, parse_cards
from game.engine.cards import DECK, parse_card
from game.engine.notation.typed import Problem, UnreadableCardsError
from game.web.common.text import why_unreadable
from tests.helpers import cases
from tests.visitor import Visitor
from tests.web.stored import everything_stored

TEN = "3C 4C 5C 8D 8H 8S JH QH KH TD"
TURN = {"hand": f"{TEN} KS", "top": "9C", "gone": "2S QC 6D", "taken": "JS"}
LATE = " ".join(str(card) for card in DECK if str(card) not in f"{TEN} KS 9C")


def board(path="/analyse", **fields):
    return Visitor().get(path, **fields)


def moves_on(page):
    return [row["data-move"] for row in page.all("[data-move]")]


@pytest.mark.parametrize("target", [0, 100])
def test_every_legal_move_is_ranked_with_its_deadwood_its_chance_and_its_cost(target):
    page, held = board(**TURN, target=target), parse_cards(TURN["hand"])
    assert set(moves_on(page)) == {"knock KS", "knock TD", *(f"discard {card}" for card in held)}
    rows = page.all("[data-move]")
    for row in rows:
        assert int(row["data-deadwood"]) == deadwood(held - parse_card(row["data-move"][-2:]))
        shown = [cell.text for cell in row.select("td")]
        assert (shown[0], shown[2]) == (row["data-deadwood"], f"{row['data-win']}%")
        assert list(map(float, shown[3:])) == [float(row["data-cost"])] * bool(target)
    costs, wins = ([float(row[name]) for row in rows] for name in ("data-cost", "data-win"))
    assert (costs, wins) == (sorted(costs), sorted(wins, reverse=True))
    assert costs[0] == 0 < costs[-1]
    assert rows[0]["data-move"][-2:] in ("KS", "TD")


@pytest.mark.parametrize(
    ("fields", "moves"),
    [
        ({"top": "2S"}, {"take", "draw"}),
        ({"top": "2S", "taken": "2H 3H 4H"}, {"take", "draw"}),
        ({"top": "2S", "offer": "on"}, {"take", "pass"}),
        ({"top": "2S", "offer": "on", "dealer": "on"}, {"take", "pass"}),
        ({"order": "2S 9C"}, {"take", "draw"}),
        ({"top": "9C", "gone": LATE[: 3 * 29], "fiftieth_card": "on"}, {"take", "pass"}),
    ],
)
def test_ten_cards_are_an_ordinary_turn_unless_more_is_said(fields, moves):
    assert set(moves_on(board(hand=TEN, **fields))) == moves


def test_no_card_lies_face_up_unless_the_player_said_which():
    for given, face_up in (({"top": "9C"}, 1), ({}, 0)):
        page = board(hand=TURN["hand"], gone="2S QC", **given)
        assert (len(page.all(".both-piles .slot")), len(page.all("#dead-cards .card"))) == (
            face_up,
            2,
        )


def test_a_card_just_taken_cannot_go_back_and_the_rules_decide_who_may_knock():
    assert {"knock TD"} == {move for move in moves_on(board(**TURN, took="KS")) if "knock" in move}
    assert "discard KS" not in moves_on(board(**TURN, took="KS"))
    assert len(moves_on(board(**TURN, rules="straight"))) == 11
    assert len(moves_on(board(**TURN, rules="oklahoma", upcard="2S"))) == 11
    assert len(moves_on(board(**TURN, rules="oklahoma", upcard="QC"))) == 13
    assert len(moves_on(board(hand=TURN["hand"]))) == 13


def test_the_score_and_the_opponent_change_the_chances():
    def chance(**fields):
        return int(board(**TURN, target=100, **fields).one("[data-win]")["data-win"])

    assert chance(you=0, them=90) < chance() < chance(you=90, them=0)
    assert chance(level="expert") < chance(level="gentle")
    assert "you face the Gentle level" in board(**TURN, level="gentle").text("#compared")


def test_the_grid_is_sure_only_of_the_cards_in_view_and_adds_up_to_a_hand():
    page = board(**TURN)
    holds = {cell["data-of"]: int(cell["data-holds"]) for cell in page.all("[data-of]")}
    assert list(holds) == list(map(str, DECK))
    assert {code for code in holds if not holds[code]} == {*f"{TEN} KS 9C 2S QC 6D".split()}
    assert [code for code in holds if holds[code] == 100] == ["JS"]
    assert sum(holds.values()) == pytest.approx(1000, abs=15)
    assert holds["JD"] > holds["AD"] or holds["TS"] > holds["AD"]
    cell = page.one("[data-of=JD]")
    assert cell.span.text == f"held {holds['JD']}%, wanted {cell.i.text}%"
    assert cell.b.text == str(holds["JD"])


def test_a_cell_gets_darker_as_its_chance_reaches_each_step(monkeypatch):
    shades = {9: 0, 10: 1, 19: 1, 20: 2, 29: 2, 30: 3, 44: 3, 45: 4, 59: 4, 60: 5, 79: 5, 80: 6}
    odds = {card: Odds(holds, 0) for card, holds in zip(DECK, cycle(shades))}
    monkeypatch.setattr("game.web.board.parts.other_hand", lambda *_: OtherHand(odds, []))
    shown = {(int(cell["data-holds"]), cell["class"][1]) for cell in board(**TURN).all("td.unseen")}
    assert shown == {(holds, f"shade-{shade}") for holds, shade in shades.items()}


@pytest.mark.parametrize("level", ["person", "expert"])
@pytest.mark.parametrize("case", [each for each in cases("typed-positions") if "wins" in each])
def test_what_the_cards_in_view_prove_reads_as_certain_and_nothing_else_does(case, level):
    rows = board(**case["fields"], level=level).all("[data-move]")
    wins = {row["data-move"]: int(row["data-win"]) for row in rows}
    assert case["wins"].items() <= wins.items()
    assert all(0 < win < 100 for move, win in wins.items() if move.startswith("discard"))


@pytest.mark.parametrize("case", cases("typed-positions"), ids=lambda case: case["kind"])
def test_a_position_as_people_type_it_is_read(case):
    cells = board(**case["fields"]).all("[data-of]")
    holds = {cell["data-of"]: int(cell["data-holds"]) for cell in cells}
    assert {holds[code] for code in case["not_theirs"].split()} == {0}
    assert {code for code in holds if holds[code] == 100} == set(case["theirs"].split())


@pytest.mark.parametrize("text", ["Pile 7:", "7 8 9:", "none 7h", "nonce"])
def test_text_that_may_have_meant_cards_is_not_read_as_none(text):
    page = board(**TURN | {"gone": text})
    assert page.notice.startswith("The rest of the pile: ")


def test_a_knock_card_that_is_in_no_place_is_in_the_pile_and_sets_the_limit():
    def knocks(upcard):
        page = board(**TURN, rules="oklahoma", upcard=upcard)
        assert page.one(f"[data-of='{upcard}']")["data-holds"] == "0"
        return {move for move in moves_on(page) if "knock" in move}

    assert (knocks("9D"), knocks("QD")) == (set(), {"knock KS", "knock TD"})


def test_an_order_that_ends_with_a_card_in_the_hand_says_that_it_was_just_taken():
    page = board(hand=TURN["hand"], order="2S QC KS")
    assert ("discard TD" in moves_on(page), "discard KS" in moves_on(page)) == (True, False)
    assert [card["aria-label"] for card in page.all("#dead-cards .card")] == ["2 of spades"]


def test_the_likely_hands_could_be_held_and_their_deadwood_is_right():
    figures = board(**TURN).all("[data-likely]")
    hands = [parse_cards(each["data-likely"]) for each in figures]
    assert len(set(hands)) == 3
    for figure, hand in zip(figures, hands, strict=True):
        assert (len(hand), len(figure.select(".card"))) == (10, 10)
        assert hand & parse_cards(f"{TEN} KS 9C 2S QC 6D JS") == parse_cards("JS")
        assert figure.figcaption.b.text == str(deadwood(hand))


def test_when_all_their_cards_are_known_that_is_the_one_hand_and_no_other_card_is_held():
    known = parse_cards(taken := "AH 3H 4H 5H 6H 7H 2S 3S 4S 5S")
    page = board(hand="AC 2C 3C 4D 5D 6D 9H 9S 9C 8S KS", top="2H", taken=taken)
    assert [parse_cards(each["data-likely"]) for each in page.all("[data-likely]")] == [known]
    assert {cell["data-holds"] for cell in page.all("td.unseen")} == {"0"}
    assert [page.text(f"[data-of={card}] i") for card in ("AS", "KS")] == ["100", "0"]


def test_the_opponent_is_a_person_unless_a_level_is_named():
    assert "you face a person" in board(**TURN).text("#compared")
    assert board().one("[name=level][checked]")["value"] == "person"
    assert "The level must be" in Visitor().post("/new", level="person").notice


def test_less_is_read_into_the_takes_of_the_level_that_takes_without_melding():
    def likeliest(level):
        cells = board(**TURN | {"taken": "4D 5D"}, level=level).all("td.unseen")
        return max(int(cell["data-holds"]) for cell in cells)

    assert likeliest("gentle") + 10 < likeliest("steady")


def test_a_card_that_no_hand_could_meld_is_wanted_by_none():
    page = board(**TURN | {"gone": "KC KD QS", "taken": ""})
    assert page.text("[data-of=KS] i") == "0"
    assert int(page.text("[data-of=TD] i")) > 0


def test_it_says_when_it_averages_and_then_names_no_thrower():
    assert "an average over several orders" in board(**TURN).text("#averaged")
    assert not board(**TURN, order="2S JS QC 6D 9C").one("#averaged")
    assert board(**TURN).text("main") == board(**TURN).text("main")


def test_any_two_moves_can_be_put_side_by_side():
    visitor = Visitor()
    page = visitor.get("/analyse", **TURN, compare="discard 3C", against="discard TD")
    headings = [card["aria-label"] for card in page.all(".two-moves thead .card")]
    assert headings == ["10 of diamonds", "3 of clubs"]
    assert page.text("[data-fact=deadwood]") == "Deadwood 10 29"
    page = visitor.get(page.one("[data-move='discard 8H'] a")["href"].partition("#")[0])
    assert page.all(".two-moves thead .card")[1]["aria-label"] == "8 of hearts"
    assert moves_on(board(**TURN, compare="nonsense")) == moves_on(page)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"gone": "8D JH"}, "the 8 of diamonds and the jack of hearts in two places"),
        ({"taken": "9C"}, "the 9 of clubs in two places"),
        ({"hand": "3C 4C 3C"}, "Your cards: The 3 of clubs is there twice."),
        ({"hand": "3C 4C"}, "this one has 2"),
        ({"hand": "3C <b>11h"}, "is not a card"),
        ({"hand": TEN, "top": ""}, "Add the face-up card"),
        ({"top": "9C 9D"}, "one card, not the 9 of clubs and the 9 of diamonds"),
        ({"gone": "", "taken": LATE[: 3 * 11]}, "cannot hold the ace of clubs, the 2 of clubs"),
        ({"gone": LATE[: 3 * 29], "taken": ""}, "With 30 cards in the pile"),
        ({"gone": "2S " * 400}, "more than 1,000 characters"),
        ({"took": "AD"}, "just picked up the ace of diamonds"),
        ({"offer": "on"}, "At the opening offer"),
        ({"rules": "oklahoma"}, "depend on the first upcard"),
        ({"upcard": "2S", "eleven_card_deal": "on"}, "has no upcard"),
        ({"you_threw": "9C"}, "Check who threw the 9 of clubs"),
        ({"order": "2S JS 6D 9C"}, "Add the queen of clubs to the order"),
        ({"order": "2S QC JS 6D 9C"}, "cannot have left the jack of spades there"),
        ({"target": 50, "them": 50}, "under the target of 50"),
        ({"you": "-1"}, "A score must be"),
        ({"level": "best"}, "The level must be"),
    ],
)
def test_an_impossible_position_is_explained_and_what_was_entered_is_kept(fields, words):
    page = board(**TURN | fields)
    assert words in page.notice
    assert not page.one("[data-move]")
    for name in ("hand", "top", "taken"):
        given, kept = (TURN | fields)[name], page.one(f"[name={name}]")["value"]
        assert len(kept.split()) == len(given.split())


def test_the_form_leads_to_a_short_address_that_every_language_reads_alike():
    visitor = Visitor()
    typed = {"hand": "3-5 de tréboles, 8d 8c 8p, J Q K de corazones, 10d", "top": "2p", "gone": ""}
    address = visitor.client.get("/es/analyse", typed | {"show": 1, "level": "person"}).url
    assert dict(parse_qsl(urlsplit(address).query)) == {
        "hand": str(parse_cards(TEN)),
        "top": "2S",
    }
    # In Spanish, C may stand for hearts (corazones). So the URL of a position with no H or S to
    # show that its letters are English uses suit symbols.
    clubs = {"hand": "AC 2C 3C 4C 5C 7C 8C 2D 3D 9D", "top": "KD"}
    query = urlsplit(visitor.client.get("/analyse", clubs | {"show": 1}).url).query
    for language in ("en", "es", "fr", "de"):
        page = visitor.get(f"/{language}/analyse?{query}")
        assert set(page.cards("#hand")) == set(clubs["hand"].split())


def test_the_form_does_not_drop_a_score_in_silence():
    page = board(**TURN, them=90, target=0, show=1)
    assert "A score needs a game to a target" in page.notice
    assert page.one("details[open] [name=them]")["value"] == "90"
    for fields in ({"them": 90, "target": 100}, {"you": 0, "them": 0, "target": 0}):
        assert Visitor().client.get("/analyse", TURN | fields | {"show": 1}).status_code == 302
    assert board(**TURN, them=90).text("#ranking") == board(**TURN).text("#ranking") != ""


def test_a_tap_puts_a_card_in_the_chosen_place_and_a_second_takes_it_out():
    def places(**fields):
        page = board(**fields)
        assert not page.notice
        return {
            each["value"]: each["data-place"]
            for each in page.all("[data-place]:not([data-place=''])")
        }

    assert places(hand="seven of hearts", tap="8H", to="hand") == {"7H": "hand", "8H": "hand"}
    assert places(hand="7H 8H", top="2S", tap="8H", to="top") == {"7H": "hand", "8H": "top"}
    assert places(hand="7H 8H", tap="8H", to="hand") == {"7H": "hand"}


def test_eleven_cards_ask_which_was_taken_and_that_one_cannot_then_be_thrown():
    visitor = Visitor()
    page = visitor.get("/analyse", **TURN, you_threw="2S")
    assert {each["data-took"] for each in page.all("#question a")} == set(TURN["hand"].split())
    answered = visitor.get(page.one("[data-took=KS]")["href"])
    assert set(moves_on(page)) - set(moves_on(answered)) == {"discard KS", "knock KS"}
    assert not answered.one("#question")
    assert not board(**TURN, drew="KS").one("#question")


def test_a_pile_of_one_card_asks_whether_it_is_the_first_upcard():
    visitor = Visitor()
    first, dealer = visitor.get("/analyse", hand=TEN, top="2S").all("#question a")
    assert ("dealer" in first["href"], "dealer" in dealer["href"]) == (False, True)
    for answer in (first, dealer):
        page = visitor.get(answer["href"])
        assert (set(moves_on(page)), page.one("#question")) == ({"take", "pass"}, None)
    for more in ({"gone": "9C"}, {"taken": "9C"}, {"eleven_card_deal": "on"}):
        assert not board(hand=TEN, top="2S", **more).one("#question")


def changed(fields, *taps, **typed):
    """Open a position for editing, tap cards, type into the form and submit it.

    Return the query fields of the URL that it redirects to, or the error message if it is rejected.
    """
    visitor = Visitor()
    page = visitor.get(visitor.get("/analyse", **fields).one(".title-row a")["href"])

    def sent():
        boxes = page.all("#setup input[type=text], #setup [type=hidden], #setup [checked]")
        areas = {each["name"]: each.text for each in page.all("#setup textarea")}
        return {each["name"]: each["value"] for each in boxes} | areas

    for card, place in taps:
        page = visitor.get("/analyse", **sent() | {"tap": card, "to": place})
    response = visitor.client.get("/analyse", sent() | typed | {"show": 1})
    if response.status_code == 302:
        return dict(parse_qsl(urlsplit(response.url).query))
    return visitor.look_at(response).notice


WHOLE = TURN | {"order": "2S JS QC 6D 9C", "drew": "KS"}


def test_a_card_that_is_tapped_out_stays_out():
    found = changed(WHOLE, ("QC", "gone"))
    assert (found["gone"], found.get("order"), found["drew"]) == ("6D 2S", None, "KS")
    assert changed(WHOLE, ("2S", "gone"))["gone"] == "QC 6D"
    assert "top" not in changed(WHOLE, ("9C", "top"))


def test_the_details_that_still_fit_are_kept_and_the_others_give_way():
    found = changed(WHOLE, ("KS", "hand"), ("AS", "hand"))
    assert ("AS" in found["hand"], found.get("drew"), found["order"]) == (
        True,
        None,
        WHOLE["order"],
    )
    assert "order" not in changed(WHOLE, ("AS", "gone"))
    assert "drew" not in changed(WHOLE, ("3C", "hand"))
    assert "offer" not in changed({"hand": TEN, "top": "2S", "offer": "on"}, ("AS", "gone"))
    assert changed({"hand": TEN, "order": "2S 9C"})["order"] == "2S 9C"


def test_the_knock_card_outlives_a_stale_order():
    found = changed(WHOLE | {"rules": "oklahoma"}, ("QC", "gone"))
    assert (found["upcard"], found.get("order")) == ("2S", None)


def test_a_knock_card_that_is_tapped_out_is_replaced_or_asked_for():
    offer = {"hand": TEN, "top": "2S", "offer": "on", "rules": "oklahoma"}
    for fields in (offer, offer | {"order": "2S"}):
        found = changed(fields, ("9C", "top"))
        assert (found["top"], found["offer"], found.get("upcard")) == ("9C", "on", None)
    assert "depend on the first upcard" in changed(WHOLE | {"rules": "oklahoma"}, ("2S", "gone"))
    assert "upcard" not in changed({"hand": TURN["hand"], "top": "9C"}, ("2S", "gone"))


def test_a_face_up_card_that_is_tapped_into_the_pile_does_not_come_back_up():
    assert "Add the face-up card" in changed({"hand": TEN, "order": "2S QC 9C"}, ("9C", "gone"))
    assert not {"top", "order"} & set(changed(WHOLE, ("9C", "gone")))


def test_a_detail_that_was_edited_is_refused_and_not_dropped():
    assert "Add the queen of clubs to the order" in changed(WHOLE, order="2S JS 6D 9C")
    assert changed(WHOLE, order="2S JS QC 6D 9C 7D AD", top="AD")["order"].endswith("9C 7D AD")


def test_nothing_is_stored_and_only_the_empty_board_is_indexed():
    visitor, before = Visitor(), everything_stored()
    assert not visitor.get("/analyse").one("meta[name=robots]")
    example = visitor.get(visitor.page.one(".lead a")["href"])
    assert len(example.cards("#hand")) == 11
    assert set(moves_on(example)) == {f"discard {card}" for card in example.cards("#hand")}
    assert example.one("meta[name=robots]")["content"] == "noindex"
    assert everything_stored() == before
    assert "sessionid" not in visitor.client.cookies


def test_boxes_that_are_too_much_to_work_out_say_so(monkeypatch):
    monkeypatch.setattr("game.engine.notation.typed.readings._MAX_STEPS", 4000)
    page = board("/fr/analyse", hand="x:\n" * 250 + "Dc Tk Rs 7h " * 9 + "7-9c")
    assert why_unreadable(UnreadableCardsError(Problem.TOO_MUCH_WORK)) in page.text("main")


def test_a_late_position_typed_in_french_letters_with_its_whole_order_is_read():
    def in_french(cards):
        ranks, suits = str.maketrans("JQK", "VDR"), str.maketrans("CDHS", "tkcp")
        return [
            code[0].replace("T", "10").translate(ranks) + code[1].translate(suits) for code in cards
        ]

    *gone, top = order = in_french(LATE.split()[:29])
    typed = {"hand": in_french(TEN.split()), "gone": gone, "top": [top], "order": order}
    typed |= {"they_threw": order[2::2], "you_threw": order[1::2]}
    page = board("/fr/analyse", **{box: " ".join(cards) for box, cards in typed.items()})
    assert set(moves_on(page)) == {"take", "draw"}
