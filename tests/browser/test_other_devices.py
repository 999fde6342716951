"""What an iPhone or an old browser does differently, acted out in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import button, open_module
from tests.services import eventually

# An iPhone leaves the page its size, and pans what is visible of it.
SHOW_ONLY = """([offsetTop, height, scale]) => {
  for (const [name, value] of Object.entries({ offsetTop, height, scale })) {
    Object.defineProperty(visualViewport, name, { value, configurable: true });
  }
  visualViewport.dispatchEvent(new Event("resize"));
}"""
NOTE_AUDIO_SESSION = """() => {
  window.types = [];
  navigator.audioSession = { set type(type) { types.push(type) } };
}"""


def top_and_bottom(locator):
    box = locator.bounding_box()
    return box["y"], box["y"] + box["height"]


def test_the_field_and_the_x_card_stay_above_an_iphones_keyboard(player):
    message = player.get_by_label("Message", exact=True)
    button(player, "Feed").tap()
    message.tap()

    player.evaluate(SHOW_ONLY, [120, 430, 1])
    for control in message, button(player, "X-card"):
        top, bottom = top_and_bottom(control)
        assert 120 <= top < bottom <= 120 + 430
    expect(player.locator(".table-header")).to_be_hidden()

    for keyboard_gone_or_pinched in [0, 844, 1], [200, 422, 2]:
        player.evaluate(SHOW_ONLY, keyboard_gone_or_pinched)
        assert top_and_bottom(player.locator("body")) == (0, 844)
        expect(player.locator(".table-header")).to_be_visible()


@pytest.mark.thorough
def test_a_signals_chime_overrides_the_silent_switch_and_then_lets_go(storyteller, player):
    storyteller.evaluate(NOTE_AUDIO_SESSION)
    open_module(storyteller, "Timer")

    button(player, "X-card").tap()

    expect(storyteller.locator(".signal")).to_be_visible()
    assert eventually(lambda: storyteller.evaluate("types.length > 1 && types")) == [
        "playback",
        "auto",
    ]


@pytest.mark.parametrize(
    "lacking",
    ["delete CSSStyleSheet.prototype.replaceSync", "CSS.supports = (name) => name !== 'zoom'"],
)
def test_an_old_browser_is_told_so_and_loads_no_table(devices, player, lacking):
    player.add_init_script(lacking)

    player.reload()

    expect(player.locator("h1")).to_have_text("This browser is too old for Tabletwin")
    expect(player.locator("[ws-connect], button")).to_have_count(0)
    devices.errors.clear()  # The table's scripts find no table.
