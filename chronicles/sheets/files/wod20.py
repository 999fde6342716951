"""Actors of Foundry's WoD20 system, which calls itself worldofdarkness."""

from chronicles.sheets.books import DARK_AGES, V20
from chronicles.sheets.files.drafts import Draft
from chronicles.sheets.files.nodes import Node
from chronicles.sheets.names import key

SOURCE = "Foundry WoD20"

NESTS = ("talent", "skill", "knowledge")
VIRTUES = {"conviction": "Conscience", "instinct": "Self-Control", "instincts": "Self-Control"}


def recognises(actor: Node) -> bool:
    named = actor["_stats.systemId"].text().lower() == "worldofdarkness"
    return named or _system(actor)["soak"].value is not None


def read(actor: Node) -> Draft:
    system, items = _system(actor), actor["items"].each()
    era = key(system["settings.era"].text())
    draft = Draft(actor["name"].text(), DARK_AGES if "darkages" in era else V20)
    kind = actor["type"].text().lower()
    kinds = f"{kind} {system['settings.splat'].text()} {system['settings.variantsheet'].text()}"
    draft.is_npc = kind not in ("vampire", "pc", "")
    draft.is_mortal = "mortal" in kinds.lower() or (draft.is_npc and "vampire" not in kinds.lower())
    abilities = system["abilities"]
    nested = [pair for nest in NESTS for pair in abilities[nest].items() if not abilities[pair[0]]]
    flat = [ability for ability in abilities.items() if key(ability[0]) not in NESTS]
    for name, trait in [*system["attributes"].items(), *nested, *flat]:
        _read_trait(draft, name, trait)
    # 2.x has them at the top, and what a later version wrote under advantages is newer.
    for holder in (system, system["advantages"]):
        for name, stored in [*holder.items(), *holder["virtues"].items()]:
            _read_advantage(draft, name, stored)
    _read_items(draft, items)
    damage = {kind: system[f"health.damage.{kind}"].number() for kind in V20.tracks[0].kinds}
    draft.track("Health", system["traits.health.totalhealthlevels.max"].number(), **damage)
    _read_story(draft, system)
    return draft


def _system(node: Node) -> Node:
    return node["system"] or node["data"]


def _read_trait(draft: Draft, name: str, trait: Node) -> None:
    dots = trait.number("value")
    if (trait["isvisible"] or trait["settings.isvisible"]).flag(usual=True):
        draft.rate(name, dots)
        draft.specialise(name, trait["speciality"].text().split(","))
    else:
        draft.leave_out(f"{draft.trait(name)} (hidden in Foundry)", (dots or 0) > 1)


def _read_advantage(draft: Draft, name: str, stored: Node) -> None:
    name = key(VIRTUES.get(key(name), name))
    if name == "bloodpool":
        draft.rate("Blood Pool", stored.number("temporary"))
        draft.rate("Max Blood Pool", stored.number("max"))
    elif name in ("path", "humanity"):
        draft.rate(
            "Humanity",
            stored.number("permanent", "value") if stored["max"] or stored["permanent"] else None,
        )
    elif name in ("conscience", "selfcontrol", "courage"):
        draft.rate(name, stored.number("permanent", "value"))
    elif name == "willpower" and (rating := stored.number("permanent")) is not None:
        draft.rate(name, rating)
        left = stored.number("temporary")
        draft.damage.pop("Willpower", None)
        draft.track("Willpower", None, spent=0 if left is None else max(rating - left, 0))


def _read_items(draft: Draft, items: list[Node]) -> None:
    powers: dict[str, list[str]] = {}
    for item in items:
        if _kind(item) == "disciplinepower":
            powers.setdefault(_system(item)["parentid"].text(), []).append(item["name"].text())
    for item in items:
        name, stored, kind = item["name"].text(), _system(item), _kind(item)
        sort = item["type"].text().lower()
        if kind == "discipline":
            draft.discipline(name, stored.number("value"), powers.pop(item["_id"].text(), []))
        elif sort == "ability" or kind.endswith(("secondability", "secondaryability")):
            _read_trait(draft, _ability_name(draft, name, stored), stored)
        elif sort == "advantage":
            _read_advantage(draft, stored["id"].text() or name, stored)
        elif kind in ("background", "merit", "flaw", "disciplinepath"):
            rating = stored["level"].text() if sort == "feature" else stored["value"].text()
            rating = rating if rating.strip("0") else stored["value"].text()
            draft.add(name, int(rating) if rating.isdecimal() and len(rating) < 3 else None)
        elif kind != "disciplinepower":
            draft.leave_out(f"{name} ({sort})")
    draft.note("Powers", ", ".join(name for names in powers.values() for name in names))


def _kind(item: Node) -> str:
    return _system(item)["type"].text().lower().removeprefix("wod.types.")


def _ability_name(draft: Draft, name: str, stored: Node) -> str:
    """Its id is in English whatever the game's language, but one added by hand may have none."""
    by_id = stored["id"].text()
    return by_id if by_id and draft.trait(by_id) in draft.book.blank else name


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
