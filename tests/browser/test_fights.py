import pytest
from playwright.sync_api import expect

from tests.browser.devices import button, open_module, panel, say

pytestmark = pytest.mark.thorough


def test_a_fight_is_read_at_the_table_with_the_x_card_in_reach(devices, storyteller, player):
    button(storyteller, "Add from session").click()
    button(storyteller.get_by_role("dialog"), "Add").click()
    storyteller.get_by_label("Rule", exact=True).select_option("Social conflict")
    button(storyteller, "How this fight goes").click()
    expect(storyteller.locator(".flowchart")).to_contain_text("Wits + Etiquette")
    storyteller.keyboard.press("Escape")

    say(storyteller, "!fechtstart")
    button(panel(player, "fecht-track"), "How this fight goes").tap()
    expect(player.locator(".flowchart")).to_be_visible()
    expect(player.locator(".rulebook")).to_be_hidden()
    player.get_by_label("Rules", exact=True).check()
    expect(player.get_by_role("heading", name="How the game goes")).to_be_visible()
    devices.assert_accessible(player)
    button(player, "X-card").tap(trial=True)


def test_the_phase_editor_keeps_unsaved_changes_when_it_is_left(storyteller):
    open_module(storyteller, "Fecht")
    storyteller.get_by_role("link", name="Phase lists").click()
    storyteller.get_by_role("link", name="New list").click()
    storyteller.get_by_label("Name of the phase").fill("Footing")
    button(storyteller, "JSON").click()
    storyteller.wait_for_load_state()
    storyteller.get_by_label("Phases as JSON").click()

    storyteller.get_by_role("link", name="Phase lists").click()

    storyteller.get_by_role("link", name="New list").click()

    expect(storyteller.get_by_text("Your unsaved changes are back.")).to_be_visible()
    expect(storyteller.get_by_label("Phases as JSON")).to_contain_text("Footing")
