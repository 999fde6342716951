"""Models come from strangers, and from people who make mistakes."""

import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletwin.games.engine.game import Game
from tabletwin.games.engine.match import Match
from tabletwin.games.engine.setup import Setup
from tabletwin.games.language.problems import ModelError
from tabletwin.games.loading import check, load, shipped_source
from tabletwin.games.reading.flowchart import flowchart
from tabletwin.games.reading.outline import outline
from tests.tabletwin.games.playing import MODELS, open_keys, source, start

TABLE = """\
cards: {set: {ranks: [1, 2], suits: [a]}}
table:
  n: {counter: 0}
  own: {counter: 0, per: player}
  deck: {pile: set, shuffled: true}
  hand: {pile: set, per: player, seen_by: owner}
  grid: {board: {columns: 2, rows: 2}}
  dice: {dice: 2}
flow:
  - step: Act
    who: each player
    actions:
      act:
        """


def acting(text):
    """A model with this on line 16."""
    return source(TABLE + text)


MAPS = """\
cards: {pack: {ranks: [1, 2]}}
lists: {beasts: {kinds: {rat: {copies: 2}}}}
table:
  town: {map: {docks: [market], market: []}}
  sea: {board: {columns: 2, rows: 2}, per: player, seen_by: owner}
  rats: {figures: beasts, has: {wounds: 0}}
  ghost: {figure: rat, at: docks, seen_by: nobody}
  mines: {counter: 0, per: sea, seen_by: owner}
  hand: {pile: pack, per: player, seen_by: others}
  n: {counter: 0}
terms:
  held: {with: {q: square}, is: q.owner != nobody}
flow:
  - step: Act
    who: each player
    actions:
      act:
        """


def on_maps(text):
    return source(MAPS + text)


def table(*components):
    return source("table:\n" + "".join(f"  {each}\n" for each in components) + "flow: [say: Hi]")


def doubling(levels):
    calls = "".join(
        f"  s{n}: {{do: [subflow: s{n + 1}, subflow: s{n + 1}]}}\n" for n in range(levels)
    )
    return source(f"flow: [subflow: s0]\nsubflows:\n{calls}  s{levels}: {{do: [say: Hi]}}")


def doubling_terms(levels):
    terms = "".join(f"  t{n + 1}: t{n} + t{n}\n" for n in range(levels))
    return source(f"terms:\n  t0: 1\n{terms}flow: [{{branch: t{levels} > 0, then: [say: Hi]}}]")


