from dataclasses import asdict, replace

import pytest
from hypothesis import assume, given

from game.engine.rules import PRESETS, Rules
from game.models import Game, Hand
from game.web.rules import variants
from game.web.rules.house_rules import HOUSE_RULES
from game.web.table.forms import NewGameForm, new_game_data
from tests import positions
from tests.generators import rule_sets, seeded
from tests.helpers import stacked_deck
from tests.visitor import Visitor


def form_as_shown(page):
    fields = page.all("form [checked], form [type=number], form [type=hidden]")
    return {field["name"]: field.get("value", "on") for field in fields}


def totals(page):
    return [[cell.text for cell in row.select("th, td")] for row in page.all("tfoot tr")]


@pytest.mark.parametrize(
    ("fields", "rules"),
    [
        *(({"rules": name}, rules) for name, rules in PRESETS.items()),
        (
            {"rules": "oklahoma", "spades_double": "on"},
            Rules(upcard_sets_limit=True, spades_double=True),
        ),
        (
            {"knock_limit": 0, "gin_bonus": 0, "big_gin": "on"},
            Rules(knock_limit=0, gin_bonus=0, big_gin=True),
        ),
        ({"eleven_card_deal": "on"}, Rules(eleven_card_deal=True)),
        ({"big_gin": "on", "big_gin_bonus": 50}, Rules(big_gin=True, big_gin_bonus=50)),
        ({"rules": "old", "undercut_bonus": 30}, replace(PRESETS["old"], undercut_bonus=30)),
    ],
    ids=str,
)
def test_the_chosen_rules_are_stored_and_remembered(fields, rules):
    visitor = Visitor()
    visitor.post("/new", **fields)
    visitor.post("/new", **form_as_shown(visitor.get("/new")))
    assert [game.rules for game in Game.objects.all()] == [asdict(rules)] * 2


def test_play_again_keeps_the_rules():
    visitor = Visitor(positions.DOUBLED)
    visitor.post("/new", **form_as_shown(visitor.page))
    first, second = Game.objects.order_by("pk")
    assert first.rules == second.rules


@pytest.mark.parametrize(
    ("preset", "upcard", "limit", "name", "shown"),
    [
        ("oklahoma", "2S", "2", "Oklahoma", "Knock at 2 or less"),
        ("oklahoma", "AS", "0", "Oklahoma", "Gin only"),
        ("straight", "2S", "0", "Straight gin", "Gin only"),
    ],
)
def test_the_table_shows_what_is_in_force(preset, upcard, limit, name, shown):
    page = Visitor(replace(positions.MAY_KNOCK, then=f"{upcard} KS", rules=PRESETS[preset])).page
    assert (page.one("#table")["data-knock-limit"], page.one("#knock")) == (limit, None)
    assert (page.text(".in-force"), page.text(".limit")) == (name, shown)


def test_big_gin_is_a_knock_with_no_card():
    page = Visitor(positions.MAY_BIG_GIN).move("knock")
    assert page.text(".score-sum") == "64 computer's + 31 big gin = 95 points"
    assert len(page.cards("#hand")) == 11


def test_the_score_sheet_adds_the_closing_bonuses():
    visitor = Visitor(replace(positions.GIN, target=50, rules=PRESETS["traditional"]))
    assert "With bonuses: you 314, computer 0" in visitor.page.text("#sentence")
    assert totals(visitor.get("/sheet")) == [
        ["Points", "89", "0"],
        ["Hands won, 25 each", "25", "0"],
        ["Game bonus", "100", "0"],
        ["Shutout", "100", "0"],
        ["Total", "314", "0"],
    ]


def test_the_end_of_a_game_leads_with_the_score_before_the_closing_bonuses():
    page = Visitor(replace(positions.GIN, target=50, rules=PRESETS["traditional"])).page
    assert [number.text for number in page.all("#result #score b")] == ["89", "0"]


def test_closing_bonuses_count_every_hand_of_a_long_game():
    visitor = Visitor()
    visitor.post("/new", rules="traditional", target=120)
    *_, end = visitor.pages_until("game-over")
    sheet = visitor.get("/sheet")
    assert len(sheet.all("tbody tr")) > 5
    assert totals(end) == totals(sheet)


def test_the_game_and_the_scoring_are_chosen_separately():
    Visitor().post("/new", rules="oklahoma", scoring="traditional", spades_double="on", target=100)
    assert Game.objects.get().rules == asdict(replace(positions.HOUSE, target=100))


@seeded(60)
@given(rule_sets)
def test_the_form_can_send_any_rules_that_it_shows(rules):
    assume(rules.knock_limit <= 10 and (rules.target or not rules.hollywood))
    form = NewGameForm({name: str(value) for name, value in new_game_data(rules).items()})
    assume(
        form.is_valid()
        or not set(form.errors) <= {each.name for each in HOUSE_RULES if each.maximum}
    )
    assert form.chosen_rules() == (rules if rules.big_gin else replace(rules, big_gin_bonus=31))


