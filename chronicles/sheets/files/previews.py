"""What an import would do, in words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from chronicles.members.models import Member
from chronicles.sheets.files.drafts import Reading
from chronicles.sheets.layout import Layout, Rating
from chronicles.sheets.models import Character
from chronicles.sheets.rules import Sheet

UNPLAYED, NPC, SKIP = "unplayed", "npc", "skip"


@dataclass(frozen=True)
class Preview:
    reading: Reading
    existing: Character | None
    member: Member
    players: Sequence[Member]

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
        """The first is the likeliest. An id is of the character to update, or of the player."""
        if self.member.is_storyteller:
            played = [(str(player.pk), f"Add, played by {player}") for player in self.players]
            adding = [(UNPLAYED, "Add, with no player yet"), *played]
            adding.insert(0 if self.reading.sheet.is_npc else len(adding), (NPC, "Add as an NPC"))
        else:
            adding = [(str(self.member.pk), "Add as new" if self.existing else "Add")]
        update = [(str(self.existing.pk), "Update")] if self.existing else []
        return [*update, *adding, (SKIP, "Skip")]


def preview(readings: Sequence[Reading], member: Member) -> list[Preview]:
    here = {
        character.name.casefold(): character
        for character in Character.objects.open_to(member)
        if not character.fault
    }
    players = players_for(member)
    return [Preview(r, here.get(r.sheet.name.casefold()), member, players) for r in readings]


def players_for(member: Member) -> list[Member]:
    """Those to whom this member may give a character."""
    if not member.is_storyteller:
        return [member]
    return list(Member.objects.filter(chronicle=member.chronicle_id, role=Member.Role.PLAYER))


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
    return f"{rating.name}\N{NO-BREAK SPACE}{rating.dots}{under}"
