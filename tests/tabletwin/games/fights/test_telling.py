import json

import pytest

from fecht.phases import reading
from fecht.phases.presets import PRESETS
from initiative.rules.scoring import NAMED_POOL, RULES, Options
from tabletwin.games.fights import order, phases
from tabletwin.games.reading import rulebook
from tests.fecht.scenes import STANCES

SECTIONS = [rulebook.GOAL, rulebook.TABLE, rulebook.SETUP, rulebook.FLOW, rulebook.REACTIONS]


def told(**phase):
    return phases.tell(reading.read(json.dumps(phase)), ["Us", "Them"]).rulebook.markdown()


def test_every_preset_and_every_rule_is_told_in_its_own_words_under_the_five_headings():
    tellings = [phases.tell(each.phases, ["Us"]) for each in PRESETS.values()]
    tellings += [order.tell(rule, Options("Wits")) for rule in [None, *RULES.values()]]

    assert [list(each.rulebook.sections) for each in tellings] == [SECTIONS] * len(tellings)
    assert len({each.outline.setup + each.outline.flow for each in tellings}) == len(tellings)


@pytest.mark.parametrize(
    ("phase", "words"),
    [
        ({}, "● **Initiative.** Each fighter’s own initiative is rolled."),
        ({"initVal": 1}, "○ **Initiative.** Everybody’s initiative becomes 1."),
        ({"initVal": 1}, "Everybody shares one turn."),
        ({"initVal": 1, "floatUseCharInitInt": True}, "the lower own roll goes first"),
        ({"initTeam": 1}, "A fighter on no side keeps what they had."),
        ({"initTeam": 2}, "“Us” (1) or “Them” (2)"),
        ({"initReact": 2}, "A fighter with none has 0."),
        ({"initSingle": True}, "Equals go one by one"),
        ({"initIncludeZero": True}, "An initiative of 0 gets a turn too."),
        ({"initSort": 1}, "by initiative, lowest first, and then the negative ones from -1 down"),
        ({"resolveSort": 2}, "by slot, highest first."),
        ({"negativeSlots": True}, "gets a negative slot"),
        ({"reacts": ["a"], "reactsM": ["Hit: 1d6"]}, "◆● **A Hit.** Declare “Hit”. It rolls 1d6."),
        ({"reacts": ["a"]}, "You may pick one"),
        (STANCES, "Declare “Parry”. It is worth 2."),
        (STANCES, "○ **Resolve.**"),
        (STANCES | {"reacts": ["🔥"], "reactsM": ["Bluff: 1"]}, "It rules out “🔥\ufe0f Lunge”."),
    ],
)
def test_each_parameter_of_a_phase_is_told(phase, words):
    assert words in told(**phase)


def test_a_phase_of_buttons_alone_tells_of_no_declaring_and_no_replies():
    assert "▬ **Reply.**" in told(**STANCES | {"reactOnly": 2})
    assert "Reply" not in told(**STANCES)


@pytest.mark.parametrize(
    ("rule", "options", "words"),
    [
        (RULES["initiative-rating"], Options(), "○ **Initiative rating.** Composure + Awareness"),
        (RULES["roll"], Options(subtracts_wounds=True), "Wound penalties are subtracted."),
        (RULES["who-goes-first"], Options(), "◆ **Ranged combat.** They go in step 2."),
        (NAMED_POOL, Options("Wits"), "○ **A pool you name.** Each adds up their dots in Wits."),
        (NAMED_POOL, Options("Wits", "successes"), "● **A pool you name.** Each rolls Wits"),
    ],
)
def test_a_turn_order_is_told_by_its_rule(rule, options, words):
    assert words in order.tell(rule, options).rulebook.markdown()