REFUSED = {
    "empty": ("", "empty"),
    "no parts": ("just words", "named parts"),
    "alias": (source("about: &a x\nflow: *a"), "aliases"),
    "tag": (source("flow: !!python/name:os.getcwd x"), "tags"),
    "size": ("#" * 300_000, "256 KB"),
    "brackets": ("flow: " + "[" * 2000, "48 deep"),
    "dashes": ("- " * 2000, "48 deep"),
    "twice": (source("flow: []\nflow: []"), "given twice"),
    "two models": (source("flow: []\n---\nname: B"), "one model"),
    "tab": (source("flow:\n\t- say: Hi"), "tab"),
    "encoding": (bytes(range(256)), "UTF-8"),
    "binary": (b"# A long enough comment.\n" * 40 + b"\x00\x01", "control character"),
    "no flow": (source("flow: []"), "flow is empty"),
    "rank": (source("cards: {a: {kinds: {b: {rank: high}}}}\nflow: [say: Hi]"), "is a number"),
    "newer": ("format: 2", "newer"),
    "crowd": (source("flow: [say: Hi]", players=99), "1 to 12"),
    "long": (acting("when: " + "-" * 600 + "1 > 0"), "500 characters"),
    "deep": (acting("when: " + "-" * 30 + "1 > 0"), "20 deep"),
    "power": (acting("when: 9**1000000 > 0"), "not allowed"),
    "shift": (acting("when: 1 << 9 > 0"), "not allowed"),
    "repetition": (acting("when: count([1] * 9) > 0"), "a number is needed"),
    "large": (acting("when: 10000000000 > 0"), "1,000,000,000"),
    "code": (acting("when: open('x')"), "no function"),
    "attribute": (acting("when: me.__class__"), "has no"),
    "comma": (acting("needs: {that: max(1, n) > 1, reason: x}"), "quotes"),
    "typo": (acting("when: me.onw > 0"), "Did you mean “own”"),
    "dice as number": (acting("when: dice > 3"), "sum("),
    "setting dice": (acting("do: [set: dice -= 1]"), "“roll” and its “count”"),
    "d6": (acting("do: [{roll: d6, as: face}]"), "Write “roll: 6”"),
    "fence": (f"```yaml\n{source('flow: [say: Hi]')}\n```", "Markdown"),
    "curly": (acting("when: top(me.hand).suit == “a”"), "straight quotes"),
    "capitals": (acting("do: [SHUFFLE: deck]"), "Did you mean “shuffle”"),
    "suit": (acting('when: top(me.hand).suit == "b"'), "“b” is not known"),
    "bare suit": (acting("when: top(me.hand).suit == a"), "in quotes"),
    "rank name": (acting('when: rank(me.hand) > "Q"'), "“Q” is not known"),
    "best of what": (acting("when: with_highest(dice) == me"), "for p in players"),
    "hidden count": (acting("do: [{roll: dice, count: rank(me.hand)}]"), "cannot see"),
    "endless track": (source("table: {a: {counter: 0, track: road}}\nflow: [say: Hi]"), "two ends"),
    "key": (acting("do: [shufle: deck]"), "Did you mean “shuffle”"),
    "assignment": (acting("when: n = 1"), "=="),
    "whose": (acting("when: own > 0"), "me.own"),
    "type": (acting("when: n + 1"), "a condition is needed"),
    "leak": (acting("needs: {that: rank(deck) > 1, reason: x}"), "cannot see"),
    "other hand": (acting("choose: {card: left_of(me).hand}"), "cannot see"),
    "all hands": (acting("when: any(rank(p.hand) > 1 for p in players)"), "cannot see"),
    "no round": (acting("do: [end: round]"), "no round"),
    "no me": (source("flow: [win: me]"), "nobody's turn"),
    "recursion": (source("flow: [subflow: a]\nsubflows: {a: {do: [subflow: a]}}"), "plays itself"),
    "subflow bomb": (doubling(25), "too large"),
    "term bomb": (doubling_terms(40), "too large"),
    "unplayed term bomb": (doubling_terms(40).split("flow:")[0] + "flow: [say: Hi]", "too large"),
    "term chain": (
        doubling_terms(99).replace("+ t", "+ 0 * ").split("flow:")[0] + "flow: [say: Hi]",
        "too large",
    ),
    "unknown link": (table("a: {map: {docks: [markt], market: []}}"), "Did you mean “market”"),
    "ragged": (table("a: {map: [b c, d]}"), "A row has 1 signs"),
    "undrawn": (table("a: {map: {b: [c], c: []}, layout: [b .]}"), "not in the diagram"),
    "no piece": (table("a: {board: {ring: 2}, start: [1 x]}"), "“x” is no piece"),
    "off the board": (table("a: {board: {hexes: 2}, start: [1 1 1]}"), "has no space"),
    "unknown space": (table("a: {board: {hexes: 2}, lines: [a1 c1]}"), "no hex “c1”"),
    "one home": (table("a: {board: {ring: 4}, homes: {b: [1]}}"), "only 1 of the seats"),
    "long ring": (table("a: {board: {ring: 201}}"), "1 to 200"),
    "many places": (
        table(f"a: {{map: {{{', '.join(f'p{n}: []' for n in range(201))}}}}}"),
        "200 places",
    ),
    "many lines": (table(f"a: {{board: {{ring: 2}}, lines: [{'1 2, ' * 201}]}}"), "200 lines"),
    "many spots": (
        table("a: {counter: 0, per: [player, {from: 1, to: 999}]}").replace(
            "players: 2", "players: 5"
        ),
        "4,000 things",
    ),
    "per what": (table("a: {counter: 0, per: playr}"), "Did you mean “player”"),
    "seen by whom": (table("a: {counter: 0, seen_by: nobdy}"), "Did you mean “nobody”"),
    "no map": (on_maps("").replace("  town:", "  #"), "need a map"),
    "many figures": (on_maps("").replace("copies: 2", "copies: 201"), "200 figures"),
    "which item": (on_maps("when: wounds > 0"), "Say which"),
    "arguments": (on_maps("when: held"), "Write “held(q)”"),
    "index": (on_maps("when: players[1] == me"), "Use “first”"),
    "their board": (on_maps("choose: {q: empty(left_of(me).sea)}"), "cannot see"),
    "their square": (on_maps("when: any(held(q) for q in squares(left_of(me).sea))"), "cannot see"),
    "their mines": (on_maps("when: first(squares(left_of(me).sea)).mines > 0"), "cannot see"),
    "any board": (
        on_maps("when: any(held(q) for p in players for q in squares(p.sea))"),
        "cannot see",
    ),
    "ghost": (on_maps("choose: {q: neighbours(ghost.place)}"), "cannot see"),
    "ghost here": (on_maps("when: is_empty(figures(docks))"), "cannot see"),
    "own cards": (on_maps("when: rank(me.hand) > 1"), "cannot see"),
    "blind need": (
        on_maps("{choose: {c: me.hand}, needs: {that: c.rank > 1, reason: x}}"),
        "cannot see",
    ),
    "named secret": (
        on_maps("do: [let: r = rank(me.hand), {step: Go, choose: {m: [r]}}]"),
        "cannot see",
    ),
    "set a secret": (on_maps("do: [let: r = 0, set: r = rank(me.hand)]"), "cannot see"),
    "hidden actors": (
        on_maps("do: [{step: Go, who: p for p in players if rank(p.hand) > 1}]"),
        "secret: actor",
    ),
    "take what": (on_maps("do: [{take: 1, from: me.hand, to: me.hand}]"), "which cards"),
    "tell": (acting("do: [{tell: me.hand, which: card.rank > 1}]"), "faces away"),
    "cancel": (on_maps("do: [cancel: act]"), "before: act"),
    "lasts": (on_maps("do: [{set: n = 1, lasts: round}]"), "no round"),
    "long campaign": (source(f"flow: [{{campaign: A, scenarios: [{'a, ' * 51}]}}]"), "1 to 50"),
    "endless": (source("flow: [{loop: Spin, do: [say: Hi]}]"), "works on and on"),
}


