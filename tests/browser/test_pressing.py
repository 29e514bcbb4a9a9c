"""Every visible point of a card acts on that card."""

import pytest

from tests import positions

SCREENS = [(360, 640), (844, 340), (820, 1180), (1180, 820), (1280, 800)]
JUST_TAKEN = positions.DRAW.plus("take")

# Cards are painted in the order of the page, so the last one whose box holds a point shows there.
WRONG_POINTS = """() => {
  const slots = [...document.querySelectorAll("#hand [data-card]")];
  const boxes = slots.map(slot => slot.querySelector(".card").getBoundingClientRect());
  const holds = ({left, right, top, bottom}, x, y, margin) =>
    x > left - margin && x < right + margin && y > top - margin && y < bottom + margin;
  const wrong = new Set();
  boxes.forEach((box, index) => {
    const corner = box.width * 0.04 + 1;
    for (let across = 0; across <= 12; across++) for (let down = 0; down <= 12; down++) {
      const x = box.left + corner + (box.width - 2 * corner) * across / 12;
      const y = box.top + corner + (box.height - 2 * corner) * down / 12;
      if (boxes.slice(index + 1).some(later => holds(later, x, y, 1))) continue;
      const hit = document.elementFromPoint(x, y).closest("[data-card]");
      if (hit !== slots[index]) wrong.add(`${slots[index].dataset.card} ${hit?.dataset.card}`);
    }
  });
  return [...wrong];
}"""


@pytest.mark.parametrize("settings", ["", "large-print", "own-order.jumbo-deck"])
def test_every_visible_point_of_a_card_belongs_to_it(visit, settings):
    table = visit(settings=settings)
    for setup in (positions.DRAW, positions.NO_MELDS, positions.LONG_RUN, JUST_TAKEN):
        table.show(setup)
        table["#hand input"].evaluate_all("all => all[4] && (all[4].checked = true)")
        for width, height in SCREENS:
            table.page.set_viewport_size({"width": width, "height": height})
            assert table.page.evaluate(WRONG_POINTS) == [], (setup, width, height)
