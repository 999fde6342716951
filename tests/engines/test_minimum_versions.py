"""The stylesheets and scripts use only what the oldest supported browsers have."""

import re

import pytest

from tests.engines.compatibility import MINIMUMS, Compatibility
from tests.engines.installed import compatibility_data
from tests.server import ROOT

STATIC = ROOT / "static"

# What one of those browsers lacks, and what it does without it.
OPTIONAL = {
    "api.Navigator.audioSession": "Only Safari has it, and only an iPhone has a silent switch.",
    "api.Navigator.vibrate": "A turn is told without vibrating.",
    "css.properties.break-after.avoid": "A printed heading may end a page.",
    "css.properties.cursor": "A phone has no pointer.",
    "css.properties.field-sizing": "The message box scrolls, and does not grow.",
    "css.properties.font-variant-emoji": "A suit or a sign may be drawn as an emoji.",
    "css.properties.resize": "An iPhone has no handle to take away.",
    "css.properties.scrollbar-color": "Scroll bars look as the system's do.",
    "css.properties.scrollbar-width": "Scroll bars look as the system's do.",
    "css.properties.text-wrap": "Lines break less evenly.",
    "css.properties.user-select": "It comes with Safari's prefix.",
}
# Our own methods, and the editor's, that are called what something in a browser is.
NAMESAKES = (
    "api.HIDDevice.forget",
    "api.PresentationRequest.reconnect",
    "javascript.builtins.ArrayBuffer.resize",
)


@pytest.fixture(scope="module")
def compatibility():
    return Compatibility(compatibility_data())


def test_whatever_a_supported_browser_lacks_is_optional(compatibility):
    used = {}
    for path in STATIC.rglob("*.css"):
        used |= dict.fromkeys(compatibility.too_new_in_stylesheet(path.read_text()), path.name)
    for path in STATIC.rglob("*.js"):
        used |= dict.fromkeys(compatibility.too_new_in_script(path.read_text()), path.name)

    allowed = (*OPTIONAL, *NAMESAKES)
    assert {name: file for name, file in used.items() if not name.startswith(allowed)} == {}
    assert [each for each in allowed if not any(name.startswith(each) for name in used)] == []


@pytest.mark.parametrize(
    ("rule", "feature"),
    [
        ("a { b { color: light-dark(red, blue) } }", "types.color.light-dark"),
        ("@media print { a { position-area: top } }", "properties.position-area"),
        ("a { height: stretch }", "properties.height.stretch"),
        ("a:open { color: red }", "selectors.open"),
        ("@starting-style { a { opacity: 0 } }", "at-rules.starting-style"),
        ('a::after { content: "x" / "" }', "properties.content.alt_text"),
    ],
)
def test_a_rule_that_is_too_new_is_found(compatibility, rule, feature):
    assert f"css.{feature}" in compatibility.too_new_in_stylesheet(rule)


@pytest.mark.parametrize(
    ("code", "feature"),
    [
        ("row.checkVisibility()", "api.Element.checkVisibility"),
        ("URL.parse(text)", "api.URL.parse_static"),
        ("Object.groupBy(rows, kind)", "javascript.builtins.Object.groupBy"),
        ("mine.union(theirs)", "javascript.builtins.Set.union"),
        ("rows.values().map(draw)", "javascript.builtins.Iterator.map"),
    ],
)
def test_a_call_that_is_too_new_is_found(compatibility, code, feature):
    assert feature in compatibility.too_new_in_script(code)


def test_user_select_always_comes_with_safaris_prefix():
    for path in STATIC.rglob("*.css"):
        text = path.read_text()
        assert text.count("user-select:") == 2 * text.count("-webkit-user-select:"), path


@pytest.mark.parametrize("path", ["README.md", "docs/browsers.md", "static/js/old-browser.js"])
def test_people_are_told_the_versions_that_are_checked(path):
    stated = re.findall(r"(Safari|Chrome|Firefox) (\d+(?:\.\d+)?)", (ROOT / path).read_text())

    assert [(name.lower(), version) for name, version in stated[:3]] == [
        (name, MINIMUMS[name]) for name in ("safari", "chrome", "firefox")
    ]


def test_the_notice_for_old_browsers_has_no_syntax_that_came_after_es5():
    code = re.sub(r'"[^"\n]*"|//.*', "0", (STATIC / "js/old-browser.js").read_text())
    later = r"\b(?:const|let|class|import|async|of)\b|=>|`|\?[.?]|\.\.\.|catch \{|,\s*\)"

    assert re.findall(later, code) == []
