"""A crowded table on the smallest phones, and on phones that lie on their side."""

import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.devices import button, open_module

pytestmark = pytest.mark.thorough

NO_NOTCH = {"left": 0, "right": 0, "bottom": 0}
NOTCH = {"left": 59, "right": 59, "bottom": 21}
PHONES = [
    (320, 568, NO_NOTCH),
    (360, 640, NO_NOTCH),
    (667, 375, NO_NOTCH),
    (852, 393, NOTCH),
    (956, 440, NOTCH),
]
# Where a tap at a part's middle, or near one of its edges, would land instead of on it.
COVERING = """(parts) => parts.flatMap((part) => {
  const { left, top, width, height } = part.getBoundingClientRect();
  return [[0.5, 0.5], [0.1, 0.5], [0.9, 0.5], [0.5, 0.1], [0.5, 0.9]]
    .map(([x, y]) => document.elementFromPoint(left + x * width, top + y * height))
    .filter((hit) => !part.contains(hit))
    .map((hit) => `${part.className} under ${hit?.cloneNode().outerHTML}`);
})"""
UNDER_THE_NOTCH = """({ left, right }) => [...document.querySelectorAll("a, button, summary, p")]
  .filter((part) => part.checkVisibility() && !part.closest(".unseen"))
  .filter((part) => {
    const box = part.getBoundingClientRect();
    return box.width && (box.left < left || box.right > innerWidth - right);
  })
  .map((part) => part.textContent.trim())"""


def hold(page, width, height, insets):
    page.set_viewport_size({"width": width, "height": height})
    page.context.new_cdp_session(page).send(
        "Emulation.setSafeAreaInsetsOverride", {"insets": insets}
    )
    page.evaluate("() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")


def covered(page, *selectors):
    assert all(page.locator(selector).count() for selector in selectors)
    return page.locator(", ".join(selectors)).evaluate_all(COVERING)


def test_timers_counters_and_banners_leave_the_board_the_pause_and_the_tabs_in_sight(
    devices, server
):
    links = scenes.set_up(server, (scenes.pressure,), (scenes.a_fecht, 4, 1, 0))
    storyteller = devices.sit(server, links["storyteller"], phone=True)
    player = devices.sit(server, links["players"][0], phone=True)
    always = [".tab", ".x-card", ".safety summary", ".timer", ".fecht-call", "#composer-text"]

    for press, more in [("Pause table", ".bar li:first-child"), ("X-card", ".signal")]:
        button(storyteller, press).tap()
        for page in (storyteller, player):
            expect(page.locator(".paused")).to_be_attached()
            # A new banner ignores taps for a moment.
            expect(page.locator(more)).to_have_css("pointer-events", "auto")
            for phone in PHONES:
                hold(page, *phone)
                assert covered(page, ".paused", more, *always) == [], phone
                assert page.locator(".stage").bounding_box()["height"] > 150, phone


def test_nothing_lies_under_the_notch_of_a_phone_on_its_side(devices, server, storyteller):
    table = storyteller.url.partition("#")[0]
    hold(storyteller, 852, 393, NOTCH)

    for url in (f"{server.url}/", f"{table}settings/", table):
        storyteller.goto(url)
        assert storyteller.evaluate(UNDER_THE_NOTCH, NOTCH) == [], url
    storyteller.locator(".safety summary").click()
    expect(storyteller.locator(".safety-menu")).to_be_visible()
    assert storyteller.evaluate(UNDER_THE_NOTCH, NOTCH) == []
    x_card = button(storyteller, "X-card").bounding_box()
    assert x_card["y"] + x_card["height"] <= 393 - NOTCH["bottom"]


def test_a_phone_on_its_side_keeps_its_header_while_a_button_has_the_focus(player):
    hold(player, 852, 393, NOTCH)

    open_module(player, "Lines and veils")
    button(player, "Mark my lines and veils").focus()

    expect(player.locator(".table-header")).to_be_visible()
