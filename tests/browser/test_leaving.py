"""Where people land when they lose their seat at a table."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import button, open_menu, open_module, wait_until_live

pytestmark = pytest.mark.thorough


def test_deleting_a_chronicle_leads_to_the_list_of_chronicles(server, storyteller, player):
    storyteller.goto(f"{storyteller.url}delete/")
    wait_until_live(storyteller)

    def answer_after_the_sockets_close(route):
        response = route.fetch(max_redirects=0)
        expect(player.get_by_role("heading", name="There is nothing here for you")).to_be_visible()
        route.fulfill(response=response)

    storyteller.route("**/delete/", answer_after_the_sockets_close, times=1)
    storyteller.get_by_role("textbox").fill("Ashes over the Harbour")
    button(storyteller, "Delete for good").click()

    expect(storyteller).to_have_url(f"{server.url}/")
    expect(storyteller.get_by_text("Ashes over the Harbour is deleted.")).to_be_visible()


def test_leaving_a_chronicle_leads_to_the_list_of_chronicles(server, player):
    open_module(player, "People")
    open_menu(player, "Player 1")
    button(player, "Leave the chronicle").tap()
    button(player, "Leave").tap()

    expect(player).to_have_url(f"{server.url}/")
