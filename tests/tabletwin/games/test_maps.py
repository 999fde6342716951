"""Maps, what is `per` their spaces, and the figures on them."""

import pytest

from tabletwin.games.language.problems import Fault, ModelError
from tests.tabletwin.games.playing import open_keys, play, seen, start

TOWN = """
lists:
  beasts: {kinds: {rat: {copies: 2, bite: 1}, wolf: {bite: 3}}}
table:
  town:
    map:
      docks: [market, alley]
      market: {links: [chapel], toll: 2}
      alley: [chapel]
      chapel: [crypt]
      crypt: []
      isle: []
  pack: {figures: beasts, on: town, has: {wounds: 0}}
"""
BOARDS = {
    "town": TOWN,
    "hexes": "table: {land: {board: {hexes: 3}, start: [1 . ., 1 2 ., . 1 2], areas: {n: top}}}",
    "ring": "table: {land: {board: {ring: 8}, lines: [1 to 3, 3 to 5], start: [1 1 1 2 . . . .]}}",
    "grid": """
table:
  land:
    board: {columns: 3, rows: 3}
    kinds: {man: "", king: K}
    start: |
      1K . 2
      .  1 2
      .  . .
    areas: {corner: a1 to b2, wall: b1 b2}
""",
}


def said(board, expression):
    """What an expression comes to on a board, with spaces as their names."""
    looking = "{step: Look, who: player(1), actions: {go: }}"
    text = f"{BOARDS[board]}\nflow:\n  - let: it = {expression}\n  - {looking}"
    [(_, value)] = start(text).view().named
    return [q.name for q in value] if isinstance(value, tuple) else getattr(value, "name", value)


@pytest.mark.parametrize(
    ("board", "expression", "value"),
    [
        ("town", "neighbours(chapel)", ["market", "alley", "crypt"]),
        ("town", "neighbours(docks, 2)", ["chapel"]),
        ("town", "within(crypt, 1)", ["crypt", "chapel"]),
        ("town", "distance(docks, crypt)", 3),
        ("town", "steps(docks, isle)", 1000),
        ("town", "step_towards(docks, crypt)", "market"),
        ("town", "step_towards(docks, crypt, [market])", "alley"),
        ("town", "step_towards(docks, crypt, [chapel])", "docks"),
        ("town", "step_towards(crypt, crypt)", "crypt"),
        ("town", "group(docks, [alley, crypt])", ["docks", "alley"]),
        ("town", "market.toll + docks.toll + alley.number", 5),
        ("hexes", "neighbours(square(land, 2, 2))", ["a2", "a3", "b1", "b3", "c1", "c2"]),
        ("hexes", "distance(square(land, 1, 1), square(land, 3, 3))", 4),
        ("hexes", "between(square(land, 1, 3), square(land, 3, 1))", ["b2"]),
        ("hexes", "group(square(land, 2, 1))", ["a2", "a3", "b1"]),
        ("hexes", "connects(player(1), n, [square(land, 2, 1)])", True),
        ("hexes", "connects(player(2), n, spaces(land))", False),
        ("ring", "ahead(space(land, 7), 3, space(land, 1))", ["8", "2", "3"]),
        ("ring", "[next(space(land, 8)), next(space(land, 1), -2)]", ["1", "7"]),
        ("ring", "facing(space(land, 1))", "7"),
        ("ring", "distance(space(land, 1), space(land, 7))", 2),
        ("ring", "q for q in spaces(land) if in_line(q)", ["1", "2", "3"]),
        ("ring", "has_line(land, player(1)) and not has_line(land, player(2))", True),
        ("ring", "has_line(land, 2, player(1)) and not has_line(land, 4)", True),
        ("grid", "corner", ["a1", "a2", "b1", "b2"]),
        ("grid", 'q for q in squares(land) if q.kind == "king"', ["a3"]),
        ("grid", "group(square(land, 1, 3))", ["a3"]),
        ("grid", "steps(square(land, 1, 1), square(land, 3, 3))", 4),
        ("grid", "step_towards(square(land, 1, 1), square(land, 3, 1), wall)", "a2"),
    ],
)
def test_a_map_knows_its_neighbours_distances_ways_groups_and_lines(board, expression, value):
    assert said(board, expression) == value


