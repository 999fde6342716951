"""Our own JSON, as `schema.dump` writes it or as somebody typed it."""

from chronicles.sheets import schema
from chronicles.sheets.books import V5
from chronicles.sheets.files.drafts import Draft, traits_by_key
from chronicles.sheets.files.nodes import Node
from chronicles.sheets.names import key, same
from chronicles.sheets.rules import SHEET_FIELDS

SOURCE = "Tabletwin"

BOOKKEEPING: frozenset[str] = frozenset()


def recognises(stored: Node) -> bool:
    """One that names neither the format nor a book must be plain traits, and V5's among them."""
    if stored["tabletwin_sheet"] or (stored["book"] and (stored["traits"] or stored["pools"])):
        return True
    has_only_ours = all(same(name, SHEET_FIELDS) for name, _ in stored.items())
    has_traits = any(same(name, V5.blank) for name, _ in stored["traits"].items())
    return has_only_ours and (has_traits or bool(stored["book"]))


def read(stored: Node) -> Draft:
    if (stored["tabletwin_sheet"].number() or 0) > schema.VERSION:
        raise schema.BadSheet("A newer Tabletwin wrote this file. Upgrade this one to read it.")
    book = schema.book_named(stored["book"].text()) if stored["book"] else V5
    known = traits_by_key(book)

    def named(field: str) -> list[tuple[str, Node]]:
        if stored[field] and not isinstance(stored[field].value, dict):
            raise schema.BadSheet(f"{stored[field].place} must be an object, in {{ }}.")
        # Only the spelling is mended: an added trait called Blood is not the Blood Pool.
        spelled = {key(name): name for name in known.values()}
        found = [(spelled.get(key(name), name), node) for name, node in stored[field].items()]
        # A released Tabletwin let “strength” stand beside Strength, so both are kept.
        if len(dict(found)) < len(found):
            return stored[field].items()
        return found

    def listed(field: str) -> dict[str, list[str]]:
        return {name: [n.text() for n in node.each() or [node] if n] for name, node in named(field)}

    def counts(nodes: list[tuple[str, Node]]) -> dict[str, int]:
        return {name: node.number("value", "dots", "rating") or 0 for name, node in nodes}

    draft = Draft(
        stored["name"].text(),
        book,
        is_npc=stored["is_npc"].flag(),
        is_mortal=stored["is_mortal"].flag(),
        details={label: node.text() for label, node in stored["details"].items()},
        traits=counts(named("traits")),
        specialties=listed("specialties"),
        powers=listed("powers"),
        pools=counts(named("pools")),
        damage={
            track: counts([(k.lower(), n) for k, n in node.items()])
            for track, node in named("damage")
        },
        extra_levels={track: counts(node.items()) for track, node in named("extra_levels")},
        advantages={name: node.text().lower() for name, node in named("advantages")},
        saved_rolls=stored["saved_rolls"].use().value or [],
        modifiers=stored["modifiers"].use().value or [],
        convictions=stored["convictions"].use().value or [],
        experience={name.lower(): points for name, points in counts(named("experience")).items()},
        is_whole=bool(stored["tabletwin_sheet"]),
        unstated={name for name in ("book", "is_mortal") if stored[name].value is None},
        assumed=[] if stored["book"] else [f"the book, {book}"],
        notes=[stored["notes"].text()],
        private_notes=stored["private_notes"].text(),
    )
    draft.portray(stored["portrait"].text())
    return draft
