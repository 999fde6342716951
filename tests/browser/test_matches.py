import re

import pytest
from playwright.sync_api import expect

from tests.browser.devices import button, open_module, panel, wait_until_live

pytestmark = pytest.mark.thorough


def choose_game(storyteller, name):
    open_module(storyteller, "Games")
    button(storyteller, "Choose a game").click()
    storyteller.get_by_role("dialog").get_by_role("button", name=name).click()
    expect(button(storyteller, "Start the match")).to_be_visible()


def settled(page):
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def seat(storyteller, number, **who):
    storyteller.get_by_label(f"Who plays player {number}").select_option(**who)
    settled(storyteller)


def move(page, control):
    """Presses it, and waits for the position that follows."""
    turn = page.locator("[data-key='match.move'] [name=turn]")
    before = turn.get_attribute("value")
    control.click()
    expect(turn).not_to_have_attribute("value", before)


def test_five_dice_against_the_computer_on_a_phone(devices, server, seats):
    phone = devices.sit(server, seats["storyteller"], phone=True)
    choose_game(phone, "Five dice")
    seat(phone, 2, label="Computer, easy")
    button(phone, "Start the match").tap()
    match = panel(phone, "match")

    keep = match.get_by_role("checkbox")
    faces = [keep.nth(n).get_attribute("value") for n in (1, 3)]
    keep.nth(1).tap()
    keep.nth(3).tap()
    for _ in range(2):
        kept = match.get_by_role("checkbox", checked=True).all()
        assert sorted(die.get_attribute("value") for die in kept) == sorted(faces)
        move(phone, match.get_by_role("button", name="Roll again"))
    expect(match.get_by_text(f"dice to keep: {' '.join(sorted(faces))})")).to_have_count(2)
    expect(button(match, "Roll again twice per turn")).to_be_disabled()
    devices.assert_accessible(phone)
    move(phone, match.get_by_role("button", name="Chance"))

    expect(match.locator(".breadcrumb")).to_have_text("round 2, turn: player 1 · 1/2")
    expect(match.locator(".match-log")).to_contain_text("on Computer’s score sheet")
    assert phone.evaluate("document.querySelector('.stage').scrollWidth") <= 390


def test_holdem_between_two_people_and_a_computer_keeps_each_hand_secret(devices, server, seats):
    pages = [devices.new(), devices.new(phone=True)]
    frames = [[], []]
    for page, heard, link in zip(
        pages, frames, [seats["storyteller"], seats["players"][0]], strict=True
    ):
        page.on(
            "websocket", lambda s, heard=heard: s.on("framereceived", lambda f: heard.append(f))
        )
        devices.sit(server, link, page=page)
    host, guest = pages
    choose_game(host, "Hold'em")
    button(host.get_by_role("group", name="Players"), "3").click()
    seat(host, 3, label="Computer, easy")
    seat(host, 2, label="Computer, easy")
    button(guest.get_by_role("listitem", name="Player 2"), "Sit here").tap()
    expect(button(guest, "Stand up")).to_be_visible()
    host.get_by_role("combobox", name="Number of hands").select_option("1")
    settled(host)
    button(host, "Start the match").click()

    hands = []
    for page in pages:
        cards = page.locator(".near .playing-card[data-key]")
        expect(cards).to_have_count(2)
        hands.append([card.get_attribute("data-key") for card in cards.all()])
    stay_in = re.compile(r"^(Check|Call \d chips?)$")
    while not button(host, "Rematch").is_visible():
        for page in pages:
            if (control := page.get_by_role("button", name=stay_in, disabled=False)).count():
                move(page, control)
        host.wait_for_timeout(50)

    for heard, hand in zip(frames, hands, strict=True):
        before_the_showdown = "".join(frame for frame in heard if "Rematch" not in frame)
        shared = re.findall(r"([^<>]*) from the deck to the shared cards", before_the_showdown)
        sent = set(re.findall(r"(?:10|[2-9JQKA])[♠♥♦♣]", before_the_showdown))
        assert len(sent) == 7
        assert {card for card in sent if card not in " ".join(shared)} == set(hand)
    expect(guest.locator(".match-log")).to_contain_text(hands[0][0])


def test_the_co_op_game_alone_with_two_heroes(storyteller):
    page, match = storyteller, panel(storyteller, "match")
    choose_game(page, "Last light")
    seat(page, 2, index=0)
    second = page.get_by_role("listitem", name="Player 2")
    button(second, "The Keeper player 1 has it: swap").click()
    expect(button(second, "The Harpooner player 1 has it: swap")).to_be_visible()
    button(page, "Start the match").click()

    expect(match.locator(".near .playing-card.worded")).to_have_count(4)
    idle = match.get_by_role("button", name=re.compile("^(Rest|Accept failure|Pass)$"))
    while not button(match, "Rematch").is_visible():
        move(page, idle)

    expect(match.get_by_role("heading", name="The game is lost")).to_be_visible()
    match.get_by_role("link", name="Replay").click()
    page.get_by_role("link", name="Next").click()
    expect(page.locator("#replay").get_by_role("status")).to_contain_text("Move 1 of")
    page.get_by_role("link", name="Back to the table").click()
    wait_until_live(page)
    button(match, "Rematch").click()
    expect(match.locator(".breadcrumb")).to_contain_text("round 1")


