"""Finds text that is too small, cut off or overlapping, on any page and in any language."""

from pathlib import Path

FIND = Path(__file__).with_name("text_faults.js").read_text().rstrip(";\n")
SET_PRINT = "isLarge => document.documentElement.classList.toggle('large-print', isLarge)"

# Each screen is a width, a height, and whether large print is on.
TIGHT_SCREENS = [(320, 500, True), (360, 640, True), (375, 553, False), (844, 340, False)]


def resize(page, width, height, is_large=False):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate(SET_PRINT, is_large)


def text_faults(page, screens=TIGHT_SCREENS):
    """Return a Playwright page's text faults at each screen size, resizing without reloading."""
    found = []
    for screen in screens:
        resize(page, *screen)
        found += [f"{screen}: {fault}" for fault in page.evaluate(FIND)]
    return found
