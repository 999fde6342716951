"""An update never disturbs what somebody is in the middle of."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import button, open_menu, open_module, panel, say


@pytest.fixture
def other_tab(storyteller):
    """The same storyteller, to cause updates from."""
    tab = storyteller.context.new_page()
    tab.goto(storyteller.url)
    return tab


def add_entry(page, name):
    page.get_by_label("Add custom entry").fill(name)
    button(page, "Add").click()
    expect(page.locator("#order")).to_contain_text(name)


def test_typing_focus_and_the_caret_stay(storyteller, other_tab):
    field = storyteller.get_by_label("Add custom entry")
    field.fill("Ghul")
    field.press("ArrowLeft")
    field.press("ArrowLeft")

    add_entry(other_tab, "Fire")
    expect(storyteller.locator("#order")).to_contain_text("Fire")
    storyteller.keyboard.type("o")

    expect(field).to_have_value("Ghoul")


def test_an_open_menu_and_its_focus_stay_when_rows_change_places(storyteller, other_tab):
    add_entry(other_tab, "Fire")
    button(other_tab, "Add from session").click()
    button(other_tab.get_by_role("dialog"), "Add").click()
    open_menu(panel(storyteller, "order-entries"), "Sheriff")
    button(storyteller, "Remove").focus()

    button(other_tab, "Fill the order").click()

    expect(storyteller.locator("#order .name")).to_have_text(
        ["Mara", "Sheriff", "Ilse", "Dominik", "Night porter", "Fire"]
    )
    expect(button(storyteller, "Remove")).to_be_focused()


def test_a_click_in_progress_lands_though_an_update_would_move_its_button(storyteller, player):
    button(panel(storyteller, "pinned-counters"), "+1").hover()
    storyteller.mouse.down()
    with storyteller.expect_console_message(lambda message: message.text == "pushed"):
        storyteller.evaluate("addEventListener('htmx:wsAfterMessage', () => console.log('pushed'))")
        button(player, "X-card").tap()

    storyteller.mouse.up()

    expect(panel(player, "pinned-counters")).to_contain_text("3/5")
    expect(storyteller.locator(".signal")).to_be_visible()


def test_the_feed_follows_its_end_but_not_while_somebody_reads_back(storyteller, player):
    say(player, "\n".join(["A long speech"] * 80))
    say(player, "The end")
    expect(storyteller.get_by_text("The end")).to_be_in_viewport()
    feed = storyteller.locator(".feed")
    feed.evaluate("feed => new Promise(done => { feed.onscroll = done; feed.scrollTop = 50; })")

    say(player, "More")

    expect(storyteller.get_by_text("More", exact=True)).to_be_attached()
    assert feed.evaluate("feed => feed.scrollTop") == 50


def test_a_double_click_moves_one_turn_but_two_steps(storyteller):
    for name in ["A", "B", "C"]:
        add_entry(storyteller, name)
    button(storyteller, "Start").click()

    button(storyteller, "Next turn").dblclick(delay=60)
    button(panel(storyteller, "pinned-counters"), "+1").dblclick()

    expect(panel(storyteller, "pinned-counters")).to_contain_text("4/5")
    expect(button(storyteller, "Up: B")).to_be_visible()


def test_a_double_tap_moves_one_turn_though_the_first_is_answered_in_between(
    devices, server, seats
):
    phone = devices.sit(server, seats["storyteller"], phone=True)
    open_module(phone, "Turn order")
    for name in ["A", "B", "C", "D"]:
        add_entry(phone, name)
    button(phone, "Start").click()
    next_turn, now = button(phone, "Next turn"), phone.locator("#order [aria-current] .name")
    expect(now).to_have_text("A")

    phone.evaluate("() => { performance.now = () => 1e7 }")
    next_turn.tap()
    expect(now).to_have_text("B")
    phone.wait_for_timeout(700)  # So that Chromium does not count the taps either.
    next_turn.tap()
    phone.evaluate("() => { performance.now = () => 2e7 }")
    add_entry(phone, "E")  # Answered after the second tap would have been.

    expect(now).to_have_text("B")
    phone.evaluate("() => { performance.now = () => 3e7 }")
    next_turn.tap()
    expect(now).to_have_text("C")


def test_a_whisper_being_written_never_turns_into_a_message_to_all(storyteller, other_tab):
    storyteller.get_by_label("Send to").select_option(label="Whisper to Player 2")
    open_module(other_tab, "People")
    open_menu(other_tab, "Player 2")
    button(other_tab, "Remove").click()
    button(other_tab.get_by_role("dialog"), "Remove").click()
    expect(panel(storyteller, "presence")).not_to_contain_text("Player 2")

    say(storyteller, "You are the traitor")

    expect(storyteller.locator("#note")).to_contain_text("Nothing was sent.")
