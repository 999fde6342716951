"""What the actors and items of every Foundry system have in common."""

from chronicles.sheets.files.nodes import Node
from chronicles.sheets.schema import BadSheet

_ACTORS_HAVE = ["attributes", "abilities", "skills", "standarddicepools", "exceptionaldicepools"]


def system_id(actor: Node) -> str:
    return actor["_stats.systemId"].text().lower()


def system_of(document: Node) -> Node:
    """Foundry called it `data` before its version 10."""
    return document["system"] or document["data"]


def type_of(document: Node) -> str:
    return document["type"].text().lower()


def check_is_actor(document: Node) -> None:
    """An item is exported in the same way, and names the same system."""
    is_embodied = any(document[name].value is not None for name in ("items", "prototypeToken"))
    if not (is_embodied or any(system_of(document)[name] for name in _ACTORS_HAVE)):
        raise BadSheet("This Foundry file holds no character. Export an actor.")


def dots_of(rating: Node) -> int:
    """A Merit's rating is free text, and one such as “1-3” says no dots."""
    try:
        return rating.number("value") or 0
    except BadSheet:
        return 0
