"""Looks up what the stylesheets and scripts use in MDN's browser-compat-data.

A feature is named by its path in that data, such as `css.properties.zoom`.
"""

import json
import re
from collections import defaultdict

import tinycss2

MINIMUMS = {"safari": "17.2", "safari_ios": "17.2", "chrome": "120", "firefox": "126"}

_ON_AN_ITERATOR = re.compile(r"(?<!Object)\.(?:keys|values|entries|matchAll)\([^()]*\)\.(\w+)")
_NOT_CODE = re.compile(r'"(?:\\.|[^"\\\n])*"|//.*')


def _version(text):
    return [999] if text == "preview" else [int(x) for x in text.removeprefix("≤").split(".")]


def _is_in(version, statements):
    """Whether that version has the feature, under its standard name and with no flag."""
    return any(
        each["version_added"]
        and not {"flags", "prefix", "alternative_name"} & each.keys()
        and _version(each["version_added"]) <= _version(version)
        and ("version_last" not in each or _version(version) <= _version(each["version_last"]))
        for each in (statements if isinstance(statements, list) else [statements])
    )


def _features(node, path):
    for name, child in node.items():
        if name == "__compat":
            yield path, child["support"]
        else:
            yield from _features(child, f"{path}.{name}")


class Compatibility:
    def __init__(self, path):
        data = json.loads(path.read_text(encoding="utf-8"))
        self.too_new = set()
        self._by_name = defaultdict(list)
        for area in ("css", "api", "javascript"):
            for feature, support in _features(data[area], area):
                self._by_name[feature.rpartition(".")[2].removesuffix("_static")].append(feature)
                if not all(_is_in(MINIMUMS[name], support.get(name, [])) for name in MINIMUMS):
                    self.too_new.add(feature)

    def too_new_in_stylesheet(self, text):
        used = self._in_rules(tinycss2.parse_stylesheet(text))
        # A vendor's prefix is meant for that vendor alone.
        return {feature for feature in used if ".-" not in feature} & self.too_new

    def _in_rules(self, rules):
        plain_content = False
        for rule in rules:
            if rule.type == "declaration":
                yield f"css.properties.{rule.name}"
                yield from self._in_value(rule.name, rule.value)
                if rule.name == "content":
                    # Where alternative text is unknown, an earlier `content` without it stands.
                    if "/" not in rule.value:
                        plain_content = True
                    elif not plain_content:
                        yield "css.properties.content.alt_text"
            elif rule.type in ("qualified-rule", "at-rule"):
                prelude = tinycss2.serialize(rule.prelude)
                if rule.type == "at-rule":
                    at_rule = f"css.at-rules.{rule.at_keyword}"
                    yield at_rule
                    yield from (f"{at_rule}.{word}" for word in re.findall(r"[\w-]+", prelude))
                else:
                    yield from (f"css.selectors.{x}" for x in re.findall(r":([\w-]+)", prelude))
                yield from self._in_rules(tinycss2.parse_blocks_contents(rule.content or []))

    def _in_value(self, name, tokens):
        for token in tokens:
            if token.type == "ident":
                yield f"css.properties.{name}.{token.value}"
            elif token.type == "dimension":
                yield f"css.types.length.{token.unit}"
            elif token.type == "function":
                yield from self._surely(token.name, among="css.types.")
                yield from self._in_value(name, token.arguments)

    def too_new_in_script(self, text):
        code = _NOT_CODE.sub("", text)
        used = {f"javascript.builtins.Iterator.{name}" for name in _ON_AN_ITERATOR.findall(code)}
        for owner, member in re.findall(r"\b([A-Z]\w+)(?:\.(\w+))?", code):
            used |= {f"api.{owner}", f"api.{owner}.{member}_static"}
            used |= {f"javascript.builtins.{owner}", f"javascript.builtins.{owner}.{member}"}
        for member in re.findall(r"\bnavigator\.(\w+)", code):
            used.add(f"api.Navigator.{member}")
        for called in re.findall(r"\b(\w+)(?:\?\.)?\(", code):
            if not re.search(rf"(function|const|let) {called}\b", code):
                used.update(self._surely(called, among=("api.", "javascript.builtins.")))
        return used & self.too_new

    def _surely(self, name, among):
        """A name alone does not say whose it is, so it counts if it is too new for every owner."""
        features = [each for each in self._by_name[name] if each.startswith(among)]
        return features[:1] if self.too_new.issuperset(features) else []
