"""The Fechtboard, as each viewer may see it."""
