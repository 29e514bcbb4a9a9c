"""Stepping through a finished hand on the analysis board."""

import re
from dataclasses import replace
from math import inf

import pytest

from game.coach.verdicts import EffortBudget
from game.coach.win_chances import Swing, win_chance_history
from game.engine import Rules
from game.models import Game, Hand
from game.web import analyses
from tests import positions
from tests.visitor import Visitor
from tests.web.pages import sent

# Each side breaks up a set with a discard: the player at move 4, and the computer at move 6.
BOTH_ERR = replace(
    positions.BLUNDERS,
    moves="pass, pass, draw, discard 8D, draw, discard AC, draw, knock KS",
    you="3C 4C 5C 8D 8H 8S JH QH KH TH",
    then="9S KS 6S 8C",
)


def review_of(setup):
    visitor = Visitor(setup)
    return visitor, visitor.page.one("#review")["href"]


def walk(visitor, address):
    while address:
        yield (page := visitor.get(address))
        address = (page.one("#later") or {}).get("href")


def test_each_step_shows_the_cards_as_its_move_is_made_with_the_dead_cards_and_the_score():
    visitor, review = review_of(replace(positions.BLUNDERS, score=(12, 30)))
    _deal, *steps, result = walk(visitor, f"{review}?truth=1")
    sizes = [(len(page.cards("#hand")), len(page.cards("#opponent"))) for page in steps]
    assert sizes == [(10, 10)] * 2 + [(10, 10), (11, 10), (10, 10), (10, 11)] * 2
    dead = [card["aria-label"] for card in steps[8].all("#dead-cards .card")]
    assert dead == ["8 of diamonds", "9 of spades", "king of clubs"]
    assert steps[8].text("#standing") == "You 12 · Computer 30 · Game to 100"
    assert f"Computer {30 + Hand.objects.get().points} " in result.text("#standing")
    for number in (0, 12):
        assert visitor.client.get(f"{review}/{number}").status_code == 404


def test_the_computers_cards_show_only_on_request():
    visitor, review = review_of(positions.BLUNDERS)
    page = visitor.get(f"{review}/6")
    page.one("#would-make").decompose()
    for hidden in ("ace of clubs", "6 of spades", "really held"):
        assert hidden not in str(page.soup)
    page = visitor.get(page.one("#truth")["href"])
    assert "The computer drew the 6 of spades." in page.text("#step-5")
    ringed = {cell["data-of"] for cell in page.all("#could-know td.really")}
    assert ringed == set(page.cards("#opponent"))
    assert {cell["data-of"] for cell in page.all("#would-make td.really")} == set(
        page.cards("#hand")
    )


def test_what_could_be_known_does_not_depend_on_the_hidden_cards():
    def known(setup):
        visitor, review = review_of(setup)
        return visitor.get(f"{review}/4").text("#could-know")

    other = replace(positions.KNOCKED, computer="AD 2C 4S 6H 7D 9H JC QS KC 5S")
    assert known(positions.KNOCKED) == known(other)


def test_both_sides_get_a_verdict_and_only_the_player_a_reason():
    visitor, review = review_of(BOTH_ERR)
    for number, whose in ((4, "That was a mistake"), (6, "That cost it")):
        page = visitor.get(f"{review}/{number}", truth=1)
        cost = page.one("#ranking .played")["data-cost"]
        assert float(cost) >= 2
        assert re.search(f"{whose}.* {cost} points", page.text("#verdict"))
        assert bool(page.one(".two-moves")) == ("Better" in page.text("#reason")) == (number == 4)
    assert "The computer's mistake" in page.text("#step-6")
    assert "Your mistake" in page.text("#step-4")
    assert "Steady level, which does not work this out" in page.text("#would-make")
    Game.objects.update(level="expert")
    assert "does not work" not in visitor.get(f"{review}/6").text("#would-make")


def test_the_level_changes_the_players_figures_but_not_the_computers():
    visitor, review = review_of(positions.BLUNDERS)

    def figures(level, number, grid):
        Game.objects.update(level=level)
        page = visitor.get(f"{review}/{number}", truth=1)
        return page.text("#ranking"), page.text(f"{grid} table")

    gentle_ranking, gentle_grid = figures("gentle", 8, "#could-know")
    expert_ranking, expert_grid = figures("expert", 8, "#could-know")
    assert gentle_ranking != expert_ranking
    assert gentle_grid != expert_grid
    assert figures("gentle", 6, "#would-make") == figures("expert", 6, "#would-make") != ("", "")


def test_the_graph_has_the_chance_of_the_coachs_move_and_ends_at_the_result():
    visitor, review = review_of(replace(positions.BLUNDERS, target=0))
    page = visitor.get(f"{review}/1")
    first, _low, _high, last = re.findall(r"\d+", page.one("#graph svg")["aria-label"])
    assert (first, last) == (page.one("#ranking .advised")["data-win"], "0")
    marks = [each["class"][1] for each in page.all("#graph > svg .swing-mark")]
    assert marks == [each["class"][1] for each in page.all(".move-list .swing-mark")]
    assert "mistake" in marks


