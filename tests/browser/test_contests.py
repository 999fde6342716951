"""Whole exchanges from imported sheets, with everybody's presses counted."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.devices import button, panel, say, wait_until_live
from tests.chronicles.sheets.test_files import PROGENY, SPC, WOD20

pytestmark = pytest.mark.thorough

# Pools of over twenty dice, so that the server's real dice do not decide who wins.
MESMERIZE = {"name": "Mesmerize", "discipline": "dominate", "rouseChecks": 1}
IVO = PROGENY | {"disciplines": [MESMERIZE | {"dicePool": "Manipulation + Dominate + 25"}]}
PISTOL = {"weaponvalue": 2, "dicepool": [{"path": "skills.firearms"}, {"path": "25"}]}
GUARD = SPC | {"items": [{"name": "Pistol", "type": "weapon", "system": PISTOL}]}
SWORD = {
    "attack": {"attribute": "dexterity", "ability": "melee", "accuracy": 25},
    "damage": {"attribute": "strength", "bonus": 25, "type": "lethal"},
    "difficulty": 3,
}
ANTON = WOD20 | {"items": [{"name": "Sword", "type": "Melee Weapon", "system": SWORD}]}


def take_in(page, character, choice=None):
    page.goto(page.url.partition("#")[0] + "sheets/import/")
    file = {"name": "a.json", "mimeType": "text/plain", "buffer": json.dumps(character).encode()}
    page.get_by_label("Files").set_input_files(file)
    if choice:
        page.locator(".preview select").select_option(label=choice)
    button(page, "Import").click()
    wait_until_live(page)


def presses(*controls):
    for control in controls:
        expect(control).to_be_in_viewport()
        control.click()
    return len(controls)


def test_a_v5_round_takes_one_press_a_roll_and_four_a_contest(devices, storyteller, player):
    take_in(player, IVO)
    take_in(storyteller, GUARD)
    sheet, mine, theirs = (
        panel(player, "sheet"),
        panel(player, "own-contests"),
        panel(storyteller, "contests"),
    )

    assert presses(sheet.locator(".saved-roll [type=submit]")) == 1
    expect(storyteller.locator(".line.roll").last).to_contain_text("Mesmerize")

    resisted = presses(
        button(sheet, "Mesmerize against…"),
        button(player.get_by_role("dialog"), "Sheriff"),
        button(theirs, "Resist"),
        button(mine, "Done"),
    )
    expect(storyteller.locator(".line.contest")).to_contain_text("Ivo wins by")
    expect(storyteller.locator(".line.brief")).to_have_count(2)

    attack = presses(
        button(storyteller, "Pistol against…"),
        button(storyteller.get_by_role("dialog"), "Ivo"),
        button(mine, "Dodge"),
    )
    player.reload()
    wait_until_live(player)
    expect(button(mine, "Apply")).to_be_visible()
    devices.assert_accessible(player, "#panel-own-contests")
    attack += presses(button(mine, "Apply"))

    expect(sheet.locator(".boxes").first.locator("i[class]").first).to_be_visible()
    assert (resisted, attack) == (4, 4)
    button(mine, "Undo").tap()
    expect(sheet.locator(".boxes").first.locator("i[class]")).to_have_count(0)


def test_a_v20_round_from_the_turn_order_takes_four_presses(server, storyteller, player):
    table = storyteller.url.rstrip("/").rpartition("/")[2]
    mixed = f"Chronicle.objects.filter(pk='{table}').update(kind='custom')"
    server.run("shell", "--command", mixed)
    take_in(player, ANTON)
    take_in(storyteller, WOD20 | {"name": "Ghoul"}, "Add as an NPC")
    button(storyteller, "Bring in").click()
    button(storyteller, "Initiative").click()
    button(storyteller, "Add from session").click()
    expect(storyteller.get_by_role("dialog")).to_be_visible()
    for box in storyteller.get_by_role("dialog").get_by_role("checkbox").all():
        box.set_checked("Anton" in box.locator("..").inner_text())
    button(storyteller.get_by_role("dialog"), "Add").click()
    button(panel(storyteller, "turn-order"), "Start").click()
    player.get_by_role("button", name="Up: Anton").tap()
    theirs = panel(storyteller, "contests")

    count = presses(
        button(panel(player, "turn-order"), "Attack"),
        button(player.get_by_role("dialog"), "Ghoul"),
        button(theirs, "Block"),
        button(theirs, "Apply"),
    )

    assert count == 4
    expect(storyteller.locator(".line.contest")).to_contain_text("Soak")
    expect(
        storyteller.locator(".character", has_text="Ghoul").locator("i.lethal").first
    ).to_be_visible()
    expect(player.locator(".line.contest")).to_contain_text("Ghoul is hit.")


def test_a_second_tap_neither_waves_the_damage_away_nor_takes_its_undo(storyteller, player):
    take_in(storyteller, GUARD)
    mine = panel(player, "own-contests")
    button(storyteller, "Pistol against…").click()
    button(storyteller.get_by_role("dialog"), "Mara").click()
    # The taps count as quick however slow the machine is.
    player.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', { get: () => 0 })")

    for first, then in [("Dodge", "Apply"), ("Apply", "Undo")]:
        box = button(mine, first).bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        player.touchscreen.tap(*spot)
        expect(button(mine, then)).to_be_visible()
        player.touchscreen.tap(*spot)
        say(player, f"After {first}")
        expect(storyteller.get_by_text(f"After {first}")).to_be_visible()
        expect(button(mine, then)).to_be_visible()
    expect(storyteller.locator(".feed")).not_to_contain_text("waved away")
