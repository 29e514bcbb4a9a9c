"""When cards wrap in a review or on the analysis board, no row is left with a single card."""

import pytest

from tests import positions
from tests.browser.test_shapes import ONE_LAID_OFF

WIDTHS = [320, 340, 360, 375, 390, 414, 480, 600, 704, 768, 820, 1024, 1180, 1280]

LONE_CARDS = """() => {
  document.querySelectorAll("details").forEach(each => each.open = true);
  const holders = document.querySelectorAll(".spread, .small-cards, #why-not-cards");
  return [...holders].flatMap(holder => {
    const cards = [...holder.querySelectorAll(".card")];
    const tops = cards.map(card => card.getBoundingClientRect().top);
    const isAlone = (_, index) => tops.filter(top => Math.abs(top - tops[index]) < 10).length < 2;
    return cards.length > 2 ? cards.filter(isAlone).map(card => card.ariaLabel) : [];
  });
}"""


def lone_cards(table, addresses):
    found = []
    for address in addresses:
        assert table.page.goto(address).ok
        assert table[".card"].count() > 10
        for width in WIDTHS:
            table.page.set_viewport_size({"width": width, "height": 800})
            found += [f"{address} at {width}: {card}" for card in table.page.evaluate(LONE_CARDS)]
    return "\n".join(found)


@pytest.mark.parametrize(
    ("setup", "moves"), [(positions.BLUNDERS, 10), (positions.UNDERCUT, 4), (ONE_LAID_OFF, 3)]
)
def test_no_step_of_a_review_has_a_lone_card(visit, setup, moves):
    table = visit(setup)
    review, deal = table["#review, #fingerprint"].evaluate_all("all => all.map(link => link.href)")
    steps = [f"{review}/{number}?truth=1" for number in range(1, moves + 2)]
    assert lone_cards(table, [review, deal, *steps]) == ""


@pytest.mark.parametrize("setup", [positions.NO_MELDS, positions.MAY_KNOCK, positions.LONG_RUN])
def test_no_position_on_the_board_has_a_lone_card(visit, live_server, setup):
    hand = str(setup.state.position(setup.state.public.to_move).held)
    addresses = [f"{live_server.url}/analyse?hand={hand}", f"{live_server.url}/hint/why"]
    assert lone_cards(visit(setup), addresses) == ""
