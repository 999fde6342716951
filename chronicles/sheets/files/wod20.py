"""Actors of Foundry's WoD20 system, which calls itself worldofdarkness."""

from chronicles.sheets.books import DARK_AGES, V20
from chronicles.sheets.files import foundry, wod20_kit
from chronicles.sheets.files.drafts import Draft, titled
from chronicles.sheets.files.foundry import check_is_actor, dots_of, system_id, system_of, type_of
from chronicles.sheets.files.nodes import Node, whole_number
from chronicles.sheets.names import key
from chronicles.sheets.rules import Sheet

SOURCE = "Foundry WoD20"

NESTS = ("talent", "skill", "knowledge")
RATED = (*V20.virtues, "Conviction", "Instinct", "Humanity", "Willpower")
BOOKKEEPING = foundry.BOOKKEEPING | {
    *("soak", "initiative", "movement", "penalty", "woundlevel", "woundpenalty", "perturn"),
    *("bearing", "game", "parentid", "isfavorited", "group", "usesplatfont"),
}

_OTHER_CREATURES = ("hasgifts", "hasrenown", "hasshapes", "hasspheres", "hasrealms", "haslores")
# Paths whose names do not follow from their keys.
_PATHS = {
    "accord": "Honorable Accord",
    "beast": "the Feral Heart",
    "bones": "the Bones",
    "feralheart": "the Feral Heart",
    "innervoice": "Power and the Inner Voice",
}


def recognises(actor: Node) -> bool:
    if named := system_id(actor):
        return named == "worldofdarkness"
    system = system_of(actor)
    soak = system["soak"].value
    has_soak = isinstance(soak, dict) and (
        not soak or any(key(k) in V20.tracks[0].kinds for k in soak)
    )
    return has_soak or system["attributes.appearance.value"].value is not None


def read(actor: Node) -> Draft:
    check_is_actor(actor)
    system, items = system_of(actor), actor["items"].each()
    era = key(system["settings.era"].text())
    draft = Draft(actor["name"].text(), DARK_AGES if "darkages" in era else V20)
    _read_creature(draft, type_of(actor), system["settings"])
    _read_story(draft, system)
    _read_attributes(draft, system)
    _read_abilities(draft, system["abilities"])
    # 2.x has them at the top, and what a later version wrote under advantages is newer.
    for holder in (system, system["advantages"]):
        for name, stored in [*holder.items(), *holder["virtues"].items()]:
            _read_advantage(draft, name, stored)
    _read_items(draft, items)
    wod20_kit.read(draft, items)
    _read_health(draft, system)
    _read_generation(draft, system)
    foundry.read_portrait(draft, actor)
    return draft


def _read_creature(draft: Draft, kind: str, settings: Node) -> None:
    """A PC says in its settings what it is, and any other actor by its type."""
    creature = kind
    if kind in ("pc", ""):
        said = (settings[name].text().lower() for name in ("splat", "variantsheet", "game"))
        creature = next(filter(None, said), "").rpartition(".")[2]
        if not creature and any(settings[name].flag() for name in _OTHER_CREATURES):
            creature = "creature"
    elif kind == "creature" and "vampire" in settings["variantsheet"].text().lower():
        creature = "vampire"
    draft.is_mortal = creature not in ("vampire", "")
    draft.is_npc = kind not in ("vampire", "pc", "") or creature not in ("vampire", "mortal", "")
    if not creature:
        draft.assumed.append("a vampire")
    elif draft.is_mortal and creature != "mortal":
        draft.assumed.append(f"a mortal’s sheet, for a {creature[:40]}")


def _read_health(draft: Draft, system: Node) -> None:
    health, track = system["health"], V20.tracks[0]
    # A level's total has its bonuses in it, and is stale only if it is the smaller.
    counts = {
        level: max(health[level].number("value") or 0, health[level].number("total") or 0)
        for level, _ in track.levels
        if health[level].items()
    }
    if extra := {level: count - 1 for level, count in counts.items() if count > 1}:
        draft.extra_levels[track.name] = extra
    for level, count in counts.items():
        draft.leave_out(f"that it has no {level} level", not count)
    total = (system["traits.health.totalhealthlevels"] or health["totalhealthlevels"]).use()
    length = len(track.levels) + sum(extra.values()) if counts else total.number("max")
    draft.track(track.name, length, **{k: health[f"damage.{k}"].number() for k in track.kinds})


