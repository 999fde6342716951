"""The functions that the engine writes hold no text of a model, and mean what their parts mean."""

import ast
from random import Random

import pytest

from tabletwin.games.engine import templates
from tabletwin.games.engine.game import Game
from tabletwin.games.engine.state import LOG
from tabletwin.games.loading import load
from tests.tabletwin.games.playing import MODELS, play, seen, start

MARKED = """
    cards: {zzpack: {kinds: {zzcard: {copies: 3, zzworth: 2, zzsort: zzred}}}}
    table:
      zzdeck: {pile: zzpack, shuffled: true}
      zzhand: {pile: empty, per: player, seen_by: owner}
      zztown: {map: {zzdocks: {links: [zzgate], zztoll: 2}, zzgate: []}}
      zznote: {note: empty}
      zzgold: {counter: 0, per: zztown}
    terms: {zzterm: {with: {zzsome: cards}, is: sum(zzone.zzworth for zzone in zzsome)}}
    flow:
      - step: zzstep
        who: each player
        actions:
          zzact:
            choose: {zzplace: empty(zztown)}
            needs: {that: 'zzplace.zztoll < 3 and zznote != "zz)+1#"', reason: zzreason}
            do:
              - {draw: 1, from: zzdeck, to: me.zzhand, as: zzdrawn}
              - set: zznote = zzdrawn.zzsort
              - set: zzplace.zzgold += zzterm(me.zzhand)
"""


@pytest.fixture
def sources(monkeypatch):
    written, compiled = [], templates._compiled
    monkeypatch.setattr(templates, "_compiled", lambda text: written.append(text) or compiled(text))
    return written


def played(name, *, with_a_log=False):
    game = Game(load(MODELS[name]))
    s = game.start()
    s[LOG] = [] if with_a_log else None
    game.play_on(s, Random(1).random, 150)
    return repr([s[at : at + width] for at, width in game.layout.widths.items()])


def test_no_name_or_text_of_a_model_is_in_what_python_compiles(sources):
    match = play(start(MARKED), "zzact zzdocks")

    assert seen(match, "zznote") == "zzred"
    assert any(".properties" in source for source in sources)
    assert not any("zz" in source for source in sources)


def test_the_only_values_that_are_written_out_are_numbers_truths_and_none(sources):
    for name in ("last-light", "mancala", "hearts"):
        played(name)

    nodes = [node for source in set(sources) for node in ast.walk(ast.parse(source))]
    assert {type(n.value) for n in nodes if isinstance(n, ast.Constant)} == {int, bool, type(None)}


@pytest.mark.parametrize("name", MODELS)
def test_a_game_goes_the_same_with_a_log_and_with_every_call_left_a_call(name, monkeypatch):
    quick = played(name)
    monkeypatch.setattr(templates, "_DEEPEST", 0)

    assert played(name, with_a_log=True) == quick


def test_loops_may_nest_deeper_than_pythons_own():
    flow = "set: n += 1"
    for depth in range(21):
        flow = f"{{loop: L{depth}, over: '[1]', as: v{depth}, do: [{flow}]}}"

    assert seen(start(f"table: {{n: {{counter: 0}}}}\nflow: [{flow}]"), "n") == 1


@pytest.mark.parametrize("shape", ["columns: 6, rows: 4", "hexes: 5"])
@pytest.mark.parametrize("length", [3, 4, 5, 6])
def test_a_line_of_a_written_length_is_found_where_one_of_a_counted_length_is(shape, length):
    game = start(f"""
        table: {{grid: {{board: {{{shape}}}}}, n: {{counter: {length}}}}}
        flow:
          - step: Fill
            who: player(1)
            do:
              - loop: Mark
                until: is_full(grid)
                do:
                  - step: Mark
                    choose: {{square: empty(grid), whose: players}}
                    do:
                      - {{place: square, for: whose}}
                      - branch: has_line(grid, {length}) != has_line(grid, n)
                        then: [win: everyone]
    """).game
    random = Random(length).random

    assert {game.play_out(game.start(), random) for _ in range(30)} == {(0, 0)}
