"""Characters of Inconnu, a V5 Discord bot, as Progeny writes them for it or as it keeps them."""

import re

from chronicles.sheets.books import V5
from chronicles.sheets.files.drafts import Draft
from chronicles.sheets.files.nodes import Node
from chronicles.sheets.names import key

SOURCE = "Inconnu"

BOOKKEEPING = frozenset({"id", "guild", "user", "log", "header"})

_SPLATS = ("vampire", "thinblood", "ghoul", "mortal")
_MARKS = {"superficial": "/", "aggravated": "x"}
# Progeny writes these at the head of the biography.
_DETAIL = re.compile(r"^(Clan|Predator|Sire|Ambition|Desire)(?: Type)?: (.+)\n*", re.MULTILINE)


def recognises(character: Node) -> bool:
    splat = key(character["splat"].text())
    has_vitals = any(character[name] for name in ("humanity", "potency", "blood_potency"))
    return splat in _SPLATS and has_vitals and isinstance(character["traits"].value, list | dict)


def read(character: Node) -> Draft:
    splat = key(character["splat"].text())
    draft = Draft(character["name"].text(), V5, is_mortal=splat in ("ghoul", "mortal"))
    if splat == "ghoul":
        draft.assumed.append("a mortal’s sheet, for a ghoul")
    elif splat == "thinblood":
        draft.detail("Clan", "Thin-blood")
    _read_traits(draft, character["traits"])
    draft.rate("Blood Potency", (character["blood_potency"] or character["potency"]).number())
    for name in ("Hunger", "Humanity", "Stains"):
        draft.rate(name, character[name].number())
    for track in V5.tracks:
        _read_track(draft, track.name, character[track.name])
    _read_story(draft, character)
    return draft


def _read_traits(draft: Draft, traits: Node) -> None:
    """Early versions keep just names and ratings."""
    found = [(name, dots.number("rating"), dots) for name, dots in traits.items()] or [
        (each["name"].text(), each["rating"].number(), each) for each in traits.each()
    ]
    for written, dots, trait in found:
        name = _spaced(written)
        under = [
            _spaced(each.text()) for each in (trait["subtraits"] or trait["specialties"]).each()
        ]
        if trait["type"].text().lower() == "discipline" or draft.trait(name) in V5.disciplines:
            draft.discipline(name, dots, under)
            continue
        if draft.knows(name):
            draft.rate(name, dots)
        else:
            draft.add(name, dots)
        draft.specialise(name, under)


def _read_track(draft: Draft, name: str, stored: Node) -> None:
    """A number of boxes, or the boxes themselves, as in “../x”."""
    if re.fullmatch(r"[./x]+", boxes := stored.text()):
        draft.track(name, len(boxes), **{kind: boxes.count(mark) for kind, mark in _MARKS.items()})
    else:
        draft.track(name, stored.number())


def _read_story(draft: Draft, character: Node) -> None:
    biography = (character["biography"] or character["profile.biography"]).text()
    for label, text in _DETAIL.findall(biography):
        draft.detail(label, text)
    draft.note("", _DETAIL.sub("", biography).strip())
    draft.note("Description", (character["description"] or character["profile.description"]).text())
    for conviction in character["convictions"].each():
        draft.believe(conviction.text())
    experience = character["experience"]
    earned, left = (
        experience.number("lifetime", "total"),
        experience["unspent"] or experience["current"],
    )
    draft.earn(earned, earned - (left.number() or 0) if earned and left else 0)
    for image in character["profile.images"].each()[:1]:
        draft.portray(image.text())


def _spaced(identifier: str) -> str:
    return identifier.replace("_", " ")
