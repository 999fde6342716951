"""Plays the example chronicle and photographs it for the manual."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from tests.browser.devices import Devices, button, launch, open_module, panel, say, start_timer
from tests.server import ROOT, Server

WINDOW = {"width": 1440, "height": 800}


def photograph(page, name):
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur()")
    page.wait_for_timeout(600)
    page.screenshot(path=ROOT / "docs" / "images" / f"{name}.png")


def sit_down(devices, server):
    seats = server.demo()
    storyteller = devices.sit(server, seats["storyteller"], viewport=WINDOW)
    return storyteller, *(devices.sit(server, path, phone=True) for path in seats["players"])


def a_scene(devices, server):
    storyteller, mara, dominik, ilse = sit_down(devices, server)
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
    panel(storyteller, "cast").get_by_role("button", name="Sheriff", exact=True).click()
    button(storyteller, "Sabre against…").click()
    button(storyteller.get_by_role("dialog"), "Dominik").click()
    button(panel(dominik, "own-contests"), re.compile("Dodge|Fight back")).tap()
    expect(panel(storyteller, "contests")).to_contain_text(re.compile("wins|tie", re.IGNORECASE))
    button(storyteller, "New NPC").evaluate("e => e.scrollIntoView({block: 'end'})")
    photograph(storyteller, "table")

    button(mara, "Sheet").tap()
    for trait in ("Resolve", "Composure"):
        mara.get_by_role("checkbox", name=trait).tap()
    photograph(mara, "sheet")

    open_module(storyteller, "Shared screen")
    button(storyteller, "Make a link").click()
    link = storyteller.get_by_role("link", name="Open", exact=True)
    television = devices.new(viewport={"width": 1280, "height": 720})
    television.goto(link.get_attribute("href"))
    photograph(television, "shared-screen")

    dominik.get_by_text("Safety", exact=True).locator("visible=true").first.tap()
    photograph(dominik, "safety")


def a_fecht(devices, server):
    storyteller, mara, *_ = sit_down(devices, server)
    open_module(storyteller, "Fecht")
    button(storyteller, "Start a fecht").click()
    storyteller.get_by_label("A secret stance").check()
    button(storyteller.get_by_role("dialog"), "Start").click()
    button(storyteller, "Begin").click()
    panel(mara, "fechtboard").get_by_role("button", name=re.compile("Press$")).tap()
    expect(panel(storyteller, "fechtboard")).to_contain_text("picked in secret")
    photograph(storyteller, "fecht")


def a_game(devices, server):
    page = devices.sit(server, server.demo()["storyteller"], viewport=WINDOW)
    open_module(page, "Games")
    button(page, "Choose a game").click()
    page.get_by_role("dialog").get_by_role("button", name="Five dice").click()
    button(page, "Start the match").click()
    panel(page, "match").get_by_role("checkbox").nth(1).click()
    photograph(page, "match")

    page.goto(f"{server.url}/workshop/")
    button(page, "A dice race").click()
    expect(page.locator("#flowchart svg").first).to_be_visible()
    photograph(page, "workshop")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, Server(Path(folder)) as site, sync_playwright() as p:
        for play in (a_scene, a_fecht, a_game):
            devices = Devices(launch(p))
            play(devices, site)
            devices.close()
