"""Checks a page against WCAG 2.2 AA, as far as axe-core can."""

from axe_playwright_python.sync_playwright import Axe

SCRIPT = Axe().axe_script
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
CONTRAST = ["color-contrast", "link-in-text-block"]
RUN = """async runOnly => {
  // axe cannot judge contrast on a gradient, so it is shown the felt at its lightest.
  document.body.style.background = "var(--felt-glow)";
  const options = { runOnly, resultTypes: ["violations"], selectors: false, preload: false };
  const { violations } = await axe.run(options);
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => [id, html]));
}"""


def violations(table, checks=WCAG):
    """Return axe's violations. The dark theme differs only in colour, so only contrast is rerun."""
    page, found = table.page, []
    if not page.evaluate("Boolean(window.axe)"):
        page.evaluate(SCRIPT)
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        found += page.evaluate(RUN, CONTRAST if theme == "dark" else checks)
    return found
