import re

from playwright.sync_api import expect

from tests.browser.devices import button, panel, start_timer, wait_until_live

COUNT_TONES = """() => {
  window.tones = 0;
  OscillatorNode.prototype.start = () => window.tones++;
  OscillatorNode.prototype.stop = () => {};
}"""


def choose(page, name):
    page.locator("summary", has_text="Safety").click()
    page.locator(".safety-menu").get_by_role("button", name=re.compile(f"^{name}")).click()


def test_an_x_card_over_a_dialog_shows_everywhere_and_the_timer_waits(devices, storyteller, player):
    start_timer(storyteller, 5)
    storyteller.evaluate(COUNT_TONES)
    player.set_viewport_size({"width": 360, "height": 640})
    choose(player, "Lines and veils")
    button(player, "Mark my lines and veils").tap()
    player.get_by_role("group", name="Torture").get_by_label("Line").check()
    expect(button(player, "X-card")).to_be_in_viewport(ratio=1)

    button(player, "X-card").tap()

    expect(player.locator("#note")).to_have_text("Sent, without your name.")
    for page in (storyteller, player):
        expect(page.get_by_role("alert").locator(".signal")).to_be_in_viewport()
        expect(page.get_by_text("The table is paused.")).to_be_attached()
        expect(panel(page, "timers").locator(".reading")).to_have_count(1)
        expect(panel(page, "timers").locator("[data-since]")).to_have_count(0)
    assert storyteller.evaluate("tones") == 2
    devices.assert_accessible(player)

    storyteller.reload()
    expect(storyteller).to_have_title(re.compile("^Signal"))
    wait_until_live(storyteller)
    button(storyteller, "Mark as seen").click()
    expect(player.locator(".signal")).to_have_count(0)
    button(storyteller, "Resume table").click()
    expect(panel(player, "timers").locator("[data-since]")).to_have_count(1)

    button(player, "Save").tap()
    expect(panel(storyteller, "limits").locator(".line")).to_contain_text("Torture")


def test_a_check_in_is_answered_with_one_silent_press_and_put_away(storyteller, player):
    storyteller.evaluate(COUNT_TONES)
    choose(storyteller, "Check-in")

    button(player, "Not okay Stop").tap()

    expect(player.get_by_text("How are you doing?")).to_be_hidden()
    expect(storyteller.locator(".tally")).to_contain_text(re.compile(r"Not okay 1\s+Needs"))
    assert storyteller.evaluate("tones") == 0
    player.reload()
    wait_until_live(player)
    expect(player.get_by_text("How are you doing?")).to_be_hidden()

    choose(storyteller, "Safety settings")
    storyteller.get_by_label("Chime for signals that only I see").check()
    button(storyteller, "Save").click()
    button(storyteller, "Ask again").click()
    button(player, "Unsure Slow down").tap()
    expect(storyteller.locator(".tally")).to_contain_text(re.compile(r"Unsure 1\s+Not okay 0"))
    assert storyteller.evaluate("tones") == 2


def test_a_press_just_after_names_are_turned_on_stays_anonymous(storyteller, player):
    player.evaluate("() => { window.time = performance.now(); performance.now = () => time; }")
    choose(storyteller, "Safety settings")
    storyteller.get_by_label("Named signals").check()
    button(storyteller, "Save").click()
    expect(button(player, "X-card")).to_contain_text("with name")

    choose(player, "Rewind")
    expect(player.locator("#note")).to_have_text("Sent, without your name.")

    player.evaluate("time += 11000")
    choose(player, "Open door")
    expect(player.locator("#note")).to_have_text("Sent, with your name.")
    expect(storyteller.locator(".signal").last).to_contain_text("Player 1 is stepping out")
