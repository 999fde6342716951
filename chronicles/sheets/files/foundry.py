"""What the actors and items of every Foundry system have in common."""

from chronicles.sheets.files.nodes import Node


def system_id(actor: Node) -> str:
    return actor["_stats.systemId"].text().lower()


def system_of(document: Node) -> Node:
    """Foundry called it `data` before its version 10."""
    return document["system"] or document["data"]


def type_of(document: Node) -> str:
    return document["type"].text().lower()
