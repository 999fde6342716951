"""Plays the example chronicle and photographs it for the manual."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.devices import Devices, button, launch, say, start_timer
from tests.server import ROOT, Server


def photograph(page, name):
    page.mouse.move(0, 0)
    page.wait_for_timeout(400)
    page.screenshot(path=ROOT / "docs" / "images" / f"{name}.png")


def play(devices, server):
    seats = server.demo()
    storyteller = devices.sit(server, seats["storyteller"], viewport={"width": 1440, "height": 760})
    mara, dominik, ilse = (devices.sit(server, path, phone=True) for path in seats["players"])
    button(storyteller, "Add from session").click()
    button(storyteller.get_by_role("dialog"), "Add").click()
    button(storyteller, "Fill the order").click()
    button(storyteller, "Start").click()
    say(dominik, "Dominik walks straight through the gate, hands where they can see them.")
    say(mara, "Mara stays by the car and counts the lit windows.")
    ilse.get_by_label("Send to").select_option(index=1)
    say(ilse, "Can I tell whether the porter is lying?")
    say(mara, "/roll wits + awareness")
    start_timer(storyteller, 1, "30", "Speech")
    button(storyteller, "Up: Mara").click()
    photograph(storyteller, "table")
    button(mara, "Sheet").tap()
    photograph(mara, "sheet")


if __name__ == "__main__":
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder)) as site,
        sync_playwright() as p,
    ):
        play(Devices(launch(p)), site)
