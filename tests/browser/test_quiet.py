"""On a phone, an experienced player sees few words and controls, and navigation never wraps."""

from dataclasses import replace
from urllib.parse import urljoin

import pytest
from django.conf import settings

from game.engine import Rules
from game.models import Game
from tests import positions
from tests.browser.legibility import resize
from tests.browser.test_layout import faults_at

LANGUAGES = [code for code, _ in settings.LANGUAGES]
COUNT = """() => {
  const isCounted = each =>
    each.checkVisibility() && !each.closest(".spoken, .card, .table-pile, #hand");
  const controls = [...document.querySelectorAll("a, button, input, summary")].filter(isCounted);
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const words = [];
  while (texts.nextNode()) {
    const {data, parentElement} = texts.currentNode;
    if (isCounted(parentElement)) words.push(...data.match(/\\S+/g) ?? []);
  }
  return [controls.length, words];
}"""
# Lists the navigation links that drop to a second row, overflow, or have a label that wraps.
WRAPPED = """() => [...document.querySelectorAll(".site-bar nav")].flatMap(nav => {
  const links = [...nav.children].filter(link => link.checkVisibility());
  return links.filter(link => {
    const label = document.createRange();
    label.selectNode(link.lastChild);
    const [box, lines] = [link.getBoundingClientRect(), label.getClientRects()];
    const isInside = lines[0].left >= Math.max(0, box.left - 1) && lines[0].right <= box.right + 1;
    const isLevel = box.top == links[0].getBoundingClientRect().top;
    return lines.length > 1 || !isInside || !isLevel || box.right > innerWidth + 1;
  }).map(link => link.textContent);
})"""

TAKEN = positions.NO_MELDS.plus("discard KH, take, discard KD", target=100)


def is_a_word(text):
    return any(map(str.isalpha, text))


@pytest.mark.parametrize(
    "setup",
    [replace(positions.NO_MELDS, moves=""), TAKEN, TAKEN.plus("draw")],
    ids=["offer", "draw", "discard"],
)
def test_the_fourth_hand_has_at_most_7_controls_and_25_words_even_with_its_numbers(visit, setup):
    table = visit(positions.as_nth_hand(setup, 4))
    if table["#hand input"].count():
        table.lift("QD")
    controls, words = table.page.evaluate(COUNT)
    assert 4 < controls <= 7
    assert 15 < len(words) <= 25, words


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_single_hand_is_as_quiet_with_the_days_wins_and_points(visit, language):
    setup = positions.after_others(replace(TAKEN, target=0), *[positions.GIN] * 3)
    table = visit(setup, path=f"/{language}/")
    assert table["#day-points"].is_visible()
    controls, words = table.page.evaluate(COUNT)
    assert controls <= 7
    assert sum(map(is_a_word, words)) <= 25, words


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("is_replay", [False, True])
def test_the_fullest_score_fits_every_screen(visit, language, is_replay):
    setup = replace(positions.NO_MELDS, rules=Rules(upcard_sets_limit=True))
    table = visit(positions.after_others(setup, *[positions.GIN, positions.UNDERCUT] * 4))
    Game.objects.filter(number=9).update(is_practice=is_replay, keeps_a_game_waiting=is_replay)
    table.page.goto(urljoin(table.page.url, f"/{language}/"))
    assert table["#game-waits" if is_replay else "#day-points"].is_visible()
    assert faults_at(table) == []


def test_that_holds_of_the_words_in_every_language_with_house_rules_and_both_extra_tools(visit):
    setup = replace(TAKEN, rules=Rules(upcard_sets_limit=True))
    table = visit(positions.as_nth_hand(setup, 4), settings="own-order.show-pile")
    for language in LANGUAGES:
        table.page.goto(urljoin(table.page.url, f"/{language}/"))
        controls, words = table.page.evaluate(COUNT)
        assert controls <= 7
        assert sum(map(is_a_word, words)) <= 25, words


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_navigation_never_wraps(visit, language):
    table = visit(positions.DRAW, path=f"/{language}/")
    for path in ("", "learn", "record/code", "score"):
        table.page.goto(urljoin(table.page.url, f"/{language}/{path}"))
        for size in ((320, 500), (704, 1000), (992, 700)):
            resize(table.page, *size, is_large=True)
            assert table.page.evaluate(WRAPPED) == [], (path, size)
            assert table["#open-feedback"].is_visible()
