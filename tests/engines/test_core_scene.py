"""One scene from joining to a match, in the two engines that Playwright does not drive here."""

from itertools import cycle

import pytest
from selenium.webdriver import Keys
from urllib3.exceptions import HTTPError

from tests.engines import launching
from tests.engines.device import Device

pytestmark = [
    pytest.mark.thorough,
    # Selenium's own class for WebKit passes this argument.
    pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning"),
]

SECOND_IN_ORDER = "return document.querySelectorAll('#order .name')[1].innerText"
CRIMSONS = [[176, 24, 47, 255], [196, 36, 60, 255]]  # The light theme's, and the dark one's.
# A canvas gives a colour in bytes, however the browser writes it.
PAINT = """
const canvas = document.createElement("canvas").getContext("2d");
canvas.fillStyle = getComputedStyle(arguments[0]).backgroundColor;
canvas.fillRect(0, 0, 1, 1);
return [...canvas.getImageData(0, 0, 1, 1).data];
"""


def join(server, storyteller, player):
    storyteller.browser.get(server.url + server.demo()["storyteller"])
    storyteller.press("Take your seat")
    storyteller.is_live()
    storyteller.open_module("People")
    storyteller.press("Invite players")
    invitation = storyteller.sees("dialog #link").get_property("value")
    storyteller.press("Close", within="dialog")

    player.browser.get(server.url)
    player.fill("Here to play? Open your invitation, or paste it here.", invitation + Keys.ENTER)
    player.fill("Your name", "Vera")
    player.press("Join")
    player.is_live()
    storyteller.sees(".cast-column", "Vera")


def make_a_sheet_and_roll(storyteller, player):
    player.press("Sheet")
    player.press("New character")
    player.fill("Name", "Ottilie")
    player.press("Create")
    storyteller.sees(".character", "Ottilie")
    player.press("4", within="[aria-label=Dexterity]")
    player.sees("[aria-label=Dexterity] [aria-pressed=true]", "4")
    player.press("Done")
    pick(player, "Dexterity", "Stealth")
    player.sees("output", "4 dice")
    player.press("Roll")
    storyteller.sees(".line.roll", "Dexterity 4")
    player.sees(".last-roll .die")


def pick(player, *traits):
    for trait in traits:
        player.click(".sheet label", trait)


def contest(storyteller, player):
    pick(player, "Dexterity", "Stealth")
    player.press("Roll against…")
    player.press("Sheriff", within="dialog")
    storyteller.click(".contest .now")
    player.sees(".contest.live button", "Done")
    player.press("Done", within=".contest")
    storyteller.sees(".line.contest", "Sheriff")


def turn_order(storyteller, player):
    storyteller.press("Initiative")
    storyteller.press("Add from session")
    storyteller.press("Add", within="dialog")
    storyteller.press("Fill the order")
    storyteller.until(lambda: storyteller.run(SECOND_IN_ORDER) == "Sheriff", "the filled order")
    storyteller.press("Start", within="#panel-turn-order")
    player.sees("button", "Up: Mara")
    storyteller.sees("#order [aria-current]", "Mara")
    storyteller.press("Next turn")
    player.press("Up: Sheriff")
    player.sees("#order [aria-current]", "Sheriff")


def timer(storyteller, player):
    storyteller.open_module("Timer")
    storyteller.fill("Minutes", "30")
    storyteller.fill("Label", "Speech")
    storyteller.press("Start", within="#panel-timer")
    player.sees(".timer", "Speech")
    first = player.text_of(".timer .reading")
    player.until(lambda: player.text_of(".timer .reading") < first, "the timer to count down")


def x_card(storyteller, player):
    player.press("X-card")
    for device in storyteller, player:
        banner = device.sees(".signal", "X-card")
        assert device.run(PAINT, banner) in CRIMSONS
    storyteller.press("Mark as seen")
    for device in storyteller, player:
        device.sees_no(".signal")
    storyteller.press("Resume table")
    player.sees_no(".notice.paused")


def reconnect(server, storyteller, player):
    player.press("Feed")
    player.fill("Message", "Half a sentence")
    server.stop()
    for device in storyteller, player:
        device.sees("#offline", "Reconnecting")
    server.start()
    for device in storyteller, player:
        device.is_live()
    player.sees("#composer-text").send_keys(", finished." + Keys.ENTER)
    storyteller.sees(".feed", "Half a sentence, finished.")


def match(storyteller, player):
    storyteller.open_module("Games")
    storyteller.press("Choose a game")
    storyteller.click("dialog button", "Tic-tac-toe")
    storyteller.choose("Who plays player 2", "Vera")
    player.sees(".setup-seat", "Vera")
    storyteller.press("Start the match")
    for device, square in zip(cycle([storyteller, player]), ["a1", "b1", "a2", "b2", "a3"]):
        device.click(f".game-board button:enabled[value$=' {square}']")
    for device in storyteller, player:
        device.sees(".stage", "Storyteller wins")


def play(server, launch, new_folder):
    with launch(new_folder(), 1440, 900) as computer, launch(new_folder(), 390, 844) as phone:
        both = Device(computer), Device(phone)

        join(server, *both)
        make_a_sheet_and_roll(*both)
        contest(*both)
        turn_order(*both)
        timer(*both)
        x_card(*both)
        reconnect(server, *both)
        match(*both)

        for device in both:
            device.assert_sound()


@pytest.mark.parametrize("launch", [launching.webkit, launching.firefox])
def test_the_core_scene(own_server, launch, tmp_path_factory):
    def new_folder():
        return tmp_path_factory.mktemp("browser")

    try:
        play(own_server, launch, new_folder)
    except HTTPError:
        # On an overloaded machine WebKit's driver may stop answering. That alone gets a second
        # try, at a new table. A page that shows the wrong thing fails at once.
        play(own_server, launch, new_folder)
