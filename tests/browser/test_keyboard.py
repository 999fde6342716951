"""A scene is run with no pointer, and the focus can be seen after every key."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import button, panel

pytestmark = pytest.mark.thorough

MOST_TABS = 150
FOCUS_SHOWS = """() => {
  const focused = document.activeElement;
  const { top, bottom } = focused.getBoundingClientRect();
  const outlined = [focused, focused.parentNode].some(
    (each) => getComputedStyle(each).outlineStyle !== "none");
  return focused !== document.body && outlined && bottom > 0 && top < innerHeight
    && focused.checkVisibility() && !focused.disabled;
}"""
IS_AHEAD = """(control) => control === document.activeElement ? null
  : Boolean(document.activeElement.compareDocumentPosition(control) & 4)"""


class Keys:
    def __init__(self, page):
        self.page = page

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            expect(self.page.locator("[aria-busy=true], .htmx-request")).to_have_count(0)
            self.assert_focus_shows()

    def assert_focus_shows(self):
        """It is put back just after the update that took it."""
        for _ in range(50):
            if self.page.evaluate(FOCUS_SHOWS):
                return
            self.page.wait_for_timeout(100)
        pytest.fail(self.page.evaluate("document.activeElement.cloneNode().outerHTML"))

    def reach(self, control):
        expect(control).to_be_attached()
        handle = control.element_handle()
        for _ in range(MOST_TABS):
            if (is_ahead := handle.evaluate(IS_AHEAD)) is None:
                return
            self.page.keyboard.press("Tab" if is_ahead else "Shift+Tab")
            self.assert_focus_shows()
        pytest.fail(f"Tab does not reach {control}.")

    def use(self, name, within=None):
        self.reach(button(within or self.page, name))
        self.press("Enter")

    def open(self, title):
        self.reach(self.page.locator("summary", has_text="Modules"))
        self.press("Enter", "ArrowDown")
        self.use(title, self.page.locator(".modules:visible"))

    def type(self, text):
        self.page.keyboard.type(text)


def test_a_storyteller_runs_a_scene_by_keyboard_alone(storyteller, player):
    page, keys, dialog = storyteller, Keys(storyteller), storyteller.get_by_role("dialog")
    keys.reach(page.get_by_role("link", name="Skip to the open module"))
    keys.press("Enter")
    keys.use("Add from session")
    keys.use("Add", dialog)
    keys.use("Fill the order")
    keys.use("Start")
    expect(button(page, "Next turn")).to_be_focused()
    keys.press("Enter")
    expect(button(player, "Up: Sheriff")).to_be_visible()

    keys.open("Timer")
    keys.use("Start", panel(page, "timer"))
    keys.reach(page.locator("summary.timer"))
    keys.press("Enter", "ArrowUp")
    expect(button(page, "Cancel timer")).to_be_focused()
    keys.press("Enter")
    expect(page.locator(".chip.timer")).to_have_count(0)
    keys.use("+1", panel(page, "pinned-counters"))

    button(player, "X-card").tap()
    keys.use("Mark as seen")
    keys.use("Resume table")
    expect(button(page, "Pause table")).to_be_focused()

    keys.open("Fecht")
    keys.use("Start a fecht")
    keys.use("Start", dialog)
    keys.use("Begin")
    expect(page.get_by_placeholder("What do you do?").first).to_be_focused()
    keys.type("Draw")
    keys.press("Tab")
    keys.type("2d1")
    keys.press("Enter")
    keys.use("End the turn for all")
    expect(button(page, "Resolve slot 1")).to_be_focused()
    keys.press("Enter")
    expect(button(page, "Next round")).to_be_focused()
    expect(player.locator(".fecht-outcome")).to_have_text("2")

    keys.reach(page.get_by_label("Message", exact=True))
    keys.type("!fechtend")
    keys.press("Enter")
    expect(player.locator(".fechtboard")).to_have_count(0)
    keys.press("ArrowUp")
    expect(page.get_by_label("Message", exact=True)).to_have_value("!fechtend")
