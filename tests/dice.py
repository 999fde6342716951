"""Loaded dice."""

from contextlib import contextmanager
from unittest.mock import patch


def showing(*values):
    """A Die that shows these values in turn, and fails if it is thrown once more."""
    left = list(values)

    def die(sides):
        assert left, "More dice were thrown than were loaded."
        assert 1 <= left[0] <= sides
        return left.pop(0)

    die.left = left
    return die


@contextmanager
def loaded(*values):
    """Have the server throw exactly these."""
    with patch("chronicles.dice.chance.die", showing(*values)) as die:
        yield
    assert not die.left, f"{die.left} were never thrown."
