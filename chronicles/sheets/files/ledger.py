"""Characters from The Ledger, a V5 sheet."""

from chronicles.sheets.books import V5
from chronicles.sheets.files.drafts import Draft
from chronicles.sheets.files.nodes import Node
from chronicles.sheets.names import key

SOURCE = "The Ledger"

BOOKKEEPING = frozenset({"locked", "type", "max", "current", "category", "instances", "theme"})
UNREAD = {
    "resonance": "resonance",
    "compulsion": "the compulsion",
    "coterieMerits": "the coterie’s Merits",
    "coterieFlaws": "the coterie’s Flaws",
    "discordWebhook": "the Discord webhook",
}


def recognises(character: Node) -> bool:
    is_flat = not (character["traits"] or character["attributes"])
    has_attributes = all(character[name] for name in V5.attribute_names)
    return is_flat and (bool(character["blood_potency"]) or has_attributes)


def read(character: Node) -> Draft:
    draft = Draft(character["name"].text(), V5, unstated={"is_mortal"})
    for name in [*V5.attribute_names, *V5.skill_names, *V5.disciplines, "Blood Potency"]:
        draft.rate(name, character[name].number("value", "current"))
        draft.specialise(name, (s.text() for s in character[f"{name}_specialties"].each()))
    for name, stored in character["disciplines"].items():
        powers = (power["name"].text() or power.text() for power in stored["powers"].each())
        draft.discipline(name, stored.number("level"), powers)
    for listed in ("merits", "flaws", "backgrounds", "backgroundFlaws"):
        for name, stored in character[listed].items():
            draft.add(name, stored.number("level"), "flaw" if "laws" in listed else "merit")
    for loresheet in character["loresheets"].each():
        draft.add(loresheet["key"].text(), loresheet.number("level"))
    draft.rate("Hunger", character["hunger"].number("current", "value"))
    humanity = character["humanity"]
    draft.rate("Humanity", humanity.number("current"))
    draft.rate("Stains", (humanity["stains"] or humanity["superficial"]).number())
    for track in V5.tracks:
        stored = character[track.name]
        marks = {kind: stored[kind].number() for kind in track.kinds}
        draft.track(track.name, stored.number("max"), **marks)
    _read_story(draft, character)
    return draft


def _read_story(draft: Draft, character: Node) -> None:
    for label in V5.details:
        draft.detail(label, character[label].text())
    draft.note("", character["notes"].text())
    draft.note("Chronicle", character["chronicle"].text())
    for conviction in character["convictions"].each():
        touchstone = conviction["touchstone"]
        about = [touchstone[part].text() for part in ("relationship", "summary")]
        about.append("Lost." if touchstone["lost"].flag() else "")
        told = conviction["description"].text() or conviction.text()
        draft.believe(told, touchstone["name"].text(), "\n".join(filter(None, about)))
    draft.earn(character["xp"].number("total"), character["xp.spent"].number())
    draft.leave_out("the dates and notes of its experience", character["xp.history"].use())
    for name, what in UNREAD.items():
        draft.leave_out(what, character[name].use())
    # Each advantage's rating stands at the top as well.
    rated = {key(name) for name in draft.traits}
    for name, stored in character.items():
        if key(name) in rated and not stored.items():
            stored.use()
