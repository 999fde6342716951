"""What a group does between its scenes: asking for dots, writing pages and mending sheets."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import button, open_menu, open_module, panel, wait_until_live
from tests.browser.test_contest_cards import mix_books
from tests.browser.test_contests import take_in
from tests.chronicles.notebook.examples import picture_file
from tests.chronicles.sheets.test_rest_of_a_sheet import PICTURE

pytestmark = pytest.mark.thorough


def test_with_approval_required_an_imported_character_asks_for_a_dot_and_is_declined(
    storyteller, player
):
    ivo = {"book": "v5", "name": "Ivo", "traits": {"Wits": 3}}
    take_in(player, ivo | {"experience": {"earned": 9, "spent": 6}, "portrait": PICTURE})
    sheet, dialog = panel(player, "sheet"), player.get_by_role("dialog")
    portrait = storyteller.locator(".character", has_text="Ivo").locator("img.portrait")
    expect(portrait).not_to_have_js_property("naturalWidth", 0)
    table = storyteller.url.partition("#")[0]
    storyteller.goto(f"{table}settings/")
    approval = storyteller.locator("[name=requires_approval]")
    approval.check()
    storyteller.locator("form", has=approval).locator("[type=submit]").click()
    storyteller.goto(table)
    wait_until_live(storyteller)

    button(sheet, "Edit the sheet").tap()
    button(sheet.locator(".dots", has=player.locator("[value=Strength]")), "3").tap()
    expect(player.locator("#note")).to_contain_text("the storyteller approves")
    button(sheet, "Done").tap()
    button(sheet, "Experience 3").tap()
    dialog.get_by_label("Trait, and its price").select_option(label="Brawl 0 → 1 · 3 experience")
    button(dialog, "Ask the storyteller").tap()
    button(panel(storyteller, "offers"), "Decline").click()

    expect(panel(player, "feed")).to_contain_text("Brawl 1 for Ivo was declined.")
    expect(button(sheet, "Experience 3")).to_be_visible()


def test_a_press_in_the_instant_that_its_dialog_opens_counts(storyteller):
    card = storyteller.locator(".character", has_text="Mara")
    storyteller.evaluate("""() => {
        const host = document.getElementById("dialog");
        new MutationObserver((_, observer) => {
            observer.disconnect();
            host.querySelector("[name=by][value='1']").click();
        }).observe(host, { childList: true });
    }""")

    button(card, "Damage or heal Mara").click()

    expect(card).to_contain_text("Stains1")


def test_stains_are_added_and_changes_undone_without_opening_a_dialog_again(storyteller):
    card, dialog = (
        storyteller.locator(".character", has_text="Mara"),
        storyteller.get_by_role("dialog"),
    )
    button(card, "Damage or heal Mara").click()

    for stains in ("1 stain", "2 stains"):
        button(dialog, "Add a stain").press("Enter")
        expect(dialog.get_by_label(f"with {stains}")).to_be_visible()
        expect(button(dialog, "Add a stain")).to_be_focused()
    button(dialog, "Close").click()
    expect(card).to_contain_text("Stains2")
    open_menu(card, "Mara")
    button(storyteller, "History").click()
    for undone, change in enumerate(["1 → 2", "0 → 1"], 1):
        button(dialog, f"Undo Stains: {change}").press("Enter")
        expect(dialog.locator(".undone")).to_have_count(undone)

    expect(card).not_to_contain_text("Stains")


def test_a_page_with_a_picture_reaches_its_readers_alone_and_keeps_both_editors_lines(
    devices, server, seats, storyteller, player
):
    other = devices.sit(server, seats["players"][1])
    for page in (storyteller, player, other):
        open_module(page, "Notebook")
    mine, theirs = player.get_by_role("dialog"), storyteller.get_by_role("dialog")
    button(player, "New page").tap()
    mine.get_by_label("Title").fill("Leads")
    mine.get_by_label("Text").fill("The porter\n\nThe ship")
    mine.get_by_label("Who sees it").select_option("players")
    mine.get_by_label("Player 3").check()
    button(mine, "Save").tap()
    picture = {"name": "seal.png", "mimeType": "image/png", "buffer": picture_file().read()}
    panel(player, "pages").locator("[type=file]").set_input_files(picture)
    panel(storyteller, "pages").get_by_text("Leads").click()
    expect(panel(storyteller, "pages").get_by_role("img")).to_have_js_property("naturalWidth", 40)
    expect(panel(other, "pages")).not_to_contain_text("Leads")

    for page in (storyteller, player):
        button(page, "Edit the page").click()
    theirs.get_by_label("Text").fill("The porter lies\n\nThe ship")
    mine.get_by_label("Text").fill("The porter\n\nThe ship burned")
    mine.get_by_label("Player 2").check()
    button(theirs, "Save").click()
    expect(theirs).to_be_hidden()
    button(mine, "Save").tap()

    panel(other, "pages").get_by_text("Leads").click()
    expect(panel(other, "pages")).to_contain_text("The porter lies The ship burned")


def test_a_coterie_gets_its_page_and_the_summary_opens_the_next_session(
    devices, server, seats, storyteller, player
):
    other, dialog = devices.sit(server, seats["players"][1]), storyteller.get_by_role("dialog")
    open_module(storyteller, "People")
    button(storyteller, "New coterie").click()
    dialog.get_by_label("Name").fill("Harbour")
    dialog.get_by_label("Player 1").check()
    dialog.get_by_label("Name").press("Enter")
    expect(dialog).to_be_hidden()
    for page in (storyteller, player, other):
        open_module(page, "Notebook")
    button(storyteller, "New page").click()
    dialog.get_by_label("Title").fill("The haven")
    dialog.get_by_label("Who sees it").select_option("coterie")
    dialog.get_by_label("Which coterie").select_option(label="Harbour")
    button(dialog, "Save").click()
    expect(panel(player, "pages")).to_contain_text("The haven")
    expect(panel(other, "pages")).not_to_contain_text("The haven")
    button(storyteller, "All pages").click()
    panel(storyteller, "pages").get_by_text("The customs house").click()
    expect(panel(storyteller, "pages").locator(".scene")).to_contain_text("A summons")
    button(storyteller, "All pages").click()

    panel(storyteller, "session").locator("summary").click()
    button(storyteller, "End session").click()
    button(dialog, "End session").click()
    button(storyteller, "Last time").click()
    button(dialog, "Write a summary").click()
    dialog.get_by_label("Text").fill("They got away.")
    button(dialog, "Save").click()
    button(storyteller, "Start session").click()

    expect(panel(player, "showing")).to_contain_text("They got away.")


def test_a_v20_vampire_heals_with_blood_and_tests_courage(server, storyteller, player):
    mix_books(server, storyteller)
    take_in(player, {"book": "v20", "name": "Anton", "damage": {"Health": {"lethal": 2}}})
    sheet, offers = panel(player, "sheet"), panel(player, "phone-offers")

    button(sheet, "Mend").tap()
    expect(sheet.get_by_label("Health: 7 boxes, 1 lethal")).to_be_visible()
    expect(storyteller.locator(".character", has_text="Anton")).to_contain_text("9 of 10")
    button(sheet, "Checks").tap()
    player.get_by_role("dialog").get_by_role("button", name="Fear").tap()

    # One die either fails or leaves the Beast to be held back for another turn.
    expect(offers).to_contain_text("the Beast", ignore_case=True)
    expect(storyteller.locator(".line.roll").last).to_contain_text("Courage 1")

    # What came of a card is told above the cards, and not on whichever takes its place.
    top = offers.locator(".offers").bounding_box()["y"]
    offers.locator(".primary").tap()
    note = player.locator("#note:popover-open").bounding_box()
    assert note["y"] + note["height"] <= top
