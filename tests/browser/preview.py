"""Draws the picture for link previews from the site's own cards: python -m tests.browser.preview"""

from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.table import launch
from tests.helpers import ROOT
from tests.servers import Site

# The same picture is used for every language, so its only text is the site's name.
LAYOUT = """
    const gin = document.querySelectorAll(".spread")[1];
    document.body.replaceChildren(document.querySelector(".suit-drawings"));
    document.body.insertAdjacentHTML("beforeend", "<h1>Gin Rummy</h1>");
    gin.classList.add("full-size");
    document.body.append(gin);
"""
STYLE = """
    body { display: grid; grid-template: auto auto / auto; place-content: center; gap: 50px;
           height: 630px; background: radial-gradient(var(--felt-glow), var(--felt-edge)); }
    h1 { font: 700 150px / 1 var(--serif); text-align: center; }
    .spread { display: flex; gap: 34px; }
    .spread .meld { display: flex; gap: 0; padding: 0; border: 0; background: none; outline: 0; }
    .spread .slot { --w: 156px; flex: none; width: 156px; }
    .spread .card { max-width: none; }
    .spread .slot + .slot { margin-left: -80px; }
"""

if __name__ == "__main__":
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = Site(folder)
        try:
            size = {"width": 1200, "height": 630}
            page = launch(playwright).new_page(viewport=size, bypass_csp=True)
            page.goto(f"{site.start()}/rules/straight")
            page.evaluate(LAYOUT)
            page.add_style_tag(content=STYLE)
            page.screenshot(path=ROOT / "static" / "icons" / "preview.jpg", quality=85)
        finally:
            site.kill()
