import pytest
from playwright.sync_api import expect

from tests.proxies import caddy, logs_in, nginx, proxied
from tests.visitor import Page


def finish_the_hand(table, url):
    """Post the remaining moves with the browser's cookies, which is far quicker than tapping."""
    page = table.read()
    token = page.one("[name=csrfmiddlewaretoken]")["value"]
    headers = {"HX-Request": "true", "Origin": url, "X-CSRFToken": token}
    while page.phase != "game-over":
        form = {"turn": page.turn, **page.sensible_move()}
        page = Page(table.page.request.post(f"{url}/move", form=form, headers=headers).text())
        assert not page.notice
    table.page.goto(url)


@pytest.mark.parametrize(
    ("proxy", "script"), [(caddy, True), (nginx, False)], ids=["Caddy", "nginx"]
)
def test_a_hand_and_a_message_over_https_leave_no_trace_in_any_log(visit, site, proxy, script):
    with proxied(site, proxy) as url:
        table = visit(url=url, ignore_https_errors=True, java_script_enabled=script)
        table.play(lambda: table.press("#play"))
        for _ in range(2):
            table.make(**table.read().sensible_move())
        finish_the_hand(table, url)
        expect(table["#opponent [data-card]"]).to_have_count(10)
        table.press("#open-feedback")
        table["textarea"].fill("Through the proxy")
        table.page.get_by_role("button", name="Send", exact=True).click()
        expect(table[".panel h1"]).to_have_text("Thank you")

        cookies = {each["name"]: each["secure"] for each in table.page.context.cookies()}
        names = ["csrftoken", "sessionid", *(["utc_offset"] if script else [])]
        assert cookies == dict.fromkeys(names, True)
        # HSTS omits includeSubDomains, so that it does not affect the owner's other sites.
        assert table.page.goto(url).headers["strict-transport-security"] == "max-age=15552000"
    assert "| Through the proxy" in site.run("feedback").stdout
    logs = site.kill() + logs_in(site.folder)
    assert "/feedback" not in logs
    assert "/move" not in logs
