import pytest
from playwright.sync_api import expect

from tests.browser.devices import button, wait_until_live
from tests.tabletwin.games.playing import MODELS

pytestmark = pytest.mark.thorough

GAME = """name: Last match
players: 2
table:
  matches: {counter: 2}
flow:
  - loop: Take turns
    over: players
    until: matches == 0
    do:
      - step: Take some
        actions:
          take_one: {do: [set: matchs -= 1]}
          take_both: {needs: {that: matches == 2, reason: one is gone}, do: [set: matches = 0]}
      - branch: matches == 0
        then: [win: me]
"""


def test_a_new_game_is_written_mended_played_and_playtested(devices, server, storyteller):
    page = storyteller
    page.goto(f"{server.url}/workshop/")
    button(page, "A dice race").click()
    expect(page.locator("#flowchart")).to_contain_text("Walk or run")

    page.evaluate("text => ace.edit('editor').setValue(text)", GAME)
    page.get_by_role("button", name="Error on line 12").click()
    expect(page.locator(".ace_gutter-cell.ace_error")).to_contain_text("12")
    for _ in "match":
        page.keyboard.press("ArrowRight")
    page.keyboard.type("e")
    expect(page.locator("#problems")).to_have_text("No errors.")
    page.locator("#flowchart").get_by_text("Take some").click()
    assert page.evaluate("ace.edit('editor').getCursorPosition().row") + 1 == 10
    with page.expect_download() as unsaved:
        page.get_by_role("link", name="Download").click()
    assert unsaved.value.path().read_text() == GAME.replace("matchs", "matches")
    page.keyboard.press("Control+s")
    expect(page.locator("#saving")).to_contain_text("Saved as version 2.")

    with page.expect_popup() as opened:
        button(page, "Test play").click()
    table = opened.value
    wait_until_live(table)
    table.locator(".stage").get_by_role("button", name="Start").click()
    table.get_by_role("button", name="Take both").click()
    expect(table.get_by_text("New NPC").first).to_be_hidden()
    expect(table.locator(".stage")).to_contain_text("win")

    page.evaluate("text => ace.edit('editor').setValue(text)", MODELS["draughts"])
    with page.expect_popup() as opened:
        button(page, "Test play").click()
    table = opened.value
    wait_until_live(table)
    button(table, "Start the match").click()
    button(table, "B2").click()
    expect(button(table, "A3")).to_be_visible()
    button(table, "D2").click()
    expect(button(table, "A3")).to_be_hidden()
    button(table, "E3").click()
    expect(table.locator(".match-log")).to_contain_text("(d2, e3)")

    page.evaluate(
        "text => ace.edit('editor').setValue(text)", GAME.replace("matchs", "matches") + "#"
    )
    page.get_by_role("link", name="Playtest").click()
    expect(page.get_by_text("The server plays version 3")).to_be_visible()
    button(page, "Start the playtest").click()
    expect(page.locator("#report")).to_contain_text("1,000 of 1,000 games", timeout=60_000)
    expect(page.get_by_text("Every action was taken.")).to_be_visible()
    devices.assert_accessible(page)
