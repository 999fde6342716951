"""A fight in marks and words, from which its flowchart and its rules are both made."""

from collections.abc import Sequence
from dataclasses import dataclass

from tabletwin.games.reading import rulebook as book
from tabletwin.games.reading.parts import Outline


@dataclass(frozen=True)
class Telling:
    outline: Outline
    about: str
    on_the_table: Sequence[book.Item]

    @property
    def rulebook(self) -> book.Rulebook:
        outline = self.outline
        sections = {
            book.GOAL: [book.Passage([book.Item(outline.ending)])],
            book.TABLE: [book.Passage(self.on_the_table)],
            book.SETUP: [book.Passage(book.items_of(outline.setup))],
            book.FLOW: [book.Passage(book.items_of(outline.flow))],
            book.REACTIONS: [book.Passage(book.items_of(outline.reactions))],
        }
        return book.Rulebook(outline.name, self.about, sections)
