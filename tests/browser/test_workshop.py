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


def write(page, text):
    page.evaluate("text => ace.edit('editor').setValue(text, -1)", text)


def written(page):
    return page.evaluate("ace.edit('editor').getValue()")


@pytest.fixture
def editor(server, storyteller):
    storyteller.goto(f"{server.url}/workshop/")
    button(storyteller, "A blank game").click()
    expect(storyteller.locator("#flowchart")).to_contain_text("Take a turn")
    return storyteller


def test_unsaved_text_outlasts_a_closed_tab_and_leaving_saves_nothing(editor):
    url, blank = editor.url, written(editor)
    write(editor, GAME)
    editor.get_by_role("link", name="Versions").click()
    expect(editor.locator(".rows .row")).to_have_count(1)
    page = editor.context.new_page()
    editor.close()

    page.goto(url)

    expect(page.get_by_text("Your unsaved text is back")).to_be_visible()
    expect(page.locator("#problems")).to_contain_text("Error on line 12")
    assert written(page) == GAME
    with page.expect_navigation():
        button(page, "Throw it away").click()
    assert written(page) == blank


def test_publishing_takes_the_text_in_the_editor_and_a_failed_unshare_says_so(editor):
    sharing = editor.locator("#sharing summary")
    write(editor, GAME.replace("matchs", "matches"))
    sharing.click()
    for width in (390, 1440):
        editor.set_viewport_size({"width": width, "height": 844})
        expect(editor.locator("#sharing .menu-items")).to_be_in_viewport(ratio=1)
    button(editor, "Save and publish this text").click()
    expect(sharing).to_have_text("Published: version 2")

    editor.route("**/share/", lambda route: route.abort())
    sharing.click()
    button(editor, "Make it private").click()
    expect(editor.get_by_text("Still published: the server did not answer")).to_be_visible()
    expect(sharing).to_have_text("Published: version 2")

    editor.unroute("**/share/")
    sharing.click()
    button(editor, "Make it private").click()
    expect(sharing).to_have_text("Publish…")
    editor.reload()
    expect(editor.get_by_text("Your unsaved text is back")).to_be_hidden()


@pytest.mark.parametrize("lost", ["sessionid", None], ids=["the session", "every cookie"])
def test_a_lapsed_sign_in_is_named_and_loses_nothing(editor, lost):
    cookies = editor.context.cookies()
    editor.context.clear_cookies(name=lost)

    write(editor, GAME)
    expect(editor.locator("#problems")).to_contain_text("Not checked: sign in first")
    button(editor, "Save").click()
    expect(editor.get_by_text("Not saved: sign in first")).to_be_visible()
    expect(editor.get_by_role("link", name="Sign in again")).to_be_visible()
    expect(editor.get_by_label("Password")).to_have_count(0)

    # Signing in from another tab brings a new token.
    new_token = {"csrftoken": "t" * 32}
    editor.context.add_cookies(
        [c | {"value": new_token.get(c["name"], c["value"])} for c in cookies]
    )
    button(editor, "Save").click()
    expect(editor.locator("#saving")).to_contain_text("Saved as version 2, a draft with errors")
    expect(editor.locator("#problems")).to_contain_text("Error on line 12")
    expect(editor.get_by_text("You are signed out")).to_be_hidden()


def test_the_phase_editor_keeps_unsaved_changes_until_they_are_saved(storyteller):
    page, url = storyteller, f"{storyteller.url}phases/new/"
    name, is_back = page.locator("[name=list_name]"), page.get_by_text("unsaved changes are back")
    page.goto(url)
    page.locator("[name=step][value=add]").click()
    page.locator("[name=name]").fill("Ambush")
    name.fill("Night raid")

    page.goto(url)

    expect(is_back).to_be_visible()
    expect(name).to_have_value("Night raid")
    expect(page.locator("[name=name]")).to_have_value("Ambush")
    button(page, "Save").click()
    expect(page.get_by_text("Night raid is saved")).to_be_visible()
    page.goto(url)
    expect(name).to_have_value("Our phases")

    name.fill("A whim")
    page.reload(wait_until="commit")
    page.get_by_role("link", name="Throw them away").click()
    expect(name).to_have_value("Our phases")
