"""Actors of Foundry's wod5e system, once called vtm5e."""

from chronicles.sheets.books import V5
from chronicles.sheets.files import foundry
from chronicles.sheets.files.drafts import Draft
from chronicles.sheets.files.foundry import (
    NoCharacter,
    check_is_actor,
    dots_of,
    system_id,
    system_of,
    type_of,
)
from chronicles.sheets.files.nodes import Node
from chronicles.sheets.names import key
from chronicles.sheets.rules import GENERAL_POOLS

SOURCE = "Foundry wod5e"

# Many systems have these, so they count only if most of what they hold is V5's.
FAINT_MARKS = ["attributes", "abilities", "skills", "exceptionaldicepools"]
NOT_DISCIPLINES = ("rituals", "ceremonies")
BOOKKEEPING = foundry.BOOKKEEPING | {
    *("active", "locked", "macroid", "hasskillattributedata", "activeform", "crinoshealth"),
    *("selecteddiscipline", "selecteddisciplinepower", "derivedxp", "featuretype"),
    *("comment", "source", "capturedat", "paths", "displaywheninactive", "activewhen"),
}


_WEAPON_POOLS = {"melee": "Dexterity + Melee", "ranged": "Composure + Firearms"}


def recognises(actor: Node) -> bool:
    if named := system_id(actor):
        return named in ("wod5e", "vtm5e")
    system, known = system_of(actor), {key(name) for name in V5.blank}
    traits = [key(name) for mark in FAINT_MARKS for name, _ in system[mark].items()]
    if traits:
        return 4 * sum(name in known for name in traits) > 3 * len(traits)
    return bool(system["standarddicepools"] or (system["hunger"] and system["humanity"]))


def read(actor: Node) -> Draft:
    system, kind = system_of(actor), type_of(actor)
    if kind in ("group", "coterie", "cell"):
        raise NoCharacter(f"This Foundry actor is a {kind}. Export each of its characters instead.")
    check_is_actor(actor)
    draft = Draft(actor["name"].text(), V5, is_npc=kind == "spc")
    draft.is_mortal = not _is_vampire(kind, system)
    if draft.is_npc:
        _read_pools(draft, system)
    else:
        _read_dots(draft, system)
    _read_vitals(draft, system)
    _read_disciplines(draft, system, actor["items"].each())
    _read_items(draft, actor["items"].each())
    _read_story(draft, system)
    _read_experience(draft, system)
    foundry.read_portrait(draft, actor)
    if kind in ("werewolf", "hunter", "ghoul"):
        draft.assumed.append(f"a mortal’s sheet, for a {kind}")
    draft.leave_out("that it is in frenzy", system["frenzyActive"].flag())
    # Every actor stores these at their first values, whatever it is. Tracks' values are derived.
    for path in ["health.value", "willpower.value", "hunger", "blood.potency"]:
        system[path].use()
    if kind != "werewolf":
        system["rage"].use()
    return draft


def _is_vampire(kind: str, system: Node) -> bool:
    if kind != "spc":
        return kind in ("vampire", "character", "")
    if creature := system["spcType"].text().lower():
        return creature == "vampire"
    # Older SPCs do not say what they are.
    return any(discipline.number("value") for discipline in system["disciplines"].each())


def _read_pools(draft: Draft, system: Node) -> None:
    for name in GENERAL_POOLS:
        draft.pools[name] = system[f"standarddicepools.{name}"].number("value") or 0
    for name, pool in system["exceptionaldicepools"].items():
        if dice := pool.number("value"):
            draft.pools[draft.trait(name)] = dice


def _read_dots(draft: Draft, system: Node) -> None:
    # Migrated actors keep the old place and spelling, so the newer ones are read last.
    skills = sorted(system["skills"].items(), key=lambda skill: " " not in skill[0])
    for name, trait in [*system["abilities"].items(), *system["attributes"].items(), *skills]:
        draft.rate(name, trait.number("value"))
        draft.specialise(name, (each.use()["source"].text() for each in trait["bonuses"].each()))


