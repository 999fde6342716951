"""Every page, module, menu and dialog passes axe in both themes and fits the narrowest phone.

They are found by following what the example chronicle offers, so a new one needs nothing here.
"""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.devices import button, open_module, say, start_timer, wait_until_live

NARROWEST = {"width": 320, "height": 568}
UNDER_A_KEYBOARD = {"width": 320, "height": 400}
UNLINKED = ["reset/a/b/", "join/a/", "seats/a/", "nowhere/"]
TICKING = ".reading"
ANNOUNCED = "[aria-live]:not([aria-live=off]), [role=alert], [role=status], [role=log]"

# Whatever reaches past the screen's edge, or scrolls sideways within it.
TOO_WIDE = """() => [...document.querySelectorAll("html, body, body *")]
  .filter((part) => part.scrollWidth > part.clientWidth + 1 && part.clientWidth)
  .filter((part) => part.matches("html, body") || /auto|scroll/.test(
    getComputedStyle(part).overflowX))
  .filter((part) => !part.closest("textarea, .ace_editor"))
  .map((part) => part.cloneNode().outerHTML)"""
# Labels whose words reach down into the words of their help.
OVERPRINTED = """() => [...document.querySelectorAll("label + .help")].filter((help) => {
  const [label, under] = [help.previousElementSibling, help].map((part) => {
    const words = new Range();
    words.selectNodeContents(part.lastChild ?? part);
    return words.getBoundingClientRect();
  });
  return under.height && label.bottom > under.top + 1;
}).map((help) => help.textContent)"""
MOVING = "() => document.getAnimations().map(({ effect }) => effect.target.cloneNode().outerHTML)"
# An iPhone zooms in on a field whose text is smaller than 16 px.
ZOOMS = """() => [...document.querySelectorAll("input, select, textarea")]
  .filter((field) => !field.matches("[type=hidden], [type=checkbox], [type=radio], [type=file]"))
  .filter((field) => innerWidth < 400 && parseFloat(getComputedStyle(field).fontSize) < 16)
  .map((field) => field.cloneNode().outerHTML)"""
# One under another in the dock: a run of axe for each would take ten times as long.
OPEN_EVERYTHING = """() => {
  document.body.dataset.view = "dock";
  document.body.dataset.dock = "all";
  for (const module of document.querySelectorAll("[data-module]")) module.hidden = false;
  for (const menu of document.querySelectorAll(".menu-items")) {
    Object.assign(menu.style, { position: "static", width: "auto", minWidth: 0 });
    document.querySelector(".dock").append(menu);
  }
}"""
DIALOGS = "(openers) => openers.map((opener) => opener.getAttribute('hx-get'))"
LINKS = "(links) => links.filter((a) => a.host === location.host).map((a) => a.href)"


def check(devices, page, within=None):
    page.emulate_media(color_scheme="dark", reduced_motion="reduce")
    devices.assert_accessible(page, within)
    page.emulate_media(color_scheme="light")
    devices.assert_accessible(page, within, rules=["color-contrast", "link-in-text-block"])
    assert page.evaluate(TOO_WIDE) == page.evaluate(MOVING) == [], page.url
    assert page.evaluate(OVERPRINTED) == []
    assert page.evaluate(ZOOMS) == [], page.url


def kind_of(url):
    """The same for all pages that differ only in which chronicle, row or game they are about."""
    path = re.sub(r"^/games/(?!new/|reading-)[^/]+", "/games/*", urlsplit(url).path)
    return re.sub(r"[0-9a-f-]{36}|[0-9]+", "*", path)


@pytest.fixture
def scene(storyteller):
    button(storyteller, "Add from session").click()
    button(storyteller.get_by_role("dialog"), "Add").click()
    button(storyteller, "Fill the order").click()
    button(storyteller, "Start").click()
    start_timer(storyteller, 5, label="Speech")
    expect(storyteller.locator(".table-header")).to_contain_text("Speech")


@pytest.fixture
def fecht(storyteller):
    for line in ["!fechtstart", "!join:Rat B", "!t", "!r Bite: 1d6", "!endturn", "!join @Mara A"]:
        say(storyteller, line)
    say(storyteller, "!turn @everyone")
    expect(button(storyteller, "Reply to 1")).to_be_visible()


@pytest.mark.thorough
def test_every_page_that_a_link_leads_to(devices, server, storyteller):
    seen = {"/admin/"}

    for page, starts in [(devices.new(), ["", *UNLINKED]), (storyteller, [storyteller.url])]:
        page.set_viewport_size(NARROWEST)
        urls = [url if "//" in url else f"{server.url}/{url}" for url in starts]
        while urls:
            if (kind := kind_of(url := urls.pop(0))) in seen:
                continue
            seen.add(kind)
            if "text/html" in page.request.get(url).headers["content-type"]:
                page.goto(url)
                check(devices, page)
                urls += page.locator("a[href]").evaluate_all(LINKS)
        seen.remove("/")  # It is another page for somebody who has signed in.

    assert {"/sign-up/", "/account/delete/", "/tables/*/phases/new/", "/games/*/rules/"} <= seen


@pytest.mark.thorough
def test_the_table_with_each_module_and_menu_open(devices, scene, fecht, storyteller, player):
    button(player, "X-card").click()
    for page in (storyteller, player):
        page.set_viewport_size({"width": 1440, "height": 900})
        check(devices, page)
        page.set_viewport_size(NARROWEST)
        for tab in ("Tools", "Sheet", "Feed"):
            page.locator(".tab", has_text=tab).click()
            check(devices, page)
        page.evaluate(OPEN_EVERYTHING)
        expect(page.locator("#module-turn-order")).to_be_visible()
        check(devices, page, within=".dock")


@pytest.mark.thorough
def test_every_dialog_of_the_table_even_under_a_keyboard(
    devices, scene, fecht, storyteller, player
):
    seen = set()

    for page in (storyteller, player):
        page.set_viewport_size(UNDER_A_KEYBOARD)
        urls = page.locator("[hx-get][hx-target='#dialog']").evaluate_all(DIALOGS)
        page.locator("main").evaluate("(main) => main.replaceChildren()")  # axe walks all of it.
        for url in urls:
            if (kind := kind_of(url)) in seen:
                continue
            seen.add(kind)
            page.evaluate("(url) => htmx.ajax('GET', url, '#dialog')", url)
            check(devices, page, within="dialog")
            for control in page.locator(".x-card, dialog footer [type=submit]").all():
                expect(control, kind).to_be_in_viewport(ratio=0.99)
            page.keyboard.press("Escape")

    assert len(seen) > 30


def test_the_shared_screen_fits_a_tv_until_it_is_revoked(devices, scene, fecht, storyteller):
    open_module(storyteller, "Shared screen")
    button(storyteller, "Make a link").click()
    tv = devices.new(viewport={"width": 1920, "height": 1080})
    tv.goto(storyteller.get_by_role("dialog").get_by_role("textbox").input_value())
    wait_until_live(tv)

    for part in (".strip", ".timer", ".bar", ".fecht-slots", ".fecht-sides"):
        expect(tv.locator(part)).to_be_in_viewport(ratio=0.99)
    expect(tv.locator("button:visible")).to_have_count(0)
    check(devices, tv)
    button(storyteller, "Revoke the link").click()
    expect(tv.locator("h1")).to_have_text("This shared screen is closed")
    check(devices, tv)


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