def test_every_rule_of_the_engine_is_described():
    assert {"target", *(option.name for option in HOUSE_RULES)} == set(asdict(Rules()))


@pytest.mark.parametrize("htmx", [True, False])
@pytest.mark.parametrize("setup", [None, positions.DRAW])
def test_a_refused_form_keeps_every_choice_and_shows_its_error_in_place(setup, htmx):
    visitor = Visitor(setup, htmx)
    chosen = {"target": "other", "points": "", "level": "expert", "rules": "straight"}
    chosen |= {"scoring": "old", "big_gin": "on", "gin_bonus": "101"}
    page = visitor.post("/new", **form_as_shown(visitor.get("/new" if setup else "/")) | chosen)
    assert form_as_shown(page).items() >= chosen.items()
    assert "from 1 to 500" in page.notice
    assert "from 0 to 100" in page.text(".house-rules[open] details[open] .notice")
    assert Game.objects.count() == bool(setup)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"hollywood": "on"}, "Hollywood needs"),
        ({"rules": "straight", "knock_limit": 5}, "no knock limit"),
        ({"big_gin_bonus": 50}, "needs big gin"),
        ({"rules": "oklahoma", "eleven_card_deal": "on"}, "has no upcard"),
        ({"spades_double": "on", "eleven_card_deal": "on"}, "has no upcard"),
        ({"target": "other", "points": 0}, "from 1 to 500."),
        ({"target": "1.000"}, "from 1 to 500"),
        ({"gin_bonus": "1.000"}, "from 0 to 100"),
    ],
    ids=str,
)
def test_a_choice_that_would_be_ignored_or_misread_is_refused(fields, reason):
    assert reason in Visitor().post("/new", **fields).notice
    assert not Game.objects.exists()


def test_play_is_at_the_end_of_the_house_rules_too():
    assert (
        Visitor().page.one("form.game-choices .house-rules > button:last-child").text
        == "Play by these rules"
    )


@pytest.mark.parametrize(
    ("rules", "name", "key"),
    [
        (Rules(target=100), "", "standard"),
        (PRESETS["old"], "Old scoring", "old"),
        (positions.HOUSE, "Oklahoma, traditional scoring", "house"),
        (replace(PRESETS["old"], knock_limit=0), "Straight gin, old scoring", "house"),
        (Rules(eleven_card_deal=True), "Eleven-card deal", "eleven_card"),
        (Rules(big_gin=True, big_gin_bonus=50), "House rules", "house"),
    ],
)
def test_rules_go_by_the_names_of_their_parts(rules, name, key):
    assert (variants.name_of(rules), variants.key_of(rules)) == (name, key)


def test_hollywood_says_why_its_score_starts_again():
    visitor = Visitor(replace(positions.GIN, target=50, rules=Rules(hollywood=True)))
    assert visitor.page.one("#score")["data-you"] == "89"
    assert "The score moves on to game 2." in visitor.page.text("#table")
    page = visitor.move("next")
    assert (page.one("#score")["data-you"], "Game 2, to 50" in page.text("#table")) == ("0", True)


def test_hollywood_goes_on_until_its_third_game_is_over():
    visitor = Visitor()
    visitor.post("/new", hollywood="on", target=20)
    *_, end = visitor.pages_until("game-over")
    games = [
        [int(cell.text) for cell in each.select("td")]
        for each in visitor.get("/sheet").all("tfoot")
    ]
    won = sum(you >= 20 for you, _ in games)
    assert [sum(points >= 20 for points in game) for game in games] == [1, 1, 1]
    assert end.text("h1") == ("You win the game" if won >= 2 else "Computer wins the game")
    assert f"{won} to {3 - won}" in visitor.get("/record").text("#games")


@pytest.mark.parametrize(("rule", "dealer"), [("winner", 0), ("loser", 1)])
def test_the_winner_or_the_loser_deals_next(rule, dealer):
    Visitor(replace(positions.KNOCKED, rules=Rules(next_dealer=rule))).move("next")
    assert Hand.objects.latest("pk").dealer == dealer


def test_the_visitor_is_offered_the_fiftieth_card():
    stock = stacked_deck(positions.OFFER.you, positions.SCATTERED, "2S KS")[21:]
    turns = ", ".join(f"draw, discard {card}" for card in stock[:29])
    setup = replace(positions.OFFER, then="2S KS", rules=Rules(fiftieth_card=True))
    visitor = Visitor(setup.plus(f"take, discard TD, {turns}"))
    assert "Take that last card and knock" in visitor.page.text("#sentence")
    assert visitor.get("/hint").text("#hint").endswith("You can then knock with 9.")
    visitor.move("take")
    assert "must knock" in visitor.move("discard", "2S").notice
    assert visitor.move("knock", "2S").phase == "game-over"