def test_a_board_takes_its_size_from_an_option():
    text = """
        table: {land: {board: {columns: side, rows: side + 1}}}
        setup: {options: {side: {values: [2, 3, 30]}}}
        flow: [{step: Lay, who: player(1), choose: {square: empty(land)}}]
    """

    assert [len(open_keys(start(text, side=side))) for side in (2, 3)] == [6, 12]
    with pytest.raises(ModelError, match="would be 30 across"):
        start(text, side=30)


def items(match, name, owner=None):
    spots = (s for s in match.view().table if (s.component.name, s.owner) == (name, owner))
    return {getattr(s.component.item, "label", s.component.item): s.value for s in spots}


def test_there_is_a_counter_for_each_player_and_number_and_a_fault_for_any_other():
    match = start("""
        table: {climbed: {counter: item - 2, per: [player, {from: 2, to: 4}]}}
        flow:
          - step: Climb
            who: each player
            choose: {column: [3, 5]}
            do: [set: "me.climbed[column] += 10"]
    """)

    climbed = play(match, "climb 3")
    assert [items(climbed, "climbed", seat) for seat in (0, 1)] == [
        {2: 0, 3: 11, 4: 2},
        {2: 0, 3: 1, 4: 2},
    ]
    with pytest.raises(Fault, match="no “climbed” for “5”"):
        play(match, "climb 5")


HUNT = (
    TOWN
    + """
flow:
  - loop: Rounds
    each: round
    times: 9
    do:
      - step: Act
        who: player(1)
        actions:
          call: {choose: {kind: beasts}, do: [{add: kind, to: docks}]}
          hit: {choose: {beast: pack}, do: [set: beast.wounds += 1]}
          wait:
      - loop: Hunt
        over: pack
        as: beast
        do:
          - {move: beast, to: "step_towards(beast.place, crypt)"}
          - branch: beast.bite == 3
            then: [remove: "p for p in at(pack, beast.place) if p != beast"]
reactions:
  - {reaction: Slain, rises: wounds, as: beast, if: beast.wounds == 2, do: [remove: beast]}
"""
)


def places(match):
    return {label: square.name for label, square in items(match, "pack").items() if square}


def test_figures_come_until_the_box_is_empty_and_each_takes_a_turn():
    match = play(start(HUNT), "call rat", "call rat", "call rat")

    assert places(match) == {"Rat 1": "crypt", "Rat 2": "chapel"}
    assert open_keys(match)[2:4] == ["hit pack:rat:1", "hit pack:rat:2"]


def test_a_figure_has_counters_of_its_own_which_start_anew_when_it_comes_again():
    match = play(start(HUNT), "call rat", "call rat", "hit pack:rat:2", "hit pack:rat:1")
    assert items(match, "wounds") == {"Rat 1": 1, "Rat 2": 1, "Wolf": 0}

    match = play(match, "hit pack:rat:1")
    assert places(match) == {"Rat 2": "crypt"}
    assert items(play(match, "call rat"), "wounds") == {"Rat 1": 0, "Rat 2": 1, "Wolf": 0}


def test_a_figure_that_goes_before_its_turn_takes_none():
    match = start(
        TOWN
        + """  turns: {counter: 0}
flow:
  - {loop: Call, over: beasts, as: kind, do: [{add: kind, to: docks}]}
  - loop: Hunt
    over: pack
    as: beast
    do: [{step: Howl, who: player(1), actions: {howl: }}, remove: pack]
reactions:
  - {reaction: A beast stirs, starts: turn, as: beast, do: [set: turns += beast.bite]}
  - {reaction: A player stirs, starts: turn, do: [set: turns += 100]}
"""
    )

    assert match.view().breadcrumb == "turn: Rat 1 · 1/2"
    assert seen(over := play(match, "howl"), "turns") == 1
    assert over.outcome


def test_a_chain_that_was_broken_no_longer_joins_two_edges():
    match = start("""
        table:
          field: {board: {hexes: 3}, areas: {north: top, south: bottom}}
          joined: {flag: false}
        flow:
          - loop: Turns
            do:
              - step: Go
                who: player(1)
                actions:
                  lay: {choose: {hex: empty(field)}, do: [place: hex]}
                  lift: {choose: {hex: "squares(field, me)"}, do: [clear: hex]}
              - set: joined = connects(player(1), north, south)
    """)

    assert seen(match := play(match, "lay c1", "lay b2", "lay a3"), "joined")
    assert not seen(match := play(match, "lift b2"), "joined")
    assert not seen(play(match, "lay a2"), "joined")
