"""The manual's links lead somewhere, and it leaves out no page, picture or setting."""

import re

from django.utils.text import slugify

from tests.server import ROOT

PAGES = [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]


def links():
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
            yield (page.parent / path).resolve() if path else page, anchor


def headings(page):
    return [slugify(title) for title in re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)]


def test_every_link_leads_to_a_file_and_its_heading():
    broken = [
        (target, anchor)
        for target, anchor in links()
        if not target.exists() or (anchor and anchor not in headings(target))
    ]

    assert broken == []


def test_every_page_and_picture_is_linked():
    assert {*ROOT.glob("docs/**/*.*")} - {target for target, _ in links()} == set()


def test_the_hosting_page_lists_exactly_the_variables_that_the_settings_read():
    read = re.findall(r'variables\.\w+\(\s*"(\w+)"', (ROOT / "tabletwin/settings.py").read_text())
    listed = re.findall(r"^\| `([A-Z_]+)` \|", (ROOT / "docs/hosting.md").read_text(), re.MULTILINE)

    assert set(listed) == set(read) != set()
