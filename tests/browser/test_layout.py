"""At every size the table fits the window, and nothing on it covers anything else."""

import json
from dataclasses import replace
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests import positions
from tests.browser.legibility import FIND

UPRIGHT = [(320, 500), (360, 640), (375, 553), (390, 844), (600, 960), (768, 1024), (1440, 2560)]
# 640 by 400 is also 1280 by 800 at 200% zoom.
SIDEWAYS = [(568, 320), (640, 360), (640, 400), (844, 340), (1024, 600), (1280, 800), (2560, 1440)]
SQUARE = [(560, 560), (800, 760)]

PARTS = (
    ".slot:not(.opponent-fan *), #stock .card, .label, .opponent-fan, #last-move, "
    "#table > #score, .table-message, #result, .showdown-side h2, .side-total, .deadwood-count, "
    ".table-actions button, .tool, .site-brand"
)
# The tap targets, which must be at least 44 px. Links within a hint's text are exempt.
TARGETS = "#table :is(button, a, label):not(#hint a), .site-bar :is(a, button)"

MEASURE = """selectors => {
  const boxes = selector => [...document.querySelectorAll(selector)]
    .map(each => ({...each.getBoundingClientRect().toJSON(), name: each.outerHTML.slice(0, 60)}))
    .filter(box => box.width);
  const { scrollWidth, scrollHeight } = document.documentElement;
  // At the end of a game only the button must be in sight. The sheet can be of any length.
  const last = document.querySelector(".table-final #next");
  const height = last ? last.getBoundingClientRect().bottom : scrollHeight;
  const scrolls = scrollWidth > innerWidth || height > innerHeight;
  return JSON.stringify([scrolls, ...selectors.map(boxes)]);
}"""

LONGEST_SENTENCE = positions.Setup(
    "3C 4C 5C 8D 8H 8S JH QH KH JD",
    "AC 2D 4H 6S 7C 9D JS QC KD 5H",
    then="2S QD",
    moves="pass, pass, draw, discard QD, take, discard KD",
)
SEVERAL_SEEN = LONGEST_SENTENCE.plus(
    "take, discard JD, take, discard QC, take, discard KD, take, discard JS"
)
SEVEN_LAID_OFF = replace(positions.MANY_LAYOFFS, score=(0, 0))


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
    return across > 1 and down > 1


def measure(table):
    return json.loads(table.page.evaluate(MEASURE, [PARTS, TARGETS]))


def faults(table, size):
    width, height = size
    table.page.set_viewport_size({"width": width, "height": height})
    scrolls, boxes, targets = measure(table)
    found = [f"{a['name']} covers {b['name']}" for a, b in combinations(boxes, 2) if overlap(a, b)]
    found += table.page.evaluate(FIND)
    if scrolls or any(min(box["left"], box["top"]) < 0 for box in boxes):
        found.append("it does not fit")
    if min(size) >= 360:
        found += [f"{t['name']} is small" for t in targets if min(t["width"], t["height"]) < 43.9]
    return [f"{width}x{height}: {fault}" for fault in found]


def faults_at(table, sizes=(*UPRIGHT, *SIDEWAYS, *SQUARE)):
    return [fault for size in sizes for fault in faults(table, size)]


@pytest.mark.parametrize(
    "name",
    ["OFFER", "WIDEST_MELDS", "LONG_RUN", "DOUBLED", "BIG_GIN", "MANY_LAYOFFS", "DEAD"],
)
def test_every_phase_fits(visit, name):
    assert faults_at(visit(getattr(positions, name))) == []


@pytest.mark.parametrize("setup", [LONGEST_SENTENCE, SEVERAL_SEEN, SEVEN_LAID_OFF])
def test_it_fits_with_large_print_and_both_aids(visit, setup):
    assert faults_at(visit(setup, settings="large-print.show-pile.show-taken")) == []


def test_a_doubled_hand_says_so_on_every_screen_with_knock_and_sort_in_sight(visit):
    setup = replace(positions.MAY_KNOCK, then="TS KS", rules=positions.HOUSE, target=100)
    table = visit(setup, settings="large-print.own-order")
    for size in (*UPRIGHT, *SIDEWAYS):
        assert faults(table, size) == []
        assert table[".in-force:visible, #sort:visible, #knock:visible"].count() == 3, size


@pytest.mark.parametrize("setup", [positions.OFFER, positions.MAY_KNOCK])
def test_german_large_print_fits_a_short_phone_under_house_rules(visit, setup):
    oklahoma = replace(setup, then="TS KS", rules=positions.HOUSE, target=100)
    table = visit(oklahoma, settings="large-print", locale="de")
    assert faults_at(table, [(360, 620), (390, 664), (390, 844), (768, 950)]) == []


def test_it_fits_with_a_refusal_showing(visit):
    table = visit(positions.NO_MELDS)
    table.press("#discard")
    expect(table[".notice"]).to_be_visible()
    assert faults_at(table) == []


def test_it_fits_with_a_hint_showing_under_house_rules(visit):
    table = visit(replace(positions.NO_MELDS, rules=positions.HOUSE, then="7S TS"), path="/hint")
    assert faults_at(table) == []


def test_the_hand_stays_in_sight_under_a_long_hint(visit):
    table = visit(positions.NO_MELDS, path="/hint")
    table["#hint"].evaluate("hint => hint.textContent = 'A word more. '.repeat(13)")
    assert faults_at(table, [(360, 640), (375, 553), (844, 340), (1024, 690), (1280, 800)]) == []


def test_it_fits_with_the_gin_question_showing(visit):
    table = visit(positions.MAY_GIN)
    table.lift("TD")
    table.press("#discard")
    expect(table[".anyway"]).to_be_visible()
    assert faults_at(table) == []


@pytest.mark.usefixtures("chromium_only")
@pytest.mark.parametrize(
    ("size", "insets"),
    [
        ((375, 812), {"top": 50, "bottom": 34}),
        ((812, 375), {"left": 50, "right": 50, "bottom": 21}),
    ],
)
def test_it_keeps_clear_of_notches(visit, size, insets):
    table = visit(positions.WIDEST_MELDS, size)
    device = table.page.context.new_cdp_session(table.page)
    device.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    assert faults(table, size) == []
    for box in measure(table)[1]:
        room = box | {"right": size[0] - box["right"], "bottom": size[1] - box["bottom"]}
        assert all(room[side] >= inset for side, inset in insets.items()), box["name"]
