"""What an import would do, in words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from chronicles.members.models import Member
from chronicles.sheets.files.drafts import Reading
from chronicles.sheets.layout import Layout, Rating
from chronicles.sheets.models import Character
from chronicles.sheets.rules import Sheet

CHARACTER, NPC, SKIP = "character", "npc", "skip"


@dataclass(frozen=True)
class Preview:
    reading: Reading
    existing: Character | None
    member: Member

    @property
    def layout(self) -> Layout:
        return Layout(self.reading.sheet, editing=True)

    @property
    def summary(self) -> list[tuple[str, str]]:
        layout, sheet = self.layout, self.reading.sheet
        lines = [
            (s.title, ", ".join(_rated(r) for column in s.columns for r in column if r.dots))
            for s in layout.sections
        ]
        lines += [
            ("Tracks", "; ".join(gauge.in_words for gauge in layout.gauges)),
            *layout.details,
            ("Notes", sheet.notes and f"{len(sheet.notes.split())} words"),
            ("Private notes", sheet.private_notes and "Kept for the storyteller alone"),
        ]
        return [(title, text) for title, text in lines if text]

    @property
    def changes(self) -> list[str]:
        if not self.existing:
            return []
        old = self.existing.sheet
        return list(differences(old, updated(old, self.reading.sheet, self.member)))

    @property
    def choices(self) -> list[tuple[str, str]]:
        """The first is the likeliest. An update's value is the character's id."""
        adding = [(CHARACTER, "Add as new" if self.existing else "Add")]
        if self.member.is_storyteller:
            adding = [(CHARACTER, "Add as a character"), (NPC, "Add as an NPC")]
            adding = adding[::-1] if self.reading.sheet.is_npc else adding
        update = [(str(self.existing.pk), "Update")] if self.existing else []
        return [*update, *adding, (SKIP, "Skip")]


def updated(old: Sheet, new: Sheet, by: Member) -> Sheet:
    """What happened at the table stays, and so do notes that the file has none for."""
    if by.is_storyteller:
        private_notes = new.private_notes or old.private_notes
    else:
        private_notes = old.private_notes or new.private_notes
    return replace(
        new,
        is_npc=old.is_npc,
        damage=old.damage if old.book.dice == new.book.dice else {},
        notes=new.notes or old.notes,
        private_notes=private_notes,
    )


def differences(old: Sheet, new: Sheet) -> Iterator[str]:
    def facts(sheet: Sheet) -> Mapping[str, object]:
        def listed(kind: str, lists: Mapping[str, Sequence[str]]) -> dict[str, str]:
            return {f"{name} {kind}": ", ".join(each) for name, each in lists.items() if each}

        return {
            "Name": sheet.name,
            "Book": sheet.book.title,
            "Mortal": "yes" if sheet.is_mortal else "no",
            **sheet.details,
            **sheet.ratings,
            **{name: boxes.length for name, boxes in sheet.tracks.items()},
            **{f"{name} pool": dice for name, dice in sheet.pools.items()},
            **listed("specialties", sheet.specialties),
            **listed("powers", sheet.powers),
        }

    before, after = facts(old), facts(new)
    for name in {**before, **after}:
        if before.get(name) != after.get(name):
            yield f"{name}: {before.get(name, 'none')} → {after.get(name, 'none')}"
    if old.notes != new.notes:
        yield "Notes: replaced by the file’s"


def _rated(rating: Rating) -> str:
    under = f" ({', '.join(rating.under)})" if rating.under else ""
    return f"{rating.name} {rating.dots}{under}"
