import re
import signal

import pytest
from playwright.sync_api import expect

from tests.browser.devices import button, panel, say, start_timer, wait_until_live

pytestmark = pytest.mark.thorough

TEN_MINUTES_FAST = """
  const Real = Date;
  window.Date = class extends Real {
    constructor(...given) { super(...(given.length ? given : [Real.now() + 600000])); }
    static now() { return Real.now() + 600000; }
  };
"""


def test_beat_ends_a_countdown_on_a_phone_with_a_wrong_clock_after_the_storyteller_left(
    devices, server, seats, storyteller
):
    phone, frames = devices.new(phone=True), []
    phone.add_init_script(TEN_MINUTES_FAST)
    phone.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    devices.sit(server, seats["players"][0], page=phone)
    reading = phone.locator(".timer .reading")

    start_timer(storyteller, 0, "15")
    expect(reading).to_have_text(re.compile(r"0:1[1-5]"))
    expect(reading).not_to_have_class(re.compile("urgent"))
    storyteller.close()

    expect(reading).to_have_class(re.compile("urgent"))
    expect(phone.locator(".timer .reading:not([data-since])")).to_have_text("0:00", timeout=30_000)
    assert len([frame for frame in frames if re.fullmatch(r'{"now": \d+}', frame)]) >= 2


def test_a_page_says_it_is_reconnecting_and_catches_up_after_the_server_is_killed(
    devices, own_server
):
    seats = own_server.demo()
    storyteller = devices.sit(own_server, seats["storyteller"])
    devices.sit(own_server, seats["players"][0]).close()
    start_timer(storyteller, 60)
    expect(storyteller.locator(".timer")).to_contain_text("59:5")

    own_server.stop(signal.SIGKILL)
    expect(storyteller.get_by_text("Reconnecting")).to_be_visible()
    say(storyteller, "Anybody there?")
    expect(storyteller.locator("#note")).to_contain_text("did not reach the table")
    button(storyteller, "X-card").click()
    own_server.run("shell", "-c", "Counter.objects.update(value=4)")
    own_server.start()

    expect(storyteller.locator("#announcer")).to_contain_text(
        re.compile("“X-card”.* did not reach")
    )
    wait_until_live(storyteller)
    expect(storyteller.get_by_text("Reconnecting")).to_be_hidden()
    expect(panel(storyteller, "pinned-counters")).to_contain_text("4/5")
    expect(storyteller.locator(".timer")).to_contain_text(re.compile(r"5[89]:\d\d"))
    expect(panel(storyteller, "presence").locator(".here")).to_have_count(1)
    expect(storyteller.get_by_label("Message", exact=True)).to_have_value("Anybody there?")
    expect(storyteller.locator(".feed")).not_to_contain_text("Anybody there?")


def test_presses_go_by_post_while_the_socket_is_down(devices, server, seats, storyteller):
    phone, blocked = devices.new(phone=True), [True]
    phone.route_web_socket(
        re.compile("/socket/"),
        lambda route: route.close() if blocked else route.connect_to_server(),
    )
    phone.goto(server.url + seats["players"][0])
    button(phone, "Take your seat").tap()
    expect(phone.get_by_text("Reconnecting")).to_be_visible()

    button(phone, "X-card").tap()

    expect(phone.locator("#note")).to_have_text("Sent, without your name.")
    expect(storyteller.locator(".signal")).to_be_visible()
    blocked.clear()
    expect(phone.locator(".signal")).to_be_visible()
