import re

from playwright.sync_api import expect

from tests.browser.devices import button, open_module, panel, say

COUNT_WAKE_LOCKS = """
  window.locks = [];
  navigator.wakeLock.request = async () => locks[locks.push({ released: false }) - 1];
"""
UNLOCK = """() => {
  for (const lock of locks) lock.released = true;
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_phone_whose_socket_died_while_it_was_locked_catches_up_and_stays_awake(
    devices, server, seats, storyteller
):
    phone, sockets = devices.new(phone=True), []
    phone.add_init_script(COUNT_WAKE_LOCKS)
    phone.route_web_socket(
        re.compile("/socket/"), lambda route: sockets.append(route.connect_to_server())
    )
    devices.sit(server, seats["players"][0], page=phone)
    sockets[0].on_message(lambda frame: None)  # It stays open, and nothing comes through.
    say(storyteller, "While you were away")
    expect(panel(storyteller, "feed")).to_contain_text("While you were away")
    expect(panel(phone, "feed")).not_to_contain_text("While you were away")

    phone.evaluate(UNLOCK)

    expect(panel(phone, "feed")).to_contain_text("While you were away")
    assert phone.evaluate("locks") == [{"released": True}, {"released": False}]
    manifest = phone.context.new_cdp_session(phone).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["display"]) == ([], "kStandalone")


def test_a_storyteller_reaches_the_header_from_tools_and_types_above_the_keyboard(
    devices, server, seats
):
    phone = devices.sit(
        server, seats["storyteller"], phone=True, viewport={"width": 360, "height": 740}
    )

    button(phone, "Tools").tap()
    assert button(phone, "Pause table").bounding_box()["y"] > 740 / 3
    button(phone, "Pause table").tap()
    button(phone, "Resume table").tap()
    button(phone, "Tools").tap()
    button(phone, "X-card").tap()
    assert button(phone, "Mark as seen").bounding_box()["y"] > 740 / 2
    button(phone, "Mark as seen").tap()
    button(phone, "Resume table").tap()
    open_module(phone, "Fecht")
    button(phone, "Start a fecht").tap()
    button(phone.get_by_role("dialog"), "Start").tap()
    button(phone, "Begin").tap()
    phone.locator(".yours > .fecht-move [name=label]").tap()
    phone.set_viewport_size({"width": 360, "height": 400})

    expect(phone.locator(":focus")).to_be_in_viewport(ratio=0.99)
    for name in ("End turn", "X-card"):
        expect(button(phone, name)).to_be_in_viewport(ratio=0.99)