def test_a_campaign_is_played_on_its_map_on_a_phone_and_kept_for_later(devices, server, seats):
    phone = devices.sit(server, seats["storyteller"], phone=True)
    match = panel(phone, "match")
    choose_game(phone, "Ashen Vale")
    button(phone.get_by_role("group", name="Players"), "1").tap()
    settled(phone)
    button(phone, "Start the match").tap()

    for name in ("Square", "Chapel", "Light the shrine"):
        move(phone, button(match, name))
    expect(match.get_by_role("group", name="Chapel")).to_have_text("♜ ☀ lit")
    move(phone, button(match, "End your turn"))
    expect(match.locator(".lately")).to_be_visible()
    phone.evaluate("document.querySelector('.stage').scrollTo(0, 0)")
    hand, bar = (match.locator(part).bounding_box() for part in (".near .cards", ".match-bar"))
    assert hand["y"] + 44 <= bar["y"]
    assert phone.evaluate("document.querySelector('.stage').scrollWidth") <= 390

    match.get_by_label("Menu for the match").tap()
    button(match, "Put away").tap()
    button(phone.get_by_role("dialog"), "Put away").tap()
    open_module(phone, "Games")
    button(phone, "Pick up").tap()
    expect(match.locator(".breadcrumb")).to_contain_text("scenario 1/3, round 2")


def play_from_the_library(devices, server, seats, game):
    phone = devices.sit(server, seats["storyteller"], phone=True)
    phone.goto(f"{server.url}/games/{game}/rules/")
    button(phone, "Play").tap()
    wait_until_live(phone)
    return phone


def test_a_table_made_by_play_has_only_a_games_tools_and_changes_game(devices, server, seats):
    phone = play_from_the_library(devices, server, seats, "pig")
    button(phone, "Start the match").tap()

    button(phone, "Change game").tap()
    expect(phone.get_by_text("Your match of Pig is kept")).to_be_visible()
    devices.assert_accessible(phone)
    phone.get_by_role("dialog").get_by_role("button", name="Five dice").tap()

    expect(phone.locator(".chronicle-name")).to_have_text("Five dice")
    expect(button(phone, "Sheet")).to_be_hidden()
    expect(button(phone, "Game")).to_have_attribute("aria-current", "page")
    button(phone, "Tools").tap()
    tools = phone.locator("#tools [data-opens]:visible").all_inner_texts()
    assert sorted(tools) == ["Before and after play", "Games", "Lines and veils", "People", "Timer"]
    button(phone, "Tools").tap()

    button(phone.get_by_role("group", name="Players"), "6").tap()
    settled(phone)
    button(phone, "Start the match").tap()
    expect(phone.locator(".score-sheet .owner")).to_have_count(6)
    for name in phone.locator(".score-sheet .owner").all():
        assert name.evaluate("name => name.getClientRects().length == 1 && name.offsetWidth < 30")
    assert phone.locator(".score-sheet button").first.bounding_box()["width"] >= 40

    phone.get_by_role("link", name="All games").tap()
    button(phone.get_by_role("navigation", name="Pig"), "Resume").tap()
    expect(phone.locator(".chronicle-name")).to_have_text("Pig")

    wait_until_live(phone)
    phone.get_by_label("Menu for the match").tap()
    button(phone, "Put away").tap()
    button(phone.get_by_role("dialog"), "Put away").tap()
    expect(button(phone, "Sheet")).to_be_visible()
    expect(button(phone, "Feed")).to_be_visible()


def test_a_list_that_is_changed_before_the_scripts_load_counts(devices, server, seats):
    phone, held = play_from_the_library(devices, server, seats, "holdem"), []
    phone.route("**/js/table.*", lambda route: held.append(route))
    phone.reload(wait_until="commit")

    phone.get_by_role("combobox", name="Number of hands").select_option("2")
    held[0].continue_()
    wait_until_live(phone)
    button(phone, "Start the match").tap()

    expect(phone.locator(".agreed")).to_have_text("Number of hands: 2")


def test_the_hand_the_counters_and_the_newest_event_are_in_sight_on_a_phone(devices, server, seats):
    phone = play_from_the_library(devices, server, seats, "ashen-vale")
    phone.set_viewport_size({"width": 390, "height": 664})
    button(phone.get_by_role("group", name="Players"), "4").tap()
    for number in (2, 3, 4):
        seat(phone, number, index=0)
    button(phone, "Start the match").tap()

    for _ in range(8):
        move(phone, button(phone, "End your turn"))
        hand, bar = (
            phone.locator(part).bounding_box() for part in (".acting .cards", ".match-bar")
        )
        assert hand["y"] + hand["height"] <= bar["y"]
        expect(phone.locator(".amounts").get_by_text("rounds until dawn")).to_be_in_viewport(
            ratio=0.9
        )

    # How much there is to tell depends on the cards, so the box is made too low for most of it.
    newest = phone.locator(".lately li").last.bounding_box()["height"]
    phone.locator(".lately").evaluate(f"box => box.style.maxHeight = '{newest}px'")
    expect(phone.locator(".lately li").last).to_be_in_viewport(ratio=0.9)


def test_a_new_scenario_opens_at_its_goal_on_a_phone(devices, server, seats):
    phone = play_from_the_library(devices, server, seats, "ashen-vale")
    phone.set_viewport_size({"width": 390, "height": 664})
    button(phone.get_by_role("group", name="Players"), "1").tap()
    settled(phone)
    button(phone, "Start the match").tap()
    expect(phone.locator(".scenario")).to_contain_text("The shrines")
    while phone.locator(".scenario").count():
        move(phone, button(phone, "End your turn"))

    phone.locator(".stage").evaluate("stage => stage.scrollTo(0, 300)")
    move(phone, button(phone, "Forage for a charm"))

    expect(phone.locator(".scenario")).to_contain_text("The lost child")
    assert phone.locator(".stage").evaluate("stage => stage.scrollTop") == 0