def _read_vitals(draft: Draft, system: Node) -> None:
    if not draft.is_mortal:
        draft.rate("Hunger", system["hunger"].number("value"))
        draft.rate("Blood Potency", system["blood.potency"].number("value"))
    draft.rate("Humanity", system["humanity"].number("value"))
    draft.rate("Stains", system["humanity.stains"].number())
    for track in V5.tracks:
        stored = system[track.name]
        marks = {kind: stored[kind].number() for kind in track.kinds}
        draft.track(track.name, stored["max"].number(), **marks)


def _read_disciplines(draft: Draft, system: Node, items: list[Node]) -> None:
    powers: dict[str, list[str]] = {}
    for item in items:
        if type_of(item) == "power":
            discipline = system_of(item)["discipline"].text()
            powers.setdefault(key(discipline), []).append(item["name"].text())
    for name, stored in system["disciplines"].items():
        named = powers.pop(key(name), []) + [p["name"].text() for p in stored["powers"].each()]
        for power in stored["powers"].each():
            foundry.leave_out_rules(draft, power)
        if key(name) in NOT_DISCIPLINES:
            stored.use()
            draft.note(name.capitalize(), ", ".join(dict.fromkeys(named)))
        else:
            draft.discipline(name, stored.number("value"), named)
    for name, named in powers.items():
        draft.note(name.capitalize() or "Powers", ", ".join(named))


def _read_items(draft: Draft, items: list[Node]) -> None:
    for item in items:
        kind, name, system = type_of(item), item["name"].text(), system_of(item)
        foundry.leave_out_rules(draft, item)
        if kind in ("clan", "predatortype"):
            draft.detail("Clan" if kind == "clan" else "Predator", name)
        elif kind == "feature":
            draft.add(name, dots_of(system["points"]), system["featuretype"].text().lower())
        elif kind == "specialty" and system["skill"]:
            draft.specialise(system["skill"].text(), [name])
        elif kind == "armor" and (points := system["armorvalue"].number("value")):
            draft.modify(name, armour={"aggravated": points})
        elif kind == "weapon" and (
            pool := _pool_of(system) or _WEAPON_POOLS.get(system["weaponType"].text(), "")
        ):
            damage = str(system["weaponvalue"].number("value") or 0)
            draft.save_roll(name, pool, costs={}, damage=damage, damage_kind="weapon")
        elif kind == "power":
            rouses = dots_of(system["cost"]) or int(system["rouse"].flag())
            draft.save_roll(
                name, _pool_of(system), costs={"rouse": rouses}, level=dots_of(system["level"])
            )
        else:
            draft.leave_out(f"{name} ({kind})")


def _pool_of(system: Node) -> str:
    """Later versions list paths such as attributes.wits, and earlier ones have two dice."""
    paths = [each["path"].text().rpartition(".")[2] for each in system["dicepool"].each()]
    older = [system[name].text() for name in ("dice1", "dice2")]
    own = system["discipline"].text()
    terms = paths or (older if system["rollable"].flag(usual=True) else [])
    return " + ".join(own if term == "discipline" else term for term in terms if term)


def _read_story(draft: Draft, system: Node) -> None:
    for label in V5.details:
        places = [system[f"headers.{label}"], system[label]["value"], system[label]]
        if label not in draft.details:
            draft.detail(label, next(filter(None, (place.prose() for place in places)), ""))
    draft.detail("Generation", system["blood.generation"].text())
    draft.note("", system["notes"].prose())
    for path in ["biography", "appearance", "bio.history", "equipment"]:
        draft.note(path.rpartition(".")[2].capitalize(), system[path].prose())
    draft.private_notes = system["privatenotes"].prose()
    # One text holds both, in no set form, so each of its lines is kept whole.
    for line in system["headers.touchstones"].prose().splitlines():
        draft.believe(touchstone=line.strip())
    draft.leave_out("the chronicle’s tenets", system["headers.tenets"].use())


def _read_experience(draft: Draft, system: Node) -> None:
    """`exp` has the total and what is left of it, and each later entry is an award or a cost."""
    total, left = (dots_of(system[f"exp.{name}"]) for name in ("max", "value"))
    draft.earn(max(total, left), max(total - left, 0))
    for entry in system["experiences"].each():
        points = dots_of(entry.use())
        draft.earn(max(points, 0), max(-points, 0))
    draft.leave_out("the dates and notes of its experience", system["experiences"])
