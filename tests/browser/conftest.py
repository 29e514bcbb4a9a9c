import pytest
from playwright.sync_api import Error, sync_playwright

from tests.browser.table import BROWSER, Table, launch
from tests.browser.webkit import running_webkit
from tests.programs import give_up

PHONE = (360, 640)
# No test reads pixels, so turn off painting, which takes a sixth of the browser's time.
NO_PIXELS = ["--force-gpu-mem-available-mb=0"]


@pytest.fixture(scope="package")
def browser():
    # Playwright runs an event loop in this thread, so Django would refuse database queries here.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        try:
            browser = launch(playwright, NO_PIXELS)
        except Error as error:
            give_up(
                f"No {BROWSER} could be started. Install it from your package manager, or run "
                f"`.venv/bin/playwright install chromium`. ({error.message.splitlines()[0]})"
            )
        yield browser
        browser.close()


@pytest.fixture
def chromium_only():
    if BROWSER != "chromium":
        pytest.skip("Playwright can emulate this in Chromium only.")


@pytest.fixture
def visit(browser, live_server, transactional_db, seeded_deals):
    """Return a function that opens the site in a fresh profile. A console error fails the test."""
    tables = []

    def visit(setup=None, size=PHONE, path="/", settings="", url=live_server.url, **options):
        if BROWSER == "firefox" and options.get("java_script_enabled") is False:
            pytest.skip("Playwright cannot turn JavaScript off in a stock Firefox.")
        options.setdefault("reduced_motion", "reduce")
        options.setdefault("service_workers", "block")
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        context.set_default_timeout(10_000)
        cookies = {"sessionid": setup and setup.save(), "settings": settings}
        for name, value in cookies.items():
            if value:
                context.add_cookies([{"name": name, "value": value, "url": url}])
        tables.append(Table(context.new_page(), options.get("has_touch")))
        tables[-1].page.goto(url + path)
        return tables[-1]

    yield visit
    for table in tables:
        table.page.context.close()
    assert [error for table in tables for error in table.errors] == []


@pytest.fixture
def webkit(live_server, transactional_db, seeded_deals, tmp_path):
    """A WebKit driver showing the welcome page. It saves downloads in `tmp_path`."""
    with running_webkit(tmp_path) as driver:
        driver.send("/url", url=live_server.url)
        yield driver
