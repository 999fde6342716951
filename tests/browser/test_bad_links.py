"""A phone whose frames and answers are slow or lost."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.devices import button, panel, say, wait_until_live
from tests.browser.test_safety import choose

pytestmark = pytest.mark.thorough


class Link:
    """Stands between a page and the server, and can lose what the server answers."""

    def __init__(self, page):
        self.loses_answers = False
        self.socket = None
        page.route_web_socket(re.compile("/socket/"), self._connect)
        page.route(re.compile("/press/"), self._post)

    def _connect(self, socket):
        self.socket = socket
        socket.connect_to_server().on_message(lambda m: self.loses_answers or socket.send(m))

    def _post(self, route):
        if self.loses_answers:
            if route.request.url.endswith("/press/"):
                route.fetch()
            route.abort()
        else:
            route.continue_()


def sit_behind_a_link(devices, server, seats):
    phone = devices.new(phone=True)
    link = Link(phone)
    return devices.sit(server, seats["players"][0], page=phone), link


def test_a_press_whose_answer_is_lost_counts_once_and_the_page_finds_out(
    devices, server, seats, storyteller
):
    phone, link = sit_behind_a_link(devices, server, seats)
    heard, box = (
        storyteller.locator(".said", has_text="Run!"),
        phone.get_by_label("Message", exact=True),
    )

    link.loses_answers = True
    say(phone, "Run!")
    expect(heard).to_have_count(1)
    link.socket.close()
    expect(phone.locator("#note")).to_contain_text("Pressing again is safe")
    expect(box).to_have_value("Run!")
    box.press("Enter")
    link.socket.close()
    expect(box).to_have_value("Run!")
    link.loses_answers = False

    expect(phone.locator("#note")).to_have_text("That did reach the table.")
    expect(box).to_have_value("")
    say(phone, "Over here")
    expect(storyteller.get_by_text("Over here")).to_be_visible()
    expect(heard).to_have_count(1)


def test_two_check_in_answers_sent_before_a_confirmation_count_once(
    devices, server, seats, storyteller
):
    phone, link = sit_behind_a_link(devices, server, seats)
    choose(storyteller, "Check-in")
    expect(phone.get_by_text("How are you doing?")).to_be_visible()
    link.loses_answers = True

    button(phone, "All good Go on").tap()
    button(phone, "Unsure Slow down").tap()

    expect(storyteller.locator(".tally")).to_contain_text(re.compile(r"All good 0\s+Unsure 1"))


def test_two_taps_on_take_your_seat_lead_to_the_table(devices, server, seats):
    phone = devices.new(phone=True)
    phone.goto(server.url + seats["players"][0])
    slow = {"offline": False, "latency": 600, "downloadThroughput": -1, "uploadThroughput": -1}
    network = phone.context.new_cdp_session(phone)
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", slow)

    button(phone, "Take your seat").evaluate("b => { b.click(); setTimeout(() => b.click(), 250) }")

    time.sleep(1)
    network.send("Network.emulateNetworkConditions", slow | {"latency": 0})
    wait_until_live(phone)


def test_a_storyteller_who_was_away_gets_the_x_card_and_a_feed_past_the_frame_limit(
    storyteller, player
):
    storyteller.context.set_offline(True)
    expect(storyteller.get_by_text("Reconnecting")).to_be_visible()
    player.evaluate(
        """async () => {
          const box = document.getElementById("composer-text");
          for (let number = 1; number <= 70; number++) {
            box.value = `${"Ж".repeat(1990)} ${number}`;
            box.form.requestSubmit();
          }
        }"""
    )
    button(player, "X-card").tap()
    expect(player.locator(".signal")).to_be_visible()

    storyteller.context.set_offline(False)

    expect(storyteller.locator(".signal")).to_be_visible()
    expect(storyteller.locator(".said", has_text="Ж")).to_have_count(70)
    say(storyteller, "Back again")
    expect(player.get_by_text("Back again")).to_be_attached()


def test_the_settings_page_shows_a_signal_and_raises_one(devices, storyteller, player):
    storyteller.locator("summary", has_text="Modules").click()
    storyteller.get_by_role("link", name="Chronicle settings").click()
    wait_until_live(storyteller)
    storyteller.get_by_label("Name").fill("Half typed")

    choose(player, "Rewind")
    button(storyteller, "Mark as seen").click()
    expect(player.locator(".signal")).to_have_count(0)
    button(storyteller, "X-card").click()

    expect(player.locator(".signal")).to_contain_text("X-card")
    expect(storyteller.get_by_label("Name")).to_have_value("Half typed")
    choose(storyteller, "Recent signals")
    expect(storyteller.get_by_role("dialog")).to_contain_text("Rewind")
    devices.assert_accessible(storyteller)
    choose(storyteller, "Lines and veils")
    expect(panel(storyteller, "limits")).to_be_visible()


def test_the_x_card_says_who_gets_it_while_the_discreet_setting_wears_off(storyteller, player):
    for is_discreet in (True, False):
        player.evaluate("() => { window.time = performance.now(); performance.now = () => time; }")
        choose(storyteller, "Safety settings")
        storyteller.get_by_label("Discreet signal").set_checked(is_discreet)
        button(storyteller, "Save").click()
        expect(player.get_by_text("to storyteller")).to_be_visible()
    expect(player.get_by_text("to storyteller for now")).to_be_visible()
    expect(player.get_by_text("to everyone")).to_be_hidden()

    button(player, "X-card").tap()

    expect(player.locator("#note")).to_have_text(
        "Sent to the storyteller alone, without your name."
    )
    player.evaluate("time += 11000")
    expect(player.get_by_text("to everyone")).to_be_visible()
