import re

from playwright.sync_api import expect

from tests.browser.devices import button, panel, wait_until_live

FILE = {
    "name": "coterie.csv",
    "mimeType": "text/csv",
    "buffer": "Name;Dexterity;Stamina;Stealth;Composure\r\nZoë;3;2;2;3\r\n".encode("cp1252"),
}


def test_a_player_imports_rolls_rerolls_and_is_hurt_as_the_storyteller_watches(
    devices, storyteller, player
):
    button(player, "Sheet").tap()
    button(player, "All characters").tap()
    player.get_by_role("link", name="Import").tap()
    player.get_by_label("Files").set_input_files(FILE)
    expect(player.locator(".preview")).to_contain_text("Stealth 2")
    button(player, "Import").tap()
    wait_until_live(player)
    card = storyteller.locator(".character", has_text="Zoë")
    expect(card).to_contain_text("Player 1")

    sheet = panel(player, "sheet")
    sheet.get_by_role("checkbox", name="Dexterity").tap()
    button(card, "Zoë").click()
    button(storyteller, "Raise Hunger").click()
    expect(sheet.locator(".blood .on")).to_have_count(2)
    sheet.get_by_role("checkbox", name="Stealth").tap()
    expect(sheet.locator("output")).to_have_text("5 dice Dexterity 3 + Stealth 2")
    expect(button(player, "X-card")).to_be_in_viewport()
    button(sheet, "Roll").tap()
    expect(storyteller.locator(".line.roll .die")).to_have_count(5)
    expect(storyteller.locator(".line.roll .hunger")).to_have_count(2)
    expect(player.locator(".last-roll .die")).to_have_count(5)
    expect(player.locator(".last-roll")).to_have_css("max-width", "none")

    button(player, "Reroll with Willpower").tap()
    player.get_by_role("dialog").get_by_role("checkbox").first.check()
    button(player, "Reroll").tap()
    expect(storyteller.locator(".line.roll").last).to_contain_text("Willpower reroll")
    expect(card.get_by_label("Willpower: 4 boxes, 1 superficial")).to_be_visible()

    sheet.get_by_role("button", name=re.compile("Damage or heal")).tap()
    player.get_by_label("Points of Health").fill("2")
    button(player, "More").first.tap()
    button(player, "Damage Health").tap()
    expect(card.get_by_label("Health: 5 boxes, 2 superficial")).to_be_visible()
    devices.assert_accessible(player)

    button(player, "Edit the sheet").tap()
    button(sheet.get_by_role("group", name="Stamina"), "4").tap()
    expect(card.get_by_label("Health: 7 boxes, 2 superficial")).to_be_visible()
    button(sheet, "Stealth").tap()
    player.get_by_label("Names").fill("Crowds")
    button(player, "Save").tap()
    expect(sheet.get_by_role("group", name="Stealth")).to_contain_text("Crowds")
    assert player.evaluate("document.documentElement.scrollWidth") == 390
    devices.assert_accessible(storyteller)


def test_storyteller_only_stays_ticked_through_editing_and_holds_for_a_rouse(storyteller, player):
    button(player, "Sheet").tap()
    sheet = panel(player, "sheet")
    for trait in ["Dexterity", "Stealth"]:
        sheet.get_by_role("checkbox", name=trait).tap()
    sheet.get_by_label("Storyteller only").check()
    button(player, "Edit the sheet").tap()
    button(player, "Done").tap()

    button(sheet, "Rouse").tap()

    expect(storyteller.locator(".line.roll")).to_contain_text("Storyteller only")
    expect(sheet.get_by_label("Storyteller only")).to_be_checked()
    sheet.get_by_role("button", name="Roll openly").tap()
    expect(sheet.get_by_label("Storyteller only")).not_to_be_checked()
