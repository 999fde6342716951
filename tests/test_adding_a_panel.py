"""Follows “Adding a panel” in a copy of the project, and uses the result."""

import re
import shutil
import sys
from textwrap import dedent

import pytest

from tests.server import ROOT, tabletwin

USING_IT = """
from django.test.utils import setup_test_environment
from tests.cast import Cast, Person, make_user
from tests.chronicles.exports.test_exports import export
setup_test_environment()
cast = Cast()
assert "Fog" in cast.storyteller.reads("weather") and not cast.player.reads("weather")
assert not cast.player.tries("weather.set", sky="Sun").ok
cast.storyteller.presses("weather.set", sky="Sleet")
print(cast.player.reads("weather"))
admin = Person(None, make_user("Admin", is_staff=True, is_superuser=True)).client
print("Sleet" in admin.get("/admin/chronicles/weather/").text)
print(b"Sleet" in export(cast.storyteller).getvalue())
"""


@pytest.mark.thorough
def test_the_steps_are_all_that_a_new_panel_needs(tmp_path):
    page = (ROOT / "docs/architecture.md").read_text("utf-8").partition("## Adding a panel")[2]
    page = page.partition("\n## ")[0]
    project = tmp_path / "project"
    shutil.copytree(ROOT, project, ignore=shutil.ignore_patterns(".*"))

    for block in re.findall(r"```\w+\n(.*?) *```", page, re.DOTALL):
        _, *files = re.split(r"^(?:# |\{# )(\S+/\S+)(?: #\})?\n", dedent(block), flags=re.MULTILINE)
        for path, text in zip(files[::2], files[1::2], strict=True):
            (project / path).parent.mkdir(exist_ok=True)
            (project / path).write_text(text, "utf-8")
    line, name, path = re.search(r"Add `(\S+)` to `(\w+)` in `(\S+)`", page).groups()
    settings = (project / path).read_text("utf-8").replace(f"{name} = [", f"{name} = [{line},")
    (project / path).write_text(settings, "utf-8")
    commands = [each.split() for each in re.findall(r"Run `bin/tabletwin (.+?)`", page)]

    for arguments in [
        *commands,
        ["migrate"],
        ["collectstatic", "--no-input"],
        ["shell", "-v", "0", "-c", USING_IT],
    ]:
        done = tabletwin(
            tmp_path / "data", *arguments, command=(sys.executable, project / "manage.py")
        )
        assert done.returncode == 0, done.stderr

    assert done.stdout.split() == ["Sleet", "True", "True"]