def test_the_graph_falls_when_the_hand_is_lost():
    visitor, review = review_of(replace(positions.BLUNDERS, target=0))
    page = visitor.get(review)
    first, *_, last = page.one("#graph polyline")["points"].split()
    assert float(first.partition(",")[2]) < 50
    assert last == "100.0,100.0"
    assert page.text("#graph text[y='100.0%']") == "0%"


def test_a_mistake_keeps_its_better_move_whichever_two_are_compared():
    visitor, review = review_of(positions.BLUNDERS)
    page = visitor.get(f"{review}/4")
    better = page.one("#hand .slot:has(.better)")["data-card"]
    assert page.one("#ranking .advised")["data-move"].endswith(better)
    compared = visitor.get(f"{review}/4", compare="discard 3C", against="discard QH")
    assert compared.text("#reason") == page.text("#reason")
    assert compared.text(".two-moves") != page.text(".two-moves")


def test_a_draw_that_gives_gin_is_good_luck():
    lucky = positions.Setup("3C 4C 5C 8D 8H 8S JH KH QS 9C", then="2S QH", moves="pass, pass, draw")
    visitor, review = review_of(lucky.plus("knock QS"))
    page = visitor.get(f"{review}/3")
    before, after = map(int, re.findall(r"\d+", page.text("#luck")))
    assert page.text("#luck").startswith("Good luck")
    assert before < after == int(visitor.get(f"{review}/4").one("#ranking .advised")["data-win"])


def test_next_mistake_leads_through_the_players_own_and_each_better_move_is_announced():
    visitor, review = review_of(BOTH_ERR)
    steps = list(walk(visitor, f"{review}/1"))
    own = [page.text("h1") for page in steps if page.one("#verdict.mistake")]
    page, reached = steps[0], []
    for _ in own:
        page = visitor.get(page.one("#step-to-mistake")["href"])
        reached.append(page.text("h1"))
        assert page.text("#reason [data-spoken]").startswith("Better: ")
    assert reached == own != []
    assert page.one("#step-to-mistake") is None
    assert any(page.one("#verdict.their-mistake") for page in steps)


def test_a_step_opens_for_changing_with_the_same_figures():
    visitor, review = review_of(replace(positions.BLUNDERS, score=(12, 70)))
    for number in (1, 7, 8):
        page = visitor.get(f"{review}/{number}")
        address = page.one("#what-if")["href"].replace("edit=1&", "")
        assert visitor.get(address).text("#ranking").replace(" played", "") == page.text(
            "#ranking"
        ).replace(" played", "")


@pytest.mark.parametrize("score", [(0, 0), (98, 70)])
def test_a_mistake_has_one_cost_on_every_page_and_no_points_where_only_winning_matters(score):
    visitor, review = review_of(replace(positions.BLUNDERS, score=score))
    items = visitor.get(review).all("[data-step][data-move][data-cost]")
    whole_game = visitor.get(visitor.page.one("a[href$='/review']")["href"])
    assert [each.attrs for each in whole_game.all("[data-step]")] == [each.attrs for each in items]
    costs = [float(each["data-cost"]) for each in items]
    assert costs == sorted(costs, reverse=True) != []
    for item in items:
        step = visitor.get(f"{review}/{item['data-step']}")
        best, played = step.one("#ranking [data-move]"), step.one("#ranking .played")
        assert "advised" in best["class"]
        assert (played["data-move"], played["data-cost"]) == (item["data-move"], item["data-cost"])
        said = f"from {best['data-win']}% to {played['data-win']}%."
        said = said if any(score) else f"That cost about {item['data-cost']} points."
        assert said in item.text
        assert said in step.text("#verdict")
        words = f"{item.text} {step.text('#verdict')} {step.text('.choices')}"
        assert ("point" in words, "Points" in words) == (not any(score), False)


def test_the_gift_of_a_card_that_melds_is_never_bad_luck():
    gift = positions.Setup(
        "3C 4C 9D 8H 8S JH QH KD 2S 6D",
        "AC AD 2C 2D 2H 4S 5S 6S 5C 3D",
        moves="pass, pass, draw, discard AH, take, discard 5C, draw, discard KS, draw, knock KC",
        then="9S AH KS KC",
    )
    for discard, is_bad_luck in (("5C", False), ("3D", True)):
        moves = gift.moves.replace("discard 5C", f"discard {discard}")
        review_of(replace(gift, moves=moves, target=0))
        hand = analyses.AnalysedHand(Hand.objects.latest("pk"))
        analyses.judge_all_moves(hand, EffortBudget(inf))
        # The player's chance of winning falls from 50% to 30% at the computer's discard, and no
        # move counts as a mistake.
        verdicts = {
            n: each._replace(cost=0, chance=50) for n, each in hand.analysis.verdicts.items()
        }
        verdicts |= {n: verdicts[n]._replace(best_chance=at) for n, at in ((4, 50), (7, 30))}
        history = win_chance_history(
            hand.revealed.positions, hand.revealed.result, "steady", verdicts
        )
        assert (history.swings.get(6) is Swing.BAD_LUCK) == is_bad_luck