@pytest.mark.parametrize(("text", "words"), REFUSED.values(), ids=REFUSED)
def test_a_bad_model_is_refused_with_its_cause_and_a_hint(text, words):
    problem = check(text)[0]

    assert (problem.severity, bool(problem.hint)) == ("error", True)
    assert words in str(problem)


@pytest.mark.parametrize(
    "step",
    [
        "choose: {some: {some_of: 'numbers(1, 20)'}}",
        "actions: {a: LOTS, b: LOTS, c: LOTS}".replace("LOTS", "{choose: {n: 'numbers(1, 900)'}}"),
    ],
)
def test_a_step_with_too_many_choices_is_a_fault(step):
    with pytest.raises(ModelError, match="more than 2,000 choices"):
        start(f"flow: [{{step: Pick, who: player(1), {step}}}]")


def test_an_option_that_would_break_the_model_is_offered_and_refused_with_its_line():
    setup = Setup(
        load(
            source("""
            setup:
              options: {parts: {values: [1, 0]}}
              needs: {that: 6 // parts > 0, reason: there is too little}
            flow: [say: Hi]
            """)
        )
    )

    assert [answer.chosen for answer in setup.answers("parts")] == [True, False]
    with pytest.raises(ModelError, match=r"line 5.*divides by zero"):
        setup.choose("parts", 0)


def test_errors_point_into_their_expressions_and_come_several_at_once():
    problems = check(acting("do:\n          - set: n = 1 + m\n          - set: 'n = o'"))

    assert [problem.at for problem in problems] == [(17, 26), (18, 23)]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("flow:\n  - win: player(1)\n  - say: Never", 5, "unreachable"),
        ("table:\n  idle: {counter: 0}\nflow: [win: nobody]", 4, "never used"),
        ("flow: [win: nobody]\nsubflows:\n  idle: {do: [say: Hi]}", 5, "never reached"),
        ("flow:\n  - say: card #1\n  - win: nobody", 4, "quotes"),
    ],
)
def test_a_likely_mistake_earns_a_warning(text, line, words):
    [problem] = check(source(text))

    assert (problem.severity, problem.at.line) == ("warning", line)
    assert words in str(problem)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, newline):
    text = shipped_source("leduc-poker")

    assert repr(load(text.replace("\n", newline).encode(encoding))) == repr(load(text))


@pytest.mark.parametrize("spell", [str.upper, str.title])
@pytest.mark.parametrize(("game", "truth"), [("last-light", "true"), ("hex", "false")])
def test_true_and_false_may_have_capitals_in_settings_and_in_expressions(game, truth, spell):
    text = shipped_source(game)
    respelled = text.replace(f": {truth}", f": {spell(truth)}")

    assert respelled != text
    assert outline(load(respelled)) == outline(load(text))


def plays_or_is_refused(text, random):
    """Anything but a ModelError with a place in the text fails the test."""
    try:
        match = Match.start(Game(load(text)), random)
        check(text)
        flowchart(outline(match.game.model))
        for _ in range(12):
            if match.waiting:
                match = match.play(match.waiting[0], random.choice(open_keys(match)), random)
    except ModelError as refusal:
        lines = [problem.at.line for problem in refusal.problems]
    else:
        return True
    assert all(1 <= line <= text.count("\n") + 2 for line in lines)
    return False


