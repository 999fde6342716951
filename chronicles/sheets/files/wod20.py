"""Actors of Foundry's WoD20 system, which calls itself worldofdarkness."""

from chronicles.sheets.books import DARK_AGES, V20
from chronicles.sheets.files.drafts import Draft
from chronicles.sheets.files.foundry import check_is_actor, dots_of, system_id, system_of, type_of
from chronicles.sheets.files.nodes import Node
from chronicles.sheets.names import key

SOURCE = "Foundry WoD20"

NESTS = ("talent", "skill", "knowledge")
RATED = (*V20.virtues, "Humanity", "Willpower")
# A Path and its Virtues take the places of Humanity's.
STAND_INS = {
    "path": "Humanity",
    "conviction": "Conscience",
    "instinct": "Self-Control",
    "instincts": "Self-Control",
}


def recognises(actor: Node) -> bool:
    marks = (system_of(actor)[mark] for mark in ("soak", "attributes.appearance"))
    return system_id(actor) == "worldofdarkness" or any(mark.value is not None for mark in marks)


def read(actor: Node) -> Draft:
    check_is_actor(actor)
    system, items = system_of(actor), actor["items"].each()
    era = key(system["settings.era"].text())
    draft = Draft(actor["name"].text(), DARK_AGES if "darkages" in era else V20)
    kind = type_of(actor)
    kinds = f"{kind} {system['settings.splat'].text()} {system['settings.variantsheet'].text()}"
    draft.is_npc = kind not in ("vampire", "pc", "")
    draft.is_mortal = "mortal" in kinds.lower() or (draft.is_npc and "vampire" not in kinds.lower())
    _read_attributes(draft, system)
    _read_abilities(draft, system["abilities"])
    # 2.x has them at the top, and what a later version wrote under advantages is newer.
    for holder in (system, system["advantages"]):
        for name, stored in [*holder.items(), *holder["virtues"].items()]:
            _read_advantage(draft, name, stored)
    _read_items(draft, items)
    damage = {kind: system[f"health.damage.{kind}"].number() for kind in V20.tracks[0].kinds}
    levels = system["traits.health.totalhealthlevels"] or system["health.totalhealthlevels"]
    draft.track("Health", levels.number("max"), **damage)
    _read_story(draft, system)
    return draft


def _read_attributes(draft: Draft, system: Node) -> None:
    """Every actor stores V5's Composure and Resolve too, hidden and at 1."""
    for name, trait in system["attributes"].items():
        if (trait["isvisible"] or trait["visible"]).flag(usual=draft.knows(name)):
            _read_trait(draft, name, trait)
        else:
            is_raised = (trait.number("value") or 0) > 1
            draft.leave_out(f"{draft.trait(name)} (hidden in Foundry)", is_raised)


def _read_abilities(draft: Draft, abilities: Node) -> None:
    """2.x nests them by group. A migrated actor keeps those beside the newer, flat ones."""
    nested = [pair for nest in NESTS for pair in abilities[nest].items() if not abilities[pair[0]]]
    flat = [(name, trait) for name, trait in abilities.items() if key(name) not in NESTS]
    for name, trait in [*nested, *flat]:
        _read_trait(draft, name, trait)


def _read_trait(draft: Draft, name: str, trait: Node) -> None:
    draft.rate(name, trait.number("value"))
    draft.specialise(name, trait["speciality"].text().split(","))


def _read_advantage(draft: Draft, name: str, stored: Node) -> None:
    if not stored.items():
        return
    name = draft.trait(STAND_INS.get(key(name), name))
    if name == "Blood Pool":
        draft.rate(name, stored.number("temporary"))
        draft.rate("Max Blood Pool", stored.number("max") or None)
    elif name in RATED:
        # A version leaves 0 in the places that it does not use.
        dots = stored.number("permanent") or stored.number("value") or draft.traits.get(name, 0)
        draft.rate(name, dots)
        if name == "Willpower" and stored.number("permanent"):
            left = stored.number("temporary")
            draft.track(name, None, spent=0 if left is None else max(dots - left, 0))
    elif dots := stored.number("permanent") or 0:
        draft.add(name, dots)


def _read_items(draft: Draft, items: list[Node]) -> None:
    powers: dict[str, list[str]] = {}
    for item in items:
        if _kind(item) == "disciplinepower":
            powers.setdefault(system_of(item)["parentid"].text(), []).append(item["name"].text())
    for item in items:
        name, stored, kind = item["name"].text(), system_of(item), _kind(item)
        sort = type_of(item)
        if kind == "discipline":
            draft.discipline(name, stored.number("value"), powers.pop(item["_id"].text(), []))
        elif sort == "ability" or kind.endswith(("secondability", "secondaryability")):
            _read_trait(draft, _ability_name(draft, name, stored), stored)
        elif sort == "advantage":
            _read_advantage(draft, stored["id"].text() or name, stored)
        elif kind in ("background", "merit", "flaw", "disciplinepath"):
            draft.add(
                name, (sort == "feature" and dots_of(stored["level"])) or dots_of(stored["value"])
            )
        elif kind != "disciplinepower":
            draft.leave_out(f"{name} ({sort})")
    draft.note("Powers", ", ".join(name for names in powers.values() for name in names))


def _kind(item: Node) -> str:
    return system_of(item)["type"].text().lower().removeprefix("wod.types.")


def _ability_name(draft: Draft, name: str, stored: Node) -> str:
    """Its id is in English whatever the game's language, but one added by hand may have none."""
    by_id = stored["id"].text()
    return by_id if draft.knows(by_id) else name


def _read_story(draft: Draft, system: Node) -> None:
    def told(name: str) -> str:
        places = [system[f"bio.splatfields.{name}.value"], system[f"bio.{name}"], system[name]]
        text = next(filter(None, (place.prose() for place in places)), "")
        # Later versions store a translation's key, such as wod.bio.vampire.ventrue.
        return text.rpartition(".")[2] if text.startswith("wod.") else text

    for label in V20.details:
        draft.detail(label, told(label))
    draft.note("", told("notes"))
    for name in ["appearance", "background", "derangement", "sect", "weakness"]:
        draft.note(name.capitalize(), told(name))
    draft.leave_out("gear", system["gear"].text() or system["gear.notes"])