@pytest.mark.parametrize(("score", "headline"), [((98, 70), "the game"), ((3, 40), "in practice")])
@pytest.mark.parametrize("hollywood", [False, True])
def test_playing_on_keeps_the_score_and_the_target_for_that_hand(score, headline, hollywood):
    rules = Rules(hollywood=hollywood, game_bonus=100)
    visitor, review = review_of(replace(positions.BLUNDERS, score=score, rules=rules))
    ranking = visitor.get(f"{review}/4").text("#ranking").replace(" played", "")
    page = visitor.post(f"{review}/4/play", move="knock KS")
    points = int(page.one("#result")["data-points"])
    assert (page.phase, page.text("h1")) == ("game-over", f"You win {headline}")
    shown = int(page.one("#score")["data-you"]), int(page.one("#score")["data-computer"])
    assert shown == (score[0] + points, score[1])
    assert "bonuses" not in page.text("#sentence")
    again = visitor.get(f"{page.one('#review')['href']}/4")
    assert again.text("#ranking").replace(" played", "") == ranking
    listed = visitor.get("/record").text("#games li")
    assert listed.startswith("Won, " if score[0] == 98 else "Hand won (practice)")


def test_playing_on_is_a_new_practice_hand_on_the_real_cards():
    visitor, review = review_of(positions.BLUNDERS)
    before, original = visitor.get(review).text("main"), Hand.objects.values().get()
    visitor.get("/")
    in_progress = visitor.move("next").cards("#hand")
    page = visitor.post(visitor.get(f"{review}/4").one("#play-on")["action"], move="discard KS")
    assert set(page.cards("#hand")) == set(positions.BLUNDERS.you.split())
    branch = Hand.objects.latest("pk")
    assert (branch.deck, branch.game.is_practice) == (original["deck"], True)
    assert branch.moves.startswith("pass, pass, draw, discard KS, ")
    *_, end = visitor.pages_until("game-over")
    assert visitor.post(end.one("[action$=carry-on]")["action"]).cards("#hand") == in_progress
    assert Hand.objects.values().get(pk=original["id"]) == original
    assert visitor.get(review).text("main") == before


def test_playing_on_can_end_the_hand_or_leave_the_move_to_the_computer():
    visitor, review = review_of(positions.BLUNDERS)
    assert visitor.post(f"{review}/4/play", move="knock KS").phase == "game-over"
    assert visitor.post(f"{review}/6/play").phase in ("draw", "game-over")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("discard AC", "You do not hold the ace of clubs."),
        ("knock 3C", "That leaves 29 deadwood, and a knock needs 10 or less."),
        ("take", "You have eleven cards, so discard one."),
        ("<b>", "That is not a move, so nothing was played."),
    ],
)
def test_playing_on_refuses_an_illegal_move(move, reason):
    visitor, review = review_of(positions.BLUNDERS)
    assert visitor.post(f"{review}/4/play", move=move).notice == reason
    assert Hand.objects.count() == 1


def test_nobody_plays_on_from_a_strangers_hand_a_hand_in_play_or_past_the_end():
    owner, review = review_of(positions.BLUNDERS)
    stranger = Visitor(positions.DRAW)
    in_play = f"/hands/{Hand.objects.latest('pk').pk}/1"
    for visitor, step in ((stranger, f"{review}/4"), (stranger, in_play), (owner, f"{review}/11")):
        visitor.post(f"{step}/play")
        assert visitor.response.status_code == 404


def test_a_sent_deal_has_no_verdict_on_the_sender_and_can_be_played_on():
    link, visitor = sent(replace(BOTH_ERR, score=(77, 66))), Visitor()
    for page in walk(visitor, f"{link}/1"):
        if page.text("#sentence").startswith("The sender"):
            assert not page.one("#verdict, #reason, #ranking, [data-cost], .better")
        assert not page.one("#graph, #standing, .swing-mark:not(.their-mistake)")
        assert "Steady" not in page.text("main")
    assert "cut its chance of winning" in visitor.get(f"{link}/6").text("#verdict")
    page = visitor.post(visitor.get(f"{link}/4").one("#play-on")["action"], move="knock KS")
    assert page.one("#result")["data-outcome"] == "gin"
