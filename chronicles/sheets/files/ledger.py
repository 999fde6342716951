"""Characters from The Ledger, a V5 sheet."""

from chronicles.sheets.books import V5
from chronicles.sheets.files.drafts import Draft
from chronicles.sheets.files.nodes import Node

SOURCE = "The Ledger"

UNREAD = {
    "xp": "experience",
    "resonance": "resonance",
    "compulsion": "the compulsion",
    "coterieMerits": "the coterie’s Merits",
    "coterieFlaws": "the coterie’s Flaws",
    "discordWebhook": "the Discord webhook",
}


def recognises(character: Node) -> bool:
    is_flat = not (character["traits"] or character["attributes"])
    return is_flat and bool(character["blood_potency"] or character["strength"])


def read(character: Node) -> Draft:
    draft = Draft(character["name"].text(), V5)
    for name in [*V5.attribute_names, *V5.skill_names, *V5.disciplines, "Blood Potency"]:
        draft.rate(name, character[name].number("value", "current"))
        draft.specialise(name, (s.text() for s in character[f"{name}_specialties"].each()))
    for name, stored in character["disciplines"].items():
        powers = (power["name"].text() or power.text() for power in stored["powers"].each())
        draft.discipline(name, stored.number("level"), powers)
    for listed in ("merits", "flaws", "backgrounds", "backgroundFlaws"):
        for name, stored in character[listed].items():
            draft.add(name, stored.number("level"))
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
    for label in V5.details:
        draft.detail(label, character[label].text())
    draft.note("", character["notes"].text())
    for conviction in character["convictions"].each():
        told = [conviction["description"].text(), conviction["touchstone.name"].text()]
        draft.note("Conviction", " – ".join(filter(None, told)))
        draft.leave_out("touchstones’ descriptions", conviction["touchstone.summary"])
    for name, what in UNREAD.items():
        draft.leave_out(what, character[name])
    return draft
