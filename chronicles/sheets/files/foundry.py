"""What the actors and items of every Foundry system have in common."""

from chronicles.sheets.files.drafts import Draft
from chronicles.sheets.files.nodes import Node
from chronicles.sheets.schema import BadSheet

_ACTORS_HAVE = ["attributes", "abilities", "skills", "standarddicepools", "exceptionaldicepools"]


# What Foundry and its systems keep about a document, rather than about a character.
BOOKKEEPING = frozenset(
    {
        *("id", "key", "stats", "img", "folder", "sort", "flags", "ownership", "permission"),
        *("owner", "prototypetoken", "token", "label", "displayname", "version", "iscreated"),
        *("settings", "max", "total", "roll", "type", "visible", "isvisible", "selected"),
    }
)


class NoCharacter(BadSheet):
    """A Foundry document that is something else. Among several, it is only left out."""


def system_id(actor: Node) -> str:
    return (actor["_stats.systemId"] or actor["flags.exportSource.system"]).text().lower()


def system_of(document: Node) -> Node:
    """Foundry called it `data` before its version 10."""
    return document["system"] or document["data"]


def type_of(document: Node) -> str:
    return document["type"].text().lower()


def check_is_actor(document: Node) -> None:
    """An item is exported in the same way, and names the same system."""
    is_embodied = any(document[name].value is not None for name in ("items", "prototypeToken"))
    if not (is_embodied or any(system_of(document)[name] for name in _ACTORS_HAVE)):
        raise NoCharacter("This Foundry file holds no character. Export an actor.")


def is_pack(document: Node) -> bool:
    """A compendium as Foundry's modules export it, with its documents in one list."""
    has_list = isinstance(document["items"].value, list)
    return (
        has_list and bool(document["package"] or document["metadata"]) and not system_of(document)
    )


def packed(pack: Node) -> list[object]:
    """Its documents, each naming its system if only the pack did."""
    system = (pack["metadata.system"] or pack["source.system"]).text()
    named = {"_stats": {"systemId": system}} if system else {}
    return [
        each.value | named if isinstance(each.value, dict) and not system_id(each) else each.value
        for each in pack["items"].each()
    ]


def leave_out_rules(draft: Draft, item: Node) -> None:
    """Of an item, the name and the rating are kept."""
    system = system_of(item.use())
    has_rules = any(system[name] for name in ("description", "details"))
    draft.leave_out("the rules text of powers and merits", has_rules)


def dots_of(rating: Node) -> int:
    """A Merit's rating is free text, and one such as “1-3” says no dots."""
    try:
        return rating.number("value") or 0
    except BadSheet:
        return 0


def read_portrait(draft: Draft, actor: Node) -> None:
    """An actor without one has an icon of Foundry's or of its system."""
    address = actor["img"].text()
    if not address.startswith(("icons/", "systems/")):
        draft.portray(address)
