import pytest
from playwright.sync_api import expect

from tests.browser.devices import button, open_menu, open_module, panel, say, wait_until_live
from tests.browser.scenes import a_big_fight, no_lines, set_up
from tests.chronicles.notebook.examples import picture_file

pytestmark = pytest.mark.thorough


def test_a_scene_is_staged_a_line_is_marked_and_last_time_recalls_both(storyteller, player):
    open_module(storyteller, "Notebook")
    pages = panel(storyteller, "pages")
    pages.get_by_text("A summons").click()
    picture = {"name": "seal.png", "mimeType": "image/png", "buffer": picture_file().read()}
    pages.locator("[type=file]").set_input_files(picture)
    expect(pages.get_by_role("img")).to_be_visible()
    storyteller.get_by_role("searchbox").fill("manifest")
    storyteller.locator("#found").get_by_text("The customs house").click()

    button(storyteller, "Stage it").click()

    expect(panel(player, "showing")).to_contain_text("come unarmed")
    expect(panel(player, "showing").get_by_role("img")).to_have_js_property("naturalWidth", 40)
    button(player, "Hide").tap()
    open_menu(panel(storyteller, "cast"), "Sheriff")
    button(storyteller, "Speak as them").click()
    expect(storyteller.get_by_label("Message", exact=True)).to_be_focused()
    storyteller.keyboard.type("You are late.\n")
    player.locator(".line", has_text="You are late.").get_by_label("Mark for Last time").tap()
    expect(storyteller.locator(".mark[aria-pressed=true]")).to_have_count(1)
    say(player, "Small talk")
    panel(storyteller, "session").locator("summary").click()
    button(storyteller, "End session").click()
    button(storyteller.get_by_role("dialog"), "End session").click()
    button(player, "Sheet").tap()
    button(storyteller, "Start session").click()
    expect(panel(player, "showing")).to_contain_text("Sheriff You are late.")
    expect(player.get_by_role("heading", name="Last time")).to_be_visible()
    button(player, "Sheet").tap()
    say(storyteller, "Shall we?")
    expect(panel(player, "feed")).to_contain_text("Shall we?")
    expect(panel(player, "sheet").get_by_role("heading", name="Mara")).to_be_visible()


def test_a_phone_that_drops_the_tab_gets_its_unsaved_note_back(player):
    def begin():
        open_module(player, "Notebook")
        button(player, "New page").tap()

    begin()
    player.get_by_label("Title").fill("Leads")
    player.get_by_label("Text").fill("Ask the porter")
    player.reload()
    wait_until_live(player)
    begin()

    expect(player.get_by_label("Text")).to_have_value("Ask the porter")
    button(player, "Save").tap()
    expect(panel(player, "pages")).to_contain_text("Seen by: Only me")
    button(player, "All pages").tap()
    button(player, "New page").tap()
    expect(player.get_by_label("Text")).to_have_value("")


def test_a_scenes_npcs_are_found_by_name_among_thirty(devices, server):
    page = devices.sit(server, set_up(server, (a_big_fight,))["storyteller"])
    open_module(page, "Notebook")
    button(page, "New page").click()
    page.get_by_label("Title").fill("The kennels")
    page.get_by_text("Make it a scene").click()
    page.get_by_label("Sheriff", exact=True).check()

    page.get_by_label("Find by name").fill("hound 17")
    page.keyboard.press("Enter")

    expect(page.locator(".picker label:visible")).to_have_text(["Hound 17", "Sheriff"])


def test_a_first_step_that_is_done_is_ticked_off(devices, server):
    page = devices.sit(server, set_up(server, (no_lines,))["storyteller"])
    marks = "steps => steps.map((step) => getComputedStyle(step, '::before').content.includes('✓'))"

    assert page.locator(".first-steps li").evaluate_all(marks) == [True, True, False, False]
