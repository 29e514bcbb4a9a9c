"""House rules, undo, verifying and sharing a deal, and recovering and deleting a record."""

import json
import re

from playwright.sync_api import expect

from game.models import Player
from game.web import analyses
from tests import positions
from tests.browser.table import both_ways


@both_ways
def test_house_rules_are_folded_away_until_wanted(visit, script):
    table = visit(java_script_enabled=script)
    expect(table["[value=oklahoma]"]).to_be_hidden()
    table.press(".house-rules > summary")
    table["[value=straight]"].check()
    table.play(lambda: table.press("#play"))
    expect(table[".limit"]).to_have_text("Gin only")
    table.choose("new")
    expect(table["[value=straight]"]).to_be_visible()
    expect(table["[value=straight]"]).to_be_checked()


def test_a_bad_value_in_a_folded_section_is_shown_in_its_place(visit):
    table = visit(positions.MAY_BIG_GIN)
    table.choose("new")
    table["[name=gin_bonus]"].fill("101")
    table.press(".house-rules > summary")
    table.follow("Deal a new game", "button")
    expect(table["dialog .house-rules .notice"]).to_contain_text("from 0 to 100")
    expect(table["[name=gin_bonus]"]).to_be_focused()
    expect(table["[name=big_gin]"]).to_be_checked()


@both_ways
def test_big_gin_with_a_card_lifted(visit, script):
    table = visit(positions.MAY_BIG_GIN, java_script_enabled=script)
    table.lift("3C")
    table.play(lambda: table.press("#big-gin"))
    expect(table["#sentence"]).to_contain_text("Big gin!")


@both_ways
def test_the_first_take_back_asks_and_the_next_does_not(visit, script):
    table = visit(positions.NO_MELDS, java_script_enabled=script)
    table.make("discard", "KH")
    table.press("#undo")
    table.play(lambda: table.follow("Take it back", "button"))
    expect(table["#hand [data-card=KH]"]).to_have_count(1)
    table.play(lambda: table.press("#undo"))
    table.expect_phase("draw")
    expect(table["#score"]).to_contain_text("Practice")


def test_a_deal_is_checked_and_played_from_the_other_seat_with_no_javascript(visit):
    table = visit(positions.GIN, java_script_enabled=False)
    fingerprint = table["#fingerprint"].get_attribute("data-sha256")
    for name in ("Review", "Was it the cards?"):
        table.follow(name)
    expect(table["#hand-luck"]).to_contain_text("Helpful draws")
    expect(table["#whole-stock .card"]).to_have_count(31)
    expect(table["#proof"]).to_be_hidden()
    table["#check summary"].press("Enter")
    expect(table.page.get_by_text(fingerprint)).to_be_visible()
    for name in ("Back to the table", "Review"):
        table.follow(name)
    table.follow("With the computer's", "button")
    assert set(table.read().cards("#hand")) == set(positions.GIN.computer.split())


@both_ways
def test_a_record_goes_to_another_device_and_is_downloaded_and_deleted(visit, script):
    first = visit(positions.GIN, path="/record/code", java_script_enabled=script)
    first.follow("Make my code", "button")
    expect(first[".qr-code svg"]).to_be_visible()
    code = first["#new-code"].inner_text()

    second = visit(path=f"/recover#{code}", java_script_enabled=script)
    if not script:
        second["#code"].fill(code.lower())
    second["#code"].press("Enter")
    expect(second["#games li"]).to_contain_text("Won, 89 to 0")
    with second.page.expect_download() as download:
        second.follow("Download everything")
    assert len(json.loads(download.value.path().read_text())["games"]) == 1
    second.follow("Delete everything")
    second.follow("Delete everything", "button")
    expect(second["h1"]).to_have_text("It is all deleted")
    assert not Player.objects.exists()


@both_ways
def test_the_record_charts_every_hand_and_leads_to_a_lesson(visit, script, monkeypatch):
    monkeypatch.setattr(analyses, "_LATEST_HANDS_EFFORT", 900)
    table = visit(positions.BLUNDERS, java_script_enabled=script)
    for _ in range(19):
        positions.BLUNDERS.save(Player.objects.get())
    table.page.goto(f"{table.page.url}record/skill")
    if not script:
        table.follow("Count earlier hands too")
    expect(table["#plot .skill-chart > svg"]).to_have_attribute(
        "aria-label", re.compile("in 20 hands")
    )
    for name in table["#plot .level-name"].all():
        box = name.bounding_box()
        assert box["x"] + box["width"] < table.page.viewport_size["width"]
    table.follow("Take the lesson")
    expect(table.page).to_have_url(re.compile("/learn/make-melds"))


@both_ways
def test_a_deal_is_sent_stepped_through_and_played(visit, script, chromium_only):
    allowed = ["clipboard-read", "clipboard-write"]
    sender = visit(positions.GIN, java_script_enabled=script, permissions=allowed)
    for name in ("Review", "Send this deal"):
        sender.follow(name)
    link = sender["#link"].inner_text()
    if script:
        sender.press("#copy")
        expect(sender["#copied"]).to_have_text("The link is copied.")
        assert sender.page.evaluate("navigator.clipboard.readText()") == link
    else:
        expect(sender["#copy"]).to_be_hidden()

    sender.page.context.clear_cookies()
    sender.page.goto(link)
    sender.follow("See how it went")
    expect(sender["#sentence"]).to_have_text("The sender passed.")
    sender.follow("Back to the deal")
    sender.follow("Play these cards", "button")
    sender.expect_phase("offer")
    assert set(sender.read().cards("#hand")) == set(positions.GIN.you.split())
