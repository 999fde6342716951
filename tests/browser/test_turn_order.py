import re

import pytest
from playwright.sync_api import expect

from tests.browser.devices import button, open_menu, panel, wait_until_live

SEAT_A_MIXED_TABLE = """
from chronicles.sheets import actions, books
from chronicles.sheets.rules import Sheet
table = Table.objects.get(pk=table_id)
Chronicle.objects.filter(pk=table.pk).update(kind="custom")
Character.objects.filter(table=table, is_npc=False).delete()
Character.objects.filter(table=table, name="Night porter").delete()
players = Member.objects.filter(chronicle=table.pk, name__startswith="Player").order_by("name")
for player, name, book, wits in zip(players, ["Mara", "Dominik", "Ilse"],
        [books.V20, books.V20, books.DARK_AGES], [10, 8, 6]):
    sheet = Sheet(name=name, book=book, traits={"Wits": wits})
    actions.create_character(table, sheet, player=player)
actions.create_character(table, Sheet(name="Six", book=books.V6, traits={"Wits": 4}))
"""


def names(page):
    return page.locator("#order .name")


def add_cast(storyteller):
    button(storyteller, "Add from session").click()
    button(storyteller.get_by_role("dialog"), "Add").click()


def test_a_mixed_table_plays_two_rounds_with_roll_requests(devices, server, seats):
    storyteller = devices.sit(server, seats["storyteller"])
    table_id = re.search(r"/tables/([^/]+)/", storyteller.url)[1]
    server.run("shell", "-c", f"table_id = {table_id!r}{SEAT_A_MIXED_TABLE}")
    storyteller.reload()
    wait_until_live(storyteller)
    players = [devices.sit(server, s, phone=n == 0) for n, s in enumerate(seats["players"])]
    add_cast(storyteller)
    storyteller.get_by_label("Ask them to roll").check()
    expect(storyteller.get_by_label("Hide NPC rolls from players")).to_be_checked()
    expect(button(storyteller, "Fill the order")).to_be_in_viewport()
    button(storyteller, "Fill the order").click()
    expect(names(storyteller)).to_have_text(["Sheriff", "Six", "Mara", "Dominik", "Ilse"])

    rolls = [button(panel(player, "roll-requests"), "Roll") for player in players]
    for roll in rolls:
        expect(roll).to_be_visible()
    instant = storyteller.evaluate("Date.now() + 500")
    for roll in rolls:
        roll.evaluate("(roll, at) => void setTimeout(() => roll.click(), at - Date.now())", instant)
    expect(storyteller.locator("#order small", has_text="+ die")).to_have_count(3)
    order = names(storyteller).all_text_contents()
    numbers = [int(n.input_value()) for n in storyteller.locator("#order input.figure").all()]
    assert (order[3:], numbers) == (["Sheriff", "Six"], sorted(numbers, reverse=True))
    for player in players:
        expect(names(player)).to_have_text(order)

    phone, computer, _ = players
    button(storyteller, "Start").click()
    for turn, name in enumerate(order * 2):
        expect(storyteller.locator("#order [aria-current] .name")).to_have_text(name)
        expect(button(phone, f"Up: {name}")).to_be_visible()
        expect(phone).to_have_title(re.compile("^Your turn" if name == "Mara" else "^Ashes"))
        expect(computer.locator(".strip")).to_contain_text(f"Round {turn // 5 + 1} Now {name}")
        for page in (storyteller, phone):
            expect(page.locator("#announcer")).to_contain_text(f"{turn // 5 + 1}. Up: {name}.")
        storyteller.keyboard.press("n")
    expect(storyteller.locator(".round")).to_have_text("Round 3")
    button(storyteller, "Previous turn").click()
    button(computer, "Open the whole order").click()
    expect(computer.locator("#order [aria-current]")).to_contain_text("SixNow")
    devices.assert_accessible(storyteller)

    button(computer, "Hide").click()
    button(storyteller, "Next turn").click()
    expect(computer.locator(".round")).to_have_text("Round 3")
    expect(computer.locator(".strip")).to_be_hidden()
    button(storyteller, "End").click()
    button(storyteller, "Start").click()
    expect(computer.locator(".strip")).to_be_visible()


def middle(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_entries_move_by_mouse_finger_menu_and_number(storyteller):
    add_cast(storyteller)
    grips = storyteller.locator("#order .grip")
    expect(grips).to_have_count(5)

    grips.nth(2).drag_to(grips.first, target_position={"x": 9, "y": 2})
    expect(names(storyteller).first).to_have_text("Ilse")

    touch = storyteller.context.new_cdp_session(storyteller)
    start, end = middle(grips.first), middle(grips.nth(3))
    for kind, points in [("Start", [start]), ("Move", [end | {"y": end["y"] - 9}]), ("End", [])]:
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(names(storyteller)).to_have_text(["Mara", "Dominik", "Ilse", "Sheriff", "Night porter"])

    open_menu(storyteller.locator("#order"), "Dominik")
    button(storyteller, "Move up").click()
    expect(names(storyteller).first).to_have_text("Dominik")

    storyteller.get_by_label("Number for Sheriff").fill("3o")
    storyteller.keyboard.press("Enter")
    expect(storyteller.locator("#note")).to_contain_text("whole number")
    expect(storyteller.get_by_label("Number for Sheriff")).to_have_value("3o")
    storyteller.get_by_label("Number for Sheriff").fill("30")
    storyteller.keyboard.press("Tab")
    expect(names(storyteller).first).to_have_text("Sheriff")
    button(storyteller, "Fill the order").click()
    expect(storyteller.get_by_label("Number for Sheriff")).to_have_value("6")


def test_the_order_is_live_in_its_own_window_which_is_remembered(storyteller):
    add_cast(storyteller)
    with storyteller.expect_popup() as popup:
        storyteller.get_by_label("Own window").click()
    window = popup.value
    wait_until_live(window)
    button(window, "Start").click()
    expect(button(window, "X-card")).to_be_in_viewport()
    expect(window.locator(".feed")).to_be_hidden()
    expect(button(storyteller, "Up: Mara")).to_be_visible()
    button(window, "Sheriff").click()
    expect(storyteller.get_by_role("heading", name="Sheriff")).to_be_visible()

    window.close()
    storyteller.reload()
    expect(storyteller.locator("#order")).to_be_hidden()
    with storyteller.expect_popup() as popup:
        button(storyteller, "Up: Mara").click()
    wait_until_live(popup.value)
    popup.value.get_by_label("Right dock").evaluate("(choice) => choice.click()")

    expect(storyteller.locator("#order")).to_be_visible()


@pytest.mark.thorough
def test_whoever_is_up_is_not_crimson_between_sessions(storyteller):
    button(storyteller, "Add from session").click()
    button(storyteller.get_by_role("dialog"), "Add").click()
    button(storyteller, "Start").click()
    up = panel(storyteller, "initiative").locator(".now")
    crimson = up.evaluate("button => getComputedStyle(button).getPropertyValue('--now')")

    panel(storyteller, "session").locator("summary").click()
    button(storyteller, "End session").click()
    button(storyteller.get_by_role("dialog"), "End session").click()

    expect(up).not_to_have_css("--now", crimson)
    button(storyteller, "Start session").click()
    expect(up).to_have_css("--now", crimson)
