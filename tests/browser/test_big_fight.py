"""A storyteller's laptop, with seven characters and thirty NPCs."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.devices import button, panel

LAPTOP = {"width": 1440, "height": 800}


@pytest.mark.thorough
def test_the_order_the_target_and_the_card_stay_in_sight_beside_a_sheet(devices, server):
    links = scenes.set_up(server, (scenes.a_big_fight,))
    page = devices.sit(server, links["storyteller"], viewport=LAPTOP)
    order, seventh = page.locator("#order"), page.locator(".character", has_text="Neonate 7")
    card = panel(page, "contests").locator(".contest")
    expect(seventh).to_be_in_viewport(ratio=0.99)

    button(order, "Sheriff").click()
    button(page, "Sabre against…").click()
    button(page.get_by_role("dialog"), "Hound 4").click()

    targets = page.locator(".targeted")
    expect(targets).to_contain_text(["Hound 4", "Hound 4"])
    in_sight = [card, page.locator(".sheet-head"), *targets.all(), *order.locator(".row").all()]
    for part in in_sight:
        expect(part).to_be_in_viewport(ratio=0.9)
    devices.assert_accessible(page, "main")
    button(page, "Next turn").click()
    expect(order.locator("[aria-current]")).to_contain_text("Dominik")
    expect(targets).to_have_count(2)

    button(page.locator("[data-module=sheet]"), "Close").click()
    expect(page.locator("#dock #order")).to_be_visible()
    button(page.locator("[data-module=turn-order]"), "Close").click()
    expect(order).to_be_hidden()


@pytest.mark.thorough
def test_a_counters_step_restyles_no_row_of_the_cast_or_the_order(chromium, devices, server):
    links = scenes.set_up(server, (scenes.a_big_fight,))
    page = devices.sit(server, links["storyteller"], viewport=LAPTOP)
    counters = panel(page, "pinned-counters")
    button(counters, "+1").click()
    expect(counters).to_contain_text("3/5")

    chromium.start_tracing(page=page, categories=["devtools.timeline"])
    button(counters, "+1").click()
    expect(counters).to_contain_text("4/5")
    page.evaluate("new Promise(requestAnimationFrame)")
    events = json.loads(chromium.stop_tracing())["traceEvents"]

    restyled = [e["args"].get("elementCount", 0) for e in events if e["name"] == "UpdateLayoutTree"]
    assert 0 < max(restyled) < 50


def test_modules_fits_a_laptop_in_its_groups(storyteller):
    storyteller.set_viewport_size({"width": 1280, "height": 640})

    storyteller.locator("summary", has_text="Modules").click()

    menu = storyteller.locator(".modules:visible")
    for group, entry in [("Time", "Timer"), ("People and story", "Counters"), ("Play", "Dice")]:
        expect(button(menu.get_by_role("group", name=group, exact=True), entry)).to_be_visible()
    expect(menu.get_by_role("link", name="Your chronicles")).to_be_in_viewport(ratio=0.99)
