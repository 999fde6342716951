import re
import signal

import pytest
from playwright.sync_api import expect

from tests.browser.devices import button, open_module, panel, wait_until_live

pytestmark = pytest.mark.thorough


def board(page):
    return panel(page, "fechtboard")


def pick(page, stance):
    board(page).get_by_role("button", name=re.compile(f"{stance}$")).click()


def test_three_people_play_a_secret_stance_a_reply_and_the_resolution_across_a_restart(
    devices, server, seats, storyteller, player
):
    other = devices.sit(server, seats["players"][1], color_scheme="light")
    open_module(storyteller, "Fecht")
    button(storyteller, "Start a fecht").click()
    storyteller.get_by_label("A secret stance").check()
    storyteller.get_by_label("Bring in the cast").uncheck()
    button(storyteller.get_by_role("dialog"), "Start").click()
    button(board(storyteller), "Add fighters").click()
    storyteller.get_by_label("Side", exact=True).select_option("Side B")
    storyteller.get_by_label("Or just names").fill("Ghoul")
    button(storyteller.get_by_role("dialog"), "Add").click()
    for page, name in [(player, "Mara"), (other, "Dominik")]:
        button(page, "Join the fecht").click()
        expect(page.get_by_role("dialog").get_by_label(name)).to_be_checked()
        button(page.get_by_role("dialog"), "Add").click()
        expect(board(storyteller)).to_contain_text(name)
    button(storyteller, "Begin").click()

    pick(player, "Press")
    expect(board(storyteller).locator(".fecht-turn")).to_contain_text("picked in secret")
    expect(board(storyteller).locator(".fecht-turn")).not_to_contain_text("Press")
    server.stop(signal.SIGKILL)
    server.start()
    for page in (storyteller, player, other):
        page.reload()
        wait_until_live(page)
    expect(board(player)).to_contain_text("Press (only you see this)")
    pick(other, "Guard")
    pick(storyteller, "Watch")
    button(storyteller, "Resolve all").click()
    button(storyteller, "Next phase").click()
    expect(board(other).locator(".fecht-ladder li")).to_have_text(
        [
            re.compile(rf"{place}\s+{name}")
            for place, name in enumerate(["Mara", "Ghoul", "Dominik"], 1)
        ]
    )

    button(player, "Sheet").tap()
    button(player, "Show the board").tap()
    player.get_by_label("Mara’s manoeuvre").fill("Lunge at the ghoul")
    player.get_by_label("Mara’s roll").fill("2d1+3")
    button(player, "End turn").tap()
    expect(player.locator("#announcer")).to_contain_text("Targets, turn 2. Up: Ghoul.")
    button(storyteller, "Reply to 1").click()
    storyteller.get_by_role("dialog").get_by_label("Manoeuvre").fill("Duck")
    button(storyteller.get_by_role("dialog"), "Declare").click()
    expect(board(player)).to_contain_text(re.compile(r"Reply to 1:\s+Duck"))
    button(storyteller, "End turn").click()
    expect(button(other, "End turn")).to_be_visible()
    devices.assert_accessible(other)
    button(other, "End turn").click()

    expect(board(storyteller)).to_contain_text("Next to resolve")
    button(storyteller, "Resolve slot 1").click()
    button(storyteller, "Resolve slot 1.1").click()
    expect(board(player).locator(".fecht-outcome")).to_have_text("5")
    expect(panel(other, "feed")).to_contain_text("1. Lunge at the ghoul")
    expect(panel(other, "feed")).to_contain_text("1.1. Ghoul: Duck")
    expect(button(storyteller, "Next round")).to_be_visible()
