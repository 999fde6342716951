import re

from playwright.sync_api import expect

from tests.browser.devices import (
    button,
    open_menu,
    open_module,
    panel,
    say,
    start_timer,
    wait_until_live,
)
from tests.cast import PASSWORD


def test_a_scene_on_a_computer_and_a_phone(devices, storyteller, player):
    expect(panel(storyteller, "presence").locator(".here")).to_have_count(2)

    button(storyteller, "Initiative").click()
    button(storyteller, "Add from session").click()
    button(storyteller.get_by_role("dialog"), "Add").click()
    storyteller.get_by_label("Add custom entry").fill("Fire")
    storyteller.keyboard.press("Enter")
    expect(storyteller.get_by_label("Add custom entry")).to_have_value("")
    button(storyteller, "Fill the order").click()
    expect(storyteller.locator("#order .name")).to_have_text(
        ["Mara", "Sheriff", "Ilse", "Dominik", "Night porter", "Fire"]
    )
    button(storyteller, "Start").click()
    expect(button(player, "Up: Mara")).to_be_visible()
    button(storyteller, "Next turn").click()
    button(player, "Up: Sheriff").tap()
    expect(player.locator("#order [aria-current]")).to_contain_text("Sheriff")

    start_timer(storyteller, 1, "30", "Speech")
    expect(panel(player, "timers")).to_contain_text(re.compile(r"Timer\s+1:[12]\d\s+Speech"))
    panel(storyteller, "timers").locator("summary").click()
    button(storyteller, "+1 min").click()
    expect(panel(player, "timers")).to_contain_text(re.compile(r"2:[012]\d"))
    button(storyteller, "Cancel timer").click()
    expect(player.locator(".timer")).to_have_count(0)

    button(panel(player, "pinned-counters"), "+1").tap()
    expect(panel(storyteller, "pinned-counters")).to_contain_text("3/5")
    open_module(storyteller, "Counters")
    button(storyteller, "New counter").click()
    storyteller.get_by_label("Name", exact=True).fill("Favours")
    storyteller.get_by_label("Players ask").check()
    button(storyteller, "Create").click()
    open_module(player, "Counters")
    button(player, "Ask to change").tap()
    button(player, "Ask").tap()
    expect(player.get_by_text("Asked. The storyteller decides.")).to_be_visible()
    button(storyteller, "Accept").click()
    expect(player.get_by_text("The storyteller accepted")).to_be_visible()
    open_menu(storyteller, "Favours")
    button(storyteller, "Pin to the bar").click()
    expect(panel(player, "pinned-counters")).to_contain_text("1/5")

    button(player, "Feed").tap()
    player.get_by_label("Send to").select_option(label="Whisper to the storyteller")
    say(player, "<b>I slip away</b>")
    expect(storyteller.locator(".whisper")).to_contain_text("<b>I slip away</b>")

    button(storyteller, "Pause table").click()
    button(player, "Ask to change").tap()
    expect(player.get_by_role("dialog")).to_be_visible()
    button(player, "X-card").tap()
    expect(player.locator("#note")).to_have_text("Sent, without your name.")
    expect(player.locator(".signal")).to_be_in_viewport()
    expect(player.get_by_text("The table is paused.")).to_be_visible()
    button(storyteller, "Mark as seen").click()
    expect(player.locator(".signal")).to_have_count(0)
    button(storyteller, "Resume table").click()

    assert player.evaluate("document.documentElement.scrollWidth") == 390
    for page in (storyteller, player):
        devices.assert_accessible(page)


def test_a_new_group_signs_up_invites_and_removes(devices, server):
    host, guest = devices.new(), devices.new(phone=True)
    host.goto(f"{server.url}/sign-up/")
    host.get_by_label("Username").fill("host")
    host.get_by_label("Password", exact=True).fill(PASSWORD)
    host.get_by_label("Password confirmation").fill(PASSWORD)
    button(host, "Sign up").click()
    host.get_by_role("link", name="New chronicle").click()
    host.get_by_label("Name").fill("Vienna")
    button(host, "Create").click()
    wait_until_live(host)
    button(host, "Invite").click()

    guest.goto(host.get_by_label("Link").input_value())
    guest.get_by_label("Your name").fill("Vera")
    button(guest, "Join").tap()
    wait_until_live(guest)
    button(guest, "Sheet").tap()
    button(guest, "New character").tap()
    guest.get_by_label("Name", exact=True).fill("Ottilie")
    button(guest, "Create").tap()
    expect(panel(host, "cast")).to_contain_text("Ottilie")

    host.keyboard.press("Escape")
    open_module(host, "People")
    open_menu(host, "Vera")
    button(host, "Remove").click()
    button(host.get_by_role("dialog"), "Remove").click()
    expect(guest.get_by_text("There is nothing here for you")).to_be_visible()


def test_a_players_strip_stays_hidden_until_the_next_start(devices, server, seats, storyteller):
    player = devices.sit(server, seats["players"][0])
    button(storyteller, "Add from session").click()
    button(storyteller.get_by_role("dialog"), "Add").click()
    button(storyteller, "Start").click()
    button(player, "Open the whole order").click()
    expect(player.get_by_role("heading", name="Round 1")).to_be_visible()

    button(player, "Hide").click()
    button(storyteller, "Next turn").click()
    expect(button(player, "Up: Dominik")).to_be_visible()
    expect(player.locator(".strip")).to_be_hidden()

    button(storyteller, "End").click()
    button(storyteller, "Start").click()
    expect(player.locator(".strip")).to_be_visible()


def test_a_wrong_value_gets_a_message_beside_its_field_and_stays(storyteller):
    start_timer(storyteller, 181, label="Fuse")

    expect(storyteller.locator("[data-field=minutes]")).to_contain_text("up to 180 minutes")
    expect(storyteller.get_by_label("Minutes")).to_have_value("181")
    expect(storyteller.get_by_label("Label")).to_have_value("Fuse")

    say(storyteller, "x" * 2001)
    expect(storyteller.locator("#note")).to_contain_text("at most 2000")
    expect(storyteller.get_by_label("Message", exact=True)).to_have_value("x" * 2001)
