"""Two sessions, a week apart, with the server's real dice."""

import json
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.devices import button, open_menu, open_module, panel, wait_until_live
from tests.browser.test_contests import presses

pytestmark = pytest.mark.thorough


def let_a_week_pass(server, page):
    table = page.url.split("/")[4].replace("-", "")
    columns = {
        "session": ["started_at", "ended_at"],
        **{name: ["created_at"] for name in ("line", "change", "character", "offer")},
    }
    with closing(sqlite3.connect(server.data_folder / "tabletwin.sqlite3")) as database, database:
        for name, instants in columns.items():
            earlier = ", ".join(
                f"{c} = strftime('%Y-%m-%d %H:%M:%f', {c}, '-7 days')" for c in instants
            )
            database.execute(f"UPDATE chronicles_{name} SET {earlier} WHERE table_id = ?", [table])


def rouse_until(page, words):
    """A Rouse fails every other time, so forty leave no real chance of too few."""
    offers, rouse = panel(page, "phone-offers"), button(panel(page, "sheet"), "Rouse")
    for _ in range(40):
        before = page.locator(".line.brief").count()
        rouse.tap()
        expect(page.locator(".line.brief")).to_have_count(before + 1)
        page.wait_for_timeout(450)  # Any sooner, the next would be a double tap.
        if words in offers.inner_text():
            return
    pytest.fail(f"Nobody was offered “{words}”.")


def test_two_sessions_from_a_staged_scene_through_blood_and_experience_to_last_time(
    devices, server, storyteller, player
):
    sheet, offers, dialog = (
        panel(player, "sheet"),
        panel(player, "phone-offers"),
        player.get_by_role("dialog"),
    )
    decisions, asked = panel(storyteller, "offers"), storyteller.get_by_role("dialog")
    open_module(storyteller, "Notebook")
    panel(storyteller, "pages").get_by_text("The customs house").click()
    button(storyteller, "Stage it").click()
    expect(panel(player, "showing")).to_contain_text("come unarmed")
    button(player, "Hide").tap()
    button(player, "Sheet").tap()

    sheet.get_by_title("Damage or heal").tap()
    button(dialog, "Damage Health").tap()
    expect(sheet.get_by_label("Health: 5 boxes, 1 superficial")).to_be_visible()
    sheet.get_by_title("Damage or heal").tap()
    button(dialog, "Damage Willpower").tap()
    expect(dialog).to_be_hidden()
    assert presses(button(sheet, "Mend")) == 1
    expect(sheet.get_by_label("Health: 5 boxes", exact=True)).to_be_visible()

    assert (
        presses(button(sheet, "Hunt"), button(dialog, "Hunt"), button(offers, "Kill Hunger 0")) == 3
    )
    expect(sheet.locator(".rated.blood")).to_have_attribute("aria-label", "0")
    button(decisions.get_by_role("group", name="a stain"), "Apply").click()

    rouse_until(player, "the Beast stirs")
    devices.assert_accessible(player, "#panel-phone-offers")
    button(decisions.get_by_role("group", name="the Beast stirs"), "Change").click()
    asked.get_by_label("Difficulty").fill("30")
    button(asked, "Resist").click()
    button(offers.get_by_role("group", name="The Beast takes Mara"), "Apply").tap()
    expect(panel(storyteller, "cast")).to_contain_text(
        "Frenzy no wound penalty", use_inner_text=True
    )

    panel(storyteller, "session").locator("summary").click()
    button(storyteller, "End session").click()
    expect(asked.get_by_label("Roll for Mara")).to_be_checked()
    asked.get_by_label("Each earns").fill("3")
    asked.get_by_label("Each earns").press("Enter")
    expect(panel(player, "safety-prompts")).to_contain_text("Stars and wishes")
    expect(storyteller.locator(".line.roll").last).to_contain_text("Remorse")

    button(sheet, "Experience 3").tap()
    dialog.get_by_label("Trait, and its price").select_option(label="Brawl 0 → 1 · 3 experience")
    button(dialog, "Ask the storyteller").tap()
    expect(decisions).to_contain_text("Mara asks for Brawl 1")
    let_a_week_pass(server, storyteller)
    for page in (storyteller, player):
        page.reload()
        wait_until_live(page)
    button(decisions, "Approve").click()
    expect(decisions).to_be_empty()
    button(storyteller, "Start session").click()

    for recalled in [
        "Shown: A summons",
        "Mara took 1 superficial",
        "earned 3 experience",
        "bought Brawl 1",
    ]:
        expect(panel(player, "showing")).to_contain_text(recalled)
    button(offers.get_by_role("group", name="heals 1 superficial Willpower"), "Apply").tap()
    expect(offers).to_be_empty()
    open_menu(panel(storyteller, "cast"), "Mara")
    button(storyteller, "History").click()
    expect(asked.locator(".sheet-changes > li").nth(1)).to_contain_text("Brawl: 0 → 1")
    expect(asked.locator("time").first).not_to_be_empty()
    asked.get_by_role("button", name="Undo Brawl").click()
    expect(sheet.locator("[data-key=experience]")).to_contain_text("3")


def test_the_example_opens_on_last_time_a_meal_and_a_request(devices, server):
    seats = json.loads(server.run("demo", "--json"))
    storyteller = devices.sit(server, seats["storyteller"])
    portraits = panel(storyteller, "cast").locator("img.portrait")

    expect(portraits).to_have_count(5)
    expect(portraits.first).to_have_js_property("naturalWidth", 384)
    expect(storyteller.get_by_role("heading", name="Last time")).to_be_in_viewport()
    for name in ("Approve", "Sip Hunger 3"):
        expect(button(panel(storyteller, "offers"), name)).to_be_in_viewport()
    devices.assert_accessible(storyteller)
