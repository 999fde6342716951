"""Large fechts and matches on a TV that nobody can scroll."""

import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.devices import button, wait_until_live

pytestmark = pytest.mark.thorough

LEGIBLE = 22  # Pixels of 1080, a fiftieth of the screen's height.
TOO_SMALL = """(least) => [...document.querySelectorAll(".stage *")]
  .filter((part) => part.checkVisibility() && !part.closest(".unseen"))
  .filter((part) => [...part.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
  .filter((part) => {
    let size = parseFloat(getComputedStyle(part).fontSize);
    for (let each = part; each; each = each.parentElement) size *= getComputedStyle(each).zoom;
    return size < least;
  })
  .map((part) => part.textContent.trim())"""
# How many items it shows, and how many more it says that it has.
ACCOUNTED_FOR = """(list) => [
  [...list.children].filter((item) => item.checkVisibility()).length,
  ...["::before", "::after"].map((end) => Number(/\\d+/.exec(getComputedStyle(list, end).content))),
]"""


def switch_on(devices, server, links):
    tv = devices.new(viewport={"width": 1920, "height": 1080})
    tv.goto(server.url + links["screen"])
    wait_until_live(tv)
    return tv


def assert_legible_and_whole(tv):
    tv.evaluate("() => new Promise((fitted) => requestAnimationFrame(() => setTimeout(fitted)))")
    assert tv.locator(".stage").evaluate("(stage) => stage.scrollHeight - stage.clientHeight") <= 1
    assert tv.evaluate(TOO_SMALL, LEGIBLE) == []


def test_resolve_all_leaves_every_slot_of_twelve_on_the_screen(devices, server):
    links = scenes.set_up(server, (scenes.a_fecht, 12, 12, 0))
    tv = switch_on(devices, server, links)

    button(devices.sit(server, links["storyteller"]), "Resolve all").click()

    expect(tv.locator(".fecht-outcome:visible")).to_have_count(12)
    assert_legible_and_whole(tv)


@pytest.mark.parametrize(("declared", "resolved"), [(3, 0), (40, 25)])
def test_a_fecht_of_forty_stays_legible_and_says_how_much_it_leaves_out(
    devices, server, declared, resolved
):
    links = scenes.set_up(server, (scenes.a_fecht, 40, declared, resolved))
    tv = switch_on(devices, server, links)

    assert_legible_and_whole(tv)
    assert sum(tv.locator(".fecht-slots ol").evaluate(ACCOUNTED_FOR)) == declared
    for side in tv.locator(".fecht-sides ul").all():
        assert sum(side.evaluate(ACCOUNTED_FOR)) == 20
    in_hand = ".fecht-slots [aria-current]" if resolved else ".fecht-ladder li:nth-child(4)"
    expect(tv.locator(in_hand)).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(
    ("game", "players", "moves"),
    [
        ("ashen-vale", 4, 27),
        ("wreckers", 8, 20),
        ("sea-battle", 2, 24),
        ("nine-mens-morris", 2, 10),
        ("last-light", 4, 14),
    ],
)
def test_a_match_is_legible_with_every_seat_taken(devices, server, game, players, moves):
    tv = switch_on(devices, server, scenes.set_up(server, (scenes.a_match, game, players, moves)))

    expect(tv.locator(".place:visible")).to_have_count(players)
    assert_legible_and_whole(tv)


def test_a_score_sheet_of_six_players_is_legible(devices, server):
    tv = switch_on(devices, server, scenes.set_up(server, (scenes.a_match, "five-dice", 6)))

    expect(tv.locator(".score-sheet .owner")).to_have_count(6)
    assert_legible_and_whole(tv)


@pytest.mark.parametrize(
    ("scene", "in_its_place"),
    [
        ((scenes.a_fecht, 12, 0, 0), ".fechtboard"),
        ((scenes.a_match, "five-dice", 2), ".match"),
        ((scenes.a_big_fight,), ".strip"),
    ],
    ids=["a fecht", "a match", "a turn order"],
)
def test_last_time_gives_way_to_play(devices, server, scene, in_its_place):
    tv = switch_on(devices, server, scenes.set_up(server, (scenes.last_time,), scene))

    expect(tv.locator(".handout")).to_contain_text("Last time")
    expect(tv.locator(".handout")).to_be_hidden()
    expect(tv.locator(in_its_place)).to_be_visible()


def test_last_time_is_shown_while_nothing_is_played(devices, server):
    tv = switch_on(devices, server, scenes.set_up(server, (scenes.last_time,)))

    expect(tv.get_by_role("heading", name="Last time")).to_be_visible()
