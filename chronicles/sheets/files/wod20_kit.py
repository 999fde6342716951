"""A WoD20 actor's powers, weapons and armour."""

from chronicles.sheets.files.drafts import Draft
from chronicles.sheets.files.foundry import dots_of, system_of, type_of
from chronicles.sheets.files.nodes import Node


def read(draft: Draft, items: list[Node]) -> None:
    for item in items:
        name, stored = item["name"].text(), system_of(item)
        if type_of(item) in ("melee weapon", "ranged weapon"):
            _read_weapon(draft, name, stored)
        elif stored["type"].text().lower().endswith("disciplinepower"):
            _read_power(draft, name, stored)
    _read_armour(draft, [item for item in items if type_of(item) == "armor"])


def _read_power(draft: Draft, name: str, stored: Node) -> None:
    terms = [stored["dice1"].text(), stored["dice2"].text(), dots_of(stored["bonus"])]
    pool = _sum(draft, terms) if stored["isrollable"].flag(usual=True) else ""
    costs = {cost: int(stored[f"spend{cost}"].flag()) for cost in ("blood", "willpower")}
    draft.save_roll(name, pool, costs=costs, difficulty=_difficulty(stored))


def _read_weapon(draft: Draft, name: str, stored: Node) -> None:
    attack, damage = stored["attack"], stored["damage"]
    terms = [attack["attribute"].text(), attack["ability"].text(), dots_of(attack["accuracy"])]
    kind = damage["type"].text().lower()
    if kind == "lethal" and attack["ability"].text().lower() == "firearms":
        kind = "bullet"
    pool = _sum(draft, terms)
    draft.leave_out(f"{name} (a weapon with no pool)", not pool)
    draft.save_roll(
        name,
        pool,
        costs={},
        difficulty=_difficulty(stored),
        damage=draft.pool(_sum(draft, [damage["attribute"].text(), dots_of(damage["bonus"])])),
        damage_kind=kind if any(harm.key == kind for harm in draft.book.harms) else "",
    )


def _read_armour(draft: Draft, pieces: list[Node]) -> None:
    """Few people tick a vest as equipped, so with nothing ticked the first one is worn."""
    worn = [each for each in pieces if system_of(each)["isequipped"].flag()]
    if pieces and not worn:
        worn = pieces[:1]
        draft.assumed.append(f"that {pieces[0]['name'].text()[:60]} is worn")
    for piece in pieces:
        stored = system_of(piece)
        points = {kind: dots_of(stored[f"soak.{kind}"]) for kind in draft.book.armour_kinds}
        penalty = -abs(dots_of(stored["dexpenalty"]))
        draft.modify(
            piece["name"].text(),
            dice=penalty,
            pools=["Dexterity"] if penalty else [],
            armour={kind: count for kind, count in points.items() if count},
            is_on=any(piece is each for each in worn),
        )


def _sum(draft: Draft, terms: list[object]) -> str:
    path = draft.details.get("Path", "Humanity")
    return " + ".join(path if term == "path" else str(term) for term in terms if term)


def _difficulty(stored: Node) -> int | None:
    """Foundry has -1 for one that varies."""
    difficulty = dots_of(stored["difficulty"])
    return difficulty if 2 <= difficulty <= 10 else None
