"""Characters from Progeny, a V5 character creator."""

from chronicles.sheets.books import V5
from chronicles.sheets.files.drafts import Draft
from chronicles.sheets.files.nodes import Node
from chronicles.sheets.files.predators import GRANTS
from chronicles.sheets.names import same

SOURCE = "Progeny"

BOOKKEEPING = frozenset(
    {"version", "id", "characterversion", "availabledisciplinenames", "pickeddiscipline", "type"}
    | {"excludes", "amalgamprerequisites", "summary", "logo"}
)

_POWERS = ("disciplines", "rituals", "ceremonies")
_MARKS = ("predatorType", "skillSpecialties", "availableDisciplineNames", "ephemeral", "maxHealth")


def recognises(character: Node) -> bool:
    attributes = [name for name, _ in character["attributes"].items()]
    are_v5s = all(same(name, V5.attribute_names) for name in attributes)
    return bool(attributes) and are_v5s and any(same(name, _MARKS) for name, _ in character.items())


def read(character: Node) -> Draft:
    draft = Draft(character["name"].text(), V5, unstated={"is_mortal"})
    predator, ephemeral = character["predatorType"], character["ephemeral"]
    for name, dots in [*character["attributes"].items(), *character["skills"].items()]:
        draft.rate(name, dots.number("value"))
    for specialty in character["skillSpecialties"].each() + predator["pickedSpecialties"].each():
        draft.specialise(specialty["skill"].text(), [specialty["name"].text()])
    _read_disciplines(draft, character)
    _read_predator(draft, predator)
    for kind in ("merit", "flaw"):
        for advantage in character[f"{kind}s"].each():
            draft.add(advantage["name"].text(), advantage["level"].number(), kind)
    for power in (each for name in _POWERS for each in character[name].each()):
        costs, level = {"rouse": power["rouseChecks"].number()}, power["level"].number() or 0
        draft.save_roll(power["name"].text(), power["dicePool"].text(), costs=costs, level=level)
    _read_vitals(draft, character)
    for track, length, infix in [
        ("Health", "maxHealth", ""),
        ("Willpower", "willpower", "Willpower"),
    ]:
        marks = {k: ephemeral[f"{k}{infix}Damage"].number() for k in ("superficial", "aggravated")}
        draft.track(track, character[length].number(), **marks)
    for label in V5.details:
        draft.detail(label, character[label].text())
    draft.detail("Predator", predator["name"].text() or predator.text())
    draft.note("", character["notes"].text())
    draft.note("Description", character["description"].text())
    for name in ("rituals", "ceremonies"):
        draft.note(
            name.capitalize(), ", ".join(r.use()["name"].text() for r in character[name].each())
        )
    for touchstone in character["touchstones"].each():
        draft.believe(*(touchstone[part].text() for part in ("conviction", "name", "description")))
    draft.leave_out("the rules text of powers and merits", character["disciplines"])
    draft.earn(character["experience"].number(), ephemeral["experienceSpent"].number())
    return draft


def _read_predator(draft: Draft, predator: Node) -> None:
    """What was picked adds to what the type grants. A Merit that was bought has both in it."""
    name = predator["name"].text() or predator.text()
    known = same(name, GRANTS)
    draft.leave_out(f"what the predator type {name[:40]} grants", name and not known)
    granted = {draft.trait(each): dots for each, dots in GRANTS.get(known or "", {}).items()}
    dots = {trait: abs(rating) for trait, rating in granted.items()}
    kinds = {trait: "flaw" if rating < 0 else "merit" for trait, rating in granted.items()}
    for picked in predator["pickedMeritsAndFlaws"].each():
        trait = draft.trait(picked["name"].text())
        kinds.setdefault(trait, picked["type"].text().lower())
        dots[trait] = dots.get(trait, 0) + (picked["level"].number() or 0)
    for trait, rating in dots.items():
        draft.add(trait, rating, kinds[trait])


def _read_disciplines(draft: Draft, character: Node) -> None:
    powers: dict[str, list[str]] = {}
    for power in character["disciplines"].each():
        discipline = draft.trait(power.use()["discipline"].text())
        draft.leave_out(f"the power {(power['name'].text() or power.text())[:60]}", not discipline)
        powers.setdefault(discipline, []).append(power["name"].text())
    # A key may be prefixed by where the Discipline comes from, as in official:auspex.
    levels = {
        draft.trait(name.rpartition(":")[2]): level.number("level", "value")
        for name, level in character["disciplineLevels"].items()
    }
    for name in powers | levels:
        named = powers.get(name, [])
        draft.discipline(name, levels.get(name) or min(len(named), V5.most_dots), named)


def _read_vitals(draft: Draft, character: Node) -> None:
    draft.rate("Hunger", character["ephemeral.hunger"].number())
    draft.rate("Stains", character["ephemeral.humanityStains"].number())
    humanity, potency = character["humanity"].number(), character["bloodPotency"].number()
    # Old files hold 0 for whatever the creator had not yet worked out.
    if not (humanity or potency):
        generation = character["generation"].number() or 13
        draft.assume("Blood Potency", 0 if generation >= 14 else 1 if generation >= 12 else 2)
    else:
        draft.rate("Blood Potency", potency)
    draft.rate("Humanity", humanity or None)
