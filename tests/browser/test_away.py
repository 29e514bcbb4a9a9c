"""The Back button, forms on pages other than the table, and being offline."""

from contextlib import suppress
from urllib.parse import urljoin

import pytest
from playwright.sync_api import Error, expect

from game.models import Hand
from tests import positions
from tests.browser.table import both_ways
from tests.web.forms import FORMS


def test_back_closes_a_dialog_and_closing_one_leaves_nothing_to_go_back_through(visit):
    table = visit(positions.DRAW, path="/keys")
    page, keys = table.page, table.page.url
    page.goto(urljoin(keys, "/"))
    table.choose("rules")
    expect(table["dialog"]).to_be_visible()
    page.go_back()
    expect(table["dialog"]).to_be_hidden()
    table.choose("settings")
    table.follow("Close", "button")
    page.wait_for_function("() => history.state === null")
    page.go_back()
    expect(page).to_have_url(keys)


def test_a_game_dealt_from_another_page_is_at_the_table_s_address_in_its_language(visit):
    table = visit(path="/es/keys")
    table.page.keyboard.press("g")
    table.press("dialog .game-choices > button")
    table.page.wait_for_url("**/es/")
    expect(table["#table"]).to_be_visible()


# Fills in a form, and returns its submit button.
FILL_IN = """(form, typed) => {
  let button = [...form.querySelectorAll("button")].find((each) => each.offsetParent);
  for (const [name, value] of Object.entries(typed)) {
    const fields = [...form.querySelectorAll(`[name=${name}]`)];
    const field = fields.find((each) => each.value === `${value}`) || fields[0]
      || Object.assign(form.appendChild(document.createElement("input")), {type: "hidden", name});
    if (field.matches("button")) button = field;
    else if (field.matches("[type=radio], [type=checkbox]")) field.checked = true;
    else field.value = value;
  }
  return button;
}"""


def filled_in(table, name):
    """Open the named form with its visitor's cookies and fill it in. Return it and its button."""
    visitor, path, typed = FORMS[name]()
    page, home = table.page, urljoin(table.page.url, "/")
    page.context.clear_cookies()
    cookies = visitor.client.cookies.values()
    page.context.add_cookies([{"name": c.key, "value": c.value, "url": home} for c in cookies])
    page.goto(urljoin(home, path))
    form = table["main form[method=post]"].first
    return form, form.evaluate_handle(FILL_IN, typed).as_element()


def leave_and_come_back(table):
    table.page.goto(urljoin(table.page.url, "/keys"))
    table.page.go_back()
    expect(table["#main"]).to_be_visible()


@pytest.mark.usefixtures("chromium_only")
def test_every_form_outlasts_a_lost_connection_and_back_returns_to_its_answer(visit):
    table = visit(path="/keys")
    page, contents = table.page, "form => [...new FormData(form)].join()"
    for name in FORMS:
        form, button = filled_in(table, name)
        typed = form.evaluate(contents)
        page.context.set_offline(True)
        button.click()
        expect(table["#connection"], name).to_contain_text("No connection")
        assert form.evaluate(contents).startswith(typed)
        page.context.set_offline(False)
        shown = form.element_handle()
        table.press("#connection button")
        with suppress(Error):  # After a page load, the old form's handle is invalid.
            shown.wait_for_element_state("hidden")
        expect(table[".notice, #connection.shown"], name).to_have_count(0)
        leave_and_come_back(table)
    table.errors.clear()  # The browser reports the failed requests.


@both_ways
def test_back_works_after_a_form_is_refused_or_fails_the_csrf_check(visit, script):
    table = visit(path="/recover", java_script_enabled=script)
    table["#code"].fill("1234")
    table.press("main form button")
    expect(table[".notice"]).to_contain_text("not 4")
    expect(table["#code"]).to_have_value("1234")
    leave_and_come_back(table)

    table["#code"].fill("12345")
    table.page.context.clear_cookies()
    table.press("main form button")
    expect(table["body"]).to_contain_text("did not go through")
    if not script:
        leave_and_come_back(table)
    table.press("main form button")
    expect(table[".notice"]).to_contain_text("not 5")
    table.errors.clear()  # The browser reports the 403.


@pytest.mark.usefixtures("chromium_only")
def test_an_order_dragged_with_no_connection_says_so_and_is_saved_when_it_returns(visit):
    table = visit(positions.NO_MELDS)
    cards = table.read().cards("#hand")
    table.page.context.set_offline(True)
    table[f"[data-card='{cards[0]}']"].drag_to(table[f"[data-card='{cards[2]}']"])
    expect(table["#connection"]).to_contain_text("not saved yet")
    dragged = table.read().cards("#hand")
    table.page.context.set_offline(False)
    expect(table["#connection.shown"]).to_have_count(0)
    table.page.reload()
    assert table.read().cards("#hand") == dragged != cards
    table.errors.clear()  # The browser reports the failed requests.


@pytest.mark.usefixtures("chromium_only")
def test_a_page_that_cannot_be_fetched_is_ours_and_keeps_what_was_typed(visit):
    table = visit(path="/score", service_workers="allow")
    page = table.page
    page.evaluate("navigator.serviceWorker.ready")
    table["[name=knocker]"].fill(positions.DRAW.you)
    page.context.set_offline(True)
    table["[name=knocker]"].evaluate("box => box.form.submit()")
    expect(table["h1"]).to_have_text("No connection. Your game is safe.")
    expect(table["body"]).to_have_css("color", "rgb(255, 255, 255)")
    page.context.set_offline(False)
    table.follow("Try again")
    expect(table["[name=knocker]"]).to_have_value(positions.DRAW.you)
    table.errors.clear()  # The browser reports the failed requests.


@pytest.mark.usefixtures("chromium_only")
@pytest.mark.parametrize("path", ["/record", "/es/hands/{}"])
def test_the_service_worker_answers_pages_and_no_download(visit, path):
    table = visit(positions.GIN, path="/es/keys", service_workers="allow")
    page, fetched = table.page, []
    page.evaluate("navigator.serviceWorker.ready")
    page.context.on(
        "request", lambda request: request.service_worker and fetched.append(request.url)
    )
    page.goto(urljoin(page.url, path.format(Hand.objects.get().pk)))
    with page.expect_download():
        table.press("[href$='/download'], [href$='/text']")
    assert page.url in fetched
    assert [each for each in fetched if each.endswith(("/download", "/text"))] == []