def _read_generation(draft: Draft, system: Node) -> None:
    """Foundry takes the modifier off the generation, and works the Blood Pool out from the rest."""
    born, modifier = _told(system, "generation"), _told(system, "generationmod")
    if not (born.isdecimal() and born.isascii() and len(born) < 3 and int(born)):
        return
    generation = int(born) - (whole_number(modifier, "generationmod") if modifier else 0)
    draft.details["Generation"] = str(generation)
    if generation != int(born):
        draft.note("Generation at the Embrace", born)
    sheet = Sheet(name="", book=draft.book, details=draft.details)
    if not draft.is_mortal and (most := draft.book.derived(sheet).get("Max Blood Pool")):
        stored = draft.traits.get("Max Blood Pool", most)
        draft.traits["Max Blood Pool"] = most
        draft.leave_out(f"a Blood Pool of {stored} (the generation gives {most})", stored > most)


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
    for nest in NESTS:
        abilities[nest].use()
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
    name = _advantage_name(draft, name, stored)
    if name == "Blood Pool":
        draft.rate(name, stored.number("temporary"))
        draft.rate("Max Blood Pool", stored.number("max") or None)
    elif name in (*RATED, draft.details.get("Path")):
        # A version leaves 0 in the places that it does not use.
        dots = stored.number("permanent") or stored.number("value") or draft.traits.get(name, 0)
        draft.rate(name, dots)
        stored["value"].use()
        if name != "Willpower":
            stored["temporary"].use()
        if name == "Willpower" and stored.number("permanent"):
            left = stored.number("temporary")
            draft.track(name, None, spent=0 if left is None else max(dots - left, 0))
    elif dots := stored.number("permanent") or 0:
        draft.add(name, dots)


def _advantage_name(draft: Draft, stored_as: str, stored: Node) -> str:
    """A Path and its Virtues are stored in the places of Humanity's, under labels of their own."""
    label = stored["label"].text()
    short = key(label.rpartition(".")[2] if label.startswith("wod.") else label)
    if key(stored_as) in ("path", "humanity"):
        if short == "custom" or (not short and stored["custom"]):
            path = stored["custom"].text() or "Path"
        elif label.startswith("wod."):
            is_named = short not in ("humanity", "path")
            path = f"Path of {_PATHS.get(short, titled(short))}" if is_named else ""
        else:
            path = label
        stored["custom"].use()
        if key(path) not in ("", "humanity"):
            draft.details["Path"] = draft.trait(path)
            draft.traits.pop("Humanity", None)
        return draft.trait(draft.details.get("Path", "Humanity"))
    for own, other in [("Conscience", "Conviction"), ("Self-Control", "Instinct")]:
        spellings = (key(other), f"{key(other)}s")
        is_relabelled = key(stored_as) == key(own) and (short in spellings or other in draft.traits)
        # A hunter's Conviction is another thing, and has no permanent rating.
        if is_relabelled or (key(stored_as) in spellings and stored.number("permanent")):
            draft.traits.pop(own, None)
            return other
    return draft.trait(stored_as)


def _read_items(draft: Draft, items: list[Node]) -> None:
    powers: dict[str, list[str]] = {}
    for item in items:
        if _kind(item) == "disciplinepower":
            powers.setdefault(system_of(item)["parentid"].text(), []).append(item["name"].text())
    for item in items:
        name, stored, kind = item["name"].text(), system_of(item), _kind(item)
        sort = type_of(item)
        foundry.leave_out_rules(draft, item)
        if kind == "discipline":
            draft.discipline(name, stored.number("value"), powers.pop(item["_id"].text(), []))
        elif sort == "ability" or kind.endswith(("secondability", "secondaryability")):
            _read_trait(draft, _ability_name(draft, name, stored), stored)
        elif sort == "advantage":
            # One that somebody renamed has the new name on the item.
            named = Node({"label": name, **stored.use().value}) if stored.items() else stored
            _read_advantage(draft, stored["id"].text() or name, named)
        elif kind in ("background", "merit", "flaw", "disciplinepath"):
            draft.add(
                name,
                (sort == "feature" and dots_of(stored["level"])) or dots_of(stored["value"]),
                kind,
            )
        elif sort == "experience":
            _read_experience(draft, item)
        elif sort not in ("melee weapon", "ranged weapon", "armor") and kind != "disciplinepower":
            draft.leave_out(f"{name} ({sort})")
    draft.note("Powers", ", ".join(name for names in powers.values() for name in names))


def _read_experience(draft: Draft, item: Node) -> None:
    """A cost counts once it is ticked as spent."""
    stored = system_of(item)
    if _kind(item) == "expgained":
        draft.earn(dots_of(stored["amount"]), 0)
    elif (stored["isspent"] or stored["spent"]).flag():
        draft.earn(0, dots_of(stored["amount"]))
    draft.leave_out("the dates and notes of its experience")


def _kind(item: Node) -> str:
    return system_of(item)["type"].text().lower().removeprefix("wod.types.")


def _ability_name(draft: Draft, name: str, stored: Node) -> str:
    """Its id is in English whatever the game's language, but one added by hand may have none."""
    by_id = stored["id"].text()
    return by_id if draft.knows(by_id) else name


def _told(system: Node, name: str) -> str:
    places = [system[f"bio.splatfields.{name}"].use()["value"], system[f"bio.{name}"], system[name]]
    text, custom = (
        next(filter(None, [p.prose() for p in places]), ""),
        system[f"custom.{name}"].prose(),
    )
    # Later versions store a translation's key, such as wod.bio.vampire.ventrue.
    text = text.rpartition(".")[2] if text.startswith("wod.") else text
    return custom if text.lower() in ("custom", "") else text


def _read_story(draft: Draft, system: Node) -> None:
    for label in V20.details:
        draft.detail(label, _told(system, label))
    draft.note("", _told(system, "notes"))
    for name in ["appearance", "background", "derangement", "sect", "weakness"]:
        draft.note(name.capitalize(), _told(system, name))
    draft.leave_out("gear", system["gear"].text() or system["gear.notes"].use())