def mutate(text, random):
    lines, words = text.split("\n"), re.findall(r"[\w.]+", text)
    at, other = random.randrange(len(lines)), random.choice(lines)
    word = random.choice(re.findall(r"[\w.]+", lines[at]) or [" "])
    odd = random.choice(["", "[]", "{}", "0", "-1", "nobody", "me", "'", ":", "\t", "? ", "é", "%"])
    lines[at] = random.choice(
        ["", other, lines[at][2:], lines[at].partition(":")[0] + ": " + odd]
        + [lines[at].replace(word, new, 1) for new in (odd, *random.sample(words, 4))]
    )
    return "\n".join(lines)


@pytest.mark.parametrize("name", MODELS)
def test_a_mangled_model_plays_or_is_refused(name):
    random, text = Random(name), MODELS[name]

    verdicts = [
        plays_or_is_refused(mutate(text, random), random)
        for _ in range(max(18_000 // len(text), 4))
    ]

    assert not all(verdicts)


ATOMS = "0 1 -7 1000000000 n me nobody others players me.own me.hand deck set grid dice true 'a' v"
FORMS = (
    "(%s + %s)|(%s * %s)|(%s // %s)|(%s < %s)|(%s == %s)|(%s in %s)|(%s and not %s)|[%s, %s]"
    "|[%s for v in %s]|max(%s, %s)|numbers(%s, %s)|alike(%s, %s)|has_line(%s, %s)|squares(%s, %s)"
    "|square(grid, %s, %s).owner|(count(%s) - sum(%s))|(first(%s) == top(%s))|(%s if n < 1 else %s)"
    "|(poker_hand(%s) + %s.rank)|(player(%s).own + %s.seat)"
)
EXPRESSIONS = st.recursive(
    st.sampled_from(ATOMS.split()),
    lambda inner: st.builds(
        str.__mod__, st.sampled_from(FORMS.split("|")), st.tuples(inner, inner)
    ),
    max_leaves=4,
)
# By type, so that most of what is made from them gets as far as being worked out.
ON_MAPS = {
    "Q": "docks|ghost.place|first(rats).place|square(me.sea, N, N)|space(town, N)|next(Q, N)"
    "|facing(Q)|step_towards(Q, Q, L)|last(L)",
    "L": "spaces(town)|empty(me.sea)|[Q]|within(Q, N)|ahead(Q, N, Q)|group(Q)|group(Q, L)"
    "|neighbours(Q, N)|between(Q, Q)|around(Q)|[b for a in L for b in L]|flanked(Q, me)",
    "N": "0|1|-1|2000|steps(Q, Q)|distance(Q, Q)|Q.mines|count(L)|count(at(rats, Q))"
    "|first(figures(Q)).wounds|(1 if connects(me, L, L) or in_line(Q) or held(Q) else 0)",
}


def on_a_map(kind, random, depth=0):
    forms = ON_MAPS[kind].split("|")
    form = random.choice(forms if depth < 2 else forms[:2])
    return re.sub(r"\b[QLN]\b", lambda found: on_a_map(found[0], random, depth + 1), form)


def test_any_expression_about_maps_and_figures_is_worked_out_or_refused():
    random = Random(1)
    instructions = (
        "set: 'n = N'",
        "place: 'L'",
        "reveal: 'L'",
        "move: ghost, to: 'Q'",
        "add: rat, to: 'Q'",
    )

    def model(instruction):
        filled = re.sub(r"\b[QLN]\b", lambda found: on_a_map(found[0], random), instruction)
        return on_maps(f"do: [{{{filled}}}]")

    verdicts = [plays_or_is_refused(model(each), random) for each in instructions * 12]

    assert 20 < sum(verdicts) < len(verdicts)


@settings(max_examples=250)
@given(EXPRESSIONS | st.text("nme.()[]+-*<=, 01'\\é", max_size=12))
def test_any_expression_is_worked_out_or_refused(expression):
    quoted = f"{expression} == {expression}".replace("'", "''")

    plays_or_is_refused(acting(f"do: [{{branch: '{quoted}', then: [say: Hi]}}]"), Random(0))


def test_a_model_full_of_mistakes_is_read_no_further_than_twenty():
    problems = check(acting("do:" + "\n          - set: m = 1" * 500))

    assert [problem.at.line for problem in problems] == list(range(17, 37))
