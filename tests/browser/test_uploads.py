"""The server's page for a request that is too large has no X-card, so no form leads to it."""

import pytest
from playwright.sync_api import expect

from tabletwin.hosting.body_limits import FILES
from tests.browser.devices import button, open_module, panel

pytestmark = pytest.mark.thorough


def test_a_file_that_is_too_large_is_refused_beside_the_x_card(storyteller, tmp_path):
    huge = tmp_path / "huge.png"
    huge.write_bytes(bytes(FILES + 1))

    open_module(storyteller, "Notebook")
    panel(storyteller, "pages").get_by_text("A summons").click()
    panel(storyteller, "pages").locator("[type=file]").set_input_files(huge)
    expect(storyteller.get_by_text("more than the 50 MB").first).to_be_visible()
    expect(button(storyteller, "X-card")).to_be_visible()

    storyteller.get_by_role("link", name="Import").click()
    storyteller.wait_for_load_state()
    storyteller.get_by_label("Files").set_input_files(huge)
    expect(storyteller.get_by_text("Those files are over")).to_be_visible()
    expect(button(storyteller, "X-card")).to_be_visible()
