"""The tutorial's models and commands are run as they stand."""

import re
import shlex
from pathlib import Path

from django.core.management import call_command
from django.utils.text import slugify

from tabletwin.games.language.functions import BY_NAME
from tabletwin.games.language.read_flow import NODES
from tabletwin.games.language.read_table import KINDS
from tabletwin.games.loading import check, load

DOCS = Path(__file__).parents[3] / "docs" / "games"


def blocks(kind):
    return re.findall(rf"```{kind}\n(.*?)```", (DOCS / "tutorial.md").read_text("utf-8"), re.S)


def test_the_tutorials_commands_print_what_it_says(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for text in blocks("yaml"):
        assert check(text) == ()
        Path(f"{slugify(load(text).name)}.yaml").write_text(text, "utf-8")
    runs = re.findall(r"\$ tabletwin (.*)\n([^$]*)", "".join(blocks("console")))

    assert len(runs) == 5
    for command, printed in runs:
        call_command(*shlex.split(command))
        assert capsys.readouterr().out.startswith(printed)


def test_the_reference_names_every_node_component_and_function():
    reference = (DOCS / "language.md").read_text("utf-8")
    words = [*(f"{n}: " for n in NODES), *(f"`{k}`" for k in KINDS), *(f"`{f}(" for f in BY_NAME)]

    assert [word for word in words if word not in reference] == []
