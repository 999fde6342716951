import json
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from tabletwin.games.loading import shipped_source
from tests.tabletwin.games.playing import source


@pytest.fixture
def run(capsys):
    def run(*words):
        call_command("game", *map(str, words))
        return capsys.readouterr().out

    return run


def test_list_prints_a_name_a_line(run):
    assert {"pig", "holdem"} < set(run("list").splitlines())


def test_count_prints_exact_fractions(run):
    assert json.loads(run("count", "kuhn-poker", "--option", "players=2", "--json")) == {
        "terminal_histories": 30,
        "information_states": [6, 6],
        "random_play_value": ["1/8", "-1/8"],
        "histories_by_depth": [1, 3, 6, 12, 24, 12],
    }


def test_a_playtest_adds_up_and_repeats_with_its_seed(run):
    words = ["playtest", "kuhn-poker", "--games=20", "--seats=random,random,random", "--seed=3"]
    report = json.loads(run(*words, "--json"))

    assert report == json.loads(run(*words, "--json"))
    assert sum(report["wins"]) + report["draws"] == 20
    assert sum(report["mean_scores"]) == pytest.approx(0)
    assert sum(report["actions"].values()) == pytest.approx(20 * report["lengths"]["mean"])


def test_a_playtest_prints_charts_a_comparison_and_a_replay(run, tmp_path):
    words = ["playtest", "tic-tac-toe", "--games=60", "--seed=1"]
    (other := tmp_path / "other.yaml").write_text(shipped_source("tic-tac-toe"))

    printed = run(*words, "--replay=longest")
    assert printed.index("Wins by seat\nPlayer 1 wins") < printed.index("Mean scores:")
    assert "The longest game: 9 decisions\n  Player 1" in printed

    report = json.loads(run(*words, "--against", other, "--json"))
    assert [each["wins"] for each in report["compared"]] == [report["wins"]] * 2
    assert "\n  Target score: 5 " in run("playtest", "pig", "--games=5", "--sweep=target=1,5")


def test_a_lone_scorers_playtest_prints_no_wins(run):
    printed = run("playtest", "five-dice", "--games=2", "--option=players=1")

    assert "Mean scores:" in printed
    assert "Wins" not in printed


def test_check_gives_line_column_and_hint_and_fails_only_on_errors(run, tmp_path, capsys):
    model = tmp_path / "game.yaml"
    model.write_text(source("flow:\n  - win: nobody\n  - say: Never"))
    assert "line 5, column 5: warning" in run("check", model)

    model.write_text(source("flow:\n  - win: nobdy"))
    with pytest.raises(SystemExit, match="1"):
        run("check", model)
    assert "hint: Did you mean “nobody”?" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("check pigg", "Did you mean “pig”"),
        ("count pig --option goal=3", "no option “goal”"),
        ("count goofspiel --option cards=99", "cannot be “99”"),
        ("count pig --option target", "name=value"),
        ("count pig --option target=9 --option target=8", "is given twice"),
        ("count pig", "--depth"),
        ("playtest pig --seats random,compter", "Did you mean “computer”"),
        ("playtest pig --seats easy,easy,easy", "has 2 seats"),
        ("playtest pig --sweep targt", "Did you mean “target”"),
        ("playtest pig --sweep target=5", "needs two values"),
        ("playtest pig --sweep target=5,999", "cannot be “999”"),
        ("playtest pig --sweep target --option target=5", "both swept and given"),
        ("playtest last-light --sweep hero", "Rotate the seats"),
    ],
)
def test_a_wrong_request_is_refused_in_words(run, words, message):
    with pytest.raises(CommandError, match=message):
        run(*words.split())


def test_the_engine_and_the_computer_need_no_django():
    code = (
        "import sys, tabletwin; before = set(sys.modules);"
        "import tabletwin.games.loading, tabletwin.games.computer.playtest;"
        "print([name for name in set(sys.modules) - before if name.startswith('django')])"
    )

    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
