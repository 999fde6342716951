"""Rerolls, mixed tables, split pools and a fecht's replies, with the server's real dice."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import button, open_menu, panel, say
from tests.browser.test_contests import ANTON, GUARD, take_in

pytestmark = pytest.mark.thorough


def mix_books(server, page):
    table = page.url.split("/")[4]
    server.run(
        "shell", "--command", f"Chronicle.objects.filter(pk='{table}').update(kind='custom')"
    )


def shoot(storyteller, target):
    button(storyteller, "Pistol against…").click()
    button(storyteller.get_by_role("dialog"), target).click()
    expect(storyteller.get_by_role("dialog")).to_be_hidden()


def test_both_sides_reroll_with_willpower_before_the_damage_is_applied(storyteller, player):
    take_in(storyteller, GUARD)
    mine, theirs = panel(player, "own-contests"), panel(storyteller, "contests")
    shoot(storyteller, "Mara")
    button(mine, "Dodge").tap()
    expect(mine).to_contain_text("Guard hits.")

    for page, reroll in [(player, mine), (storyteller, theirs)]:
        reroll.get_by_role("button", name="Reroll").click()
        dialog = page.get_by_role("dialog")
        dialog.locator("[name=dice]:enabled").first.wait_for()
        if not dialog.locator("[name=dice]:checked").count():
            dialog.locator("[name=dice]:enabled").first.check()
        button(dialog, "Reroll").click()
        expect(theirs.get_by_role("button", name="Reroll")).to_have_count(int(page is player))
    expect(theirs.get_by_text("Willpower spent")).to_have_count(2)
    button(theirs, "Apply").click()

    expect(panel(player, "feed").get_by_text("Mara took")).to_have_count(1)


def test_three_attacks_leave_a_phone_its_feed_and_the_drawer_leaves_it_the_cast(
    devices, server, seats, storyteller, player
):
    take_in(storyteller, GUARD)
    for _ in range(3):
        shoot(storyteller, "Mara")
    mine = panel(player, "own-contests")
    expect(mine).to_contain_text("2 more contests")
    button(player, "Feed").tap()

    assert player.locator(".feed").bounding_box()["height"] > 300
    mine.get_by_text("2 more contests").tap()
    expect(button(mine, "Dodge")).to_have_count(3)
    devices.assert_accessible(player, "#panel-own-contests")

    button(storyteller, "New NPC").click()
    dialog = storyteller.get_by_role("dialog")
    dialog.get_by_label("Name").fill("Docker")
    dialog.get_by_label("How many").fill("7")
    dialog.locator("[name=in_cast]").uncheck()
    dialog.get_by_label("Name").press("Enter")
    expect(dialog).to_be_hidden()
    storyteller.set_viewport_size({"width": 390, "height": 844})
    button(storyteller.locator(".tabs"), "Sheet").click()
    storyteller.locator("#off-stage > summary").click()
    drawer, column = (storyteller.locator(s).bounding_box() for s in ("#off-stage", ".cast-column"))
    assert drawer["y"] - column["y"] > column["height"] / 2 - 1


def test_across_books_the_storyteller_sets_the_damage(server, storyteller, player):
    mix_books(server, storyteller)
    take_in(player, ANTON)
    button(panel(player, "sheet"), "Sword against…").tap()
    button(player.get_by_role("dialog"), "Night porter").tap()
    theirs, dialog = panel(storyteller, "contests"), storyteller.get_by_role("dialog")

    button(theirs, "Dodge").click()
    expect(button(theirs, "Set the damage")).to_be_visible()
    button(theirs, "Set the damage").click()
    dialog.locator("[name=Health-aggravated]").fill("2")
    button(dialog, "Apply").click()

    expect(storyteller.locator(".line.contest")).to_contain_text("took 2 aggravated")
    expect(player.locator(".line.contest")).to_contain_text("Night porter is hit.")


def test_in_an_order_a_pool_split_with_dodge_makes_dodge_the_one_tap(server, storyteller, player):
    mix_books(server, storyteller)
    sword = {"name": "Sword", "pool": "Dexterity + Melee", "damage": "2", "damage_kind": "lethal"}
    traits = {"Dexterity": 5, "Athletics": 1, "Brawl": 4}
    take_in(player, {"book": "v20", "name": "Anton", "traits": traits, "saved_rolls": [sword]})
    take_in(storyteller, ANTON | {"name": "Ghoul"}, "Add as an NPC")
    button(storyteller, "Bring in").click()
    button(storyteller, "Initiative").click()
    button(storyteller, "Add from session").click()
    asked, dialog = storyteller.get_by_role("dialog"), player.get_by_role("dialog")
    expect(asked).to_be_visible()
    for box in asked.get_by_role("checkbox").all():
        box.set_checked("Anton" in box.locator("..").inner_text())
    button(asked, "Add").click()
    button(panel(storyteller, "turn-order"), "Start").click()
    player.get_by_role("button", name="Up: Anton").tap()

    button(panel(player, "turn-order"), "Attack").tap()
    dialog.get_by_text("Options").tap()
    dialog.get_by_label("Split the pool with").select_option("Dodge")
    button(dialog, "Ghoul").tap()
    expect(storyteller.locator(".centre")).to_contain_text("kept for the next action")
    open_menu(panel(storyteller, "cast"), "Ghoul")
    button(storyteller, "Attack or oppose").click()
    button(asked, "Anton").click()
    button(panel(player, "own-contests"), "Dodge").tap()

    back = panel(storyteller, "contests").get_by_role("group", name="Ghoul against Anton")
    expect(back).to_contain_text("Split pool")


def test_a_fechts_slot_meets_each_reply_on_a_card_of_its_own(storyteller, player):
    for command in [
        "!fechtstart",
        '!phase {"initVal": 1}',
        *("!join @Sheriff A", "!join @Mara B", "!join @Dominik B"),
        *("!turn @Sheriff", "!r @Sheriff Cut: Sabre", "!endturnall"),
        *("!turn @Mara", "!rp @Mara 1 Duck: dex + athletics", "!endturnall"),
        *("!turn @Dominik", "!rp @Dominik 1 Grab: str + brawl", "!endturnall"),
    ]:
        say(storyteller, command)
        expect(storyteller.get_by_label("Message", exact=True)).to_have_value("")

    button(storyteller, "Resolve all").click()

    theirs = panel(storyteller, "contests")
    for name in ("Mara", "Dominik"):
        expect(theirs.get_by_role("group", name=f"Sheriff against {name}")).to_be_visible()
    expect(panel(player, "own-contests").get_by_role("group")).to_have_count(1)
    expect(player.locator("body")).not_to_contain_text("Sabre")
