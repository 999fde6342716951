"""Every page and module passes axe in both themes, and fits the narrowest phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.devices import button, open_module, start_timer

NARROWEST = {"width": 360, "height": 740}
SIGNED_OUT = ["", "sign-in/", "sign-up/", "reset/", "reset/a/b/", "join/a/", "seats/a/", "nowhere/"]
SIGNED_IN = ["", "account/", "account/delete/", "chronicles/new/", "chronicles/import/", "safety/"]
GAMES = ["games/", "games/reading-a-game/"]
AT_A_TABLE = ["settings/", "delete/", "phases/", "phases/new/"]
TICKING = ".reading"
ANNOUNCED = "[aria-live]:not([aria-live=off]), [role=alert], [role=status], [role=log]"

# Whatever reaches past the screen's edge, or scrolls sideways within it.
TOO_WIDE = """() => [...document.querySelectorAll("html, body, body *")]
  .filter((part) => part.scrollWidth > part.clientWidth + 1 && part.clientWidth)
  .filter((part) => part.matches("html, body") || /auto|scroll/.test(
    getComputedStyle(part).overflowX))
  .filter((part) => !part.matches("textarea"))
  .map((part) => part.cloneNode().outerHTML)"""


def check(devices, page, within=None):
    page.emulate_media(color_scheme="dark", reduced_motion="reduce")
    devices.assert_accessible(page, within)
    page.emulate_media(color_scheme="light")
    devices.assert_accessible(page, within, rules=["color-contrast", "link-in-text-block"])
    assert page.evaluate(TOO_WIDE) == [], page.url


@pytest.fixture
def scene(storyteller):
    button(storyteller, "Add from session").click()
    button(storyteller.get_by_role("dialog"), "Add").click()
    button(storyteller, "Fill the order").click()
    button(storyteller, "Start").click()
    start_timer(storyteller, 5, label="Speech")
    expect(storyteller.locator(".table-header")).to_contain_text("Speech")


def test_every_ordinary_page(devices, server, storyteller):
    visitor, table = devices.new(), storyteller.url
    visits = [(visitor, f"{server.url}/{path}") for path in SIGNED_OUT]
    visits += [(storyteller, f"{server.url}/{path}") for path in SIGNED_IN + GAMES]
    visits += [(storyteller, table + path) for path in AT_A_TABLE]
    for page, url in visits:
        page.set_viewport_size(NARROWEST)
        assert page.goto(url).ok or page is visitor
        check(devices, page)


def test_the_table_with_each_module_open(devices, scene, storyteller, player):
    for page in (storyteller, player):
        page.set_viewport_size({"width": 1440, "height": 900})
        check(devices, page)
        page.set_viewport_size(NARROWEST)
        for tab in ("Sheet", "Feed"):
            button(page.locator(".tabs"), tab).click()
            check(devices, page)
        titles = page.locator("#tools [data-opens]").all_text_contents()
        assert "Turn order" in titles
        for title in titles:
            open_module(page, title)
            expect(page.locator("[data-module]:visible > header h2")).to_have_text(title)
            check(devices, page, within=".dock")


def test_turns_and_signals_are_announced_and_ticking_times_are_not(scene, storyteller, player):
    announced = player.locator(ANNOUNCED)
    storyteller.keyboard.press("Escape")
    button(storyteller, "Up: Mara").click()
    button(storyteller, "Next turn").click()
    expect(announced.filter(has_text="Round 1. Up: Sheriff.")).to_have_count(1)
    button(storyteller, "X-card").click()
    expect(announced.filter(has_text="X-card").first).to_be_visible()

    for page in (storyteller, player):
        expect(page.locator(".table-header")).to_contain_text(re.compile(r"Timer\s*\d:\d\d"))
        expect(page.locator(TICKING).first).to_be_attached()
        expect(page.locator(ANNOUNCED).locator(TICKING)).to_have_count(0)
