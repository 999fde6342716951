"""What an import would do, in words."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from chronicles.members.models import Member
from chronicles.sheets.files.drafts import Reading
from chronicles.sheets.files.updates import Change, Update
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
    warning: str = ""
    is_ambiguous: bool = False  # Several characters could be the one to update.

    @property
    def layout(self) -> Layout:
        return Layout(self.reading.sheet, editing=True)

    @property
    def summary(self) -> list[tuple[str, str]]:
        layout, sheet = self.layout, self.reading.sheet
        beliefs = sheet.convictions
        saved_rolls = "\n".join(f"{row.name} ({row.terms})" for row in layout.saved_rolls)
        lines = [
            (s.title, ", ".join(_rated(r) for column in s.columns for r in column if r.dots))
            for s in layout.sections
        ]
        lines += [
            ("Saved rolls", saved_rolls or "None in the file"),
            ("Modifiers", "\n".join(f"{each.name} ({each.in_words})" for each in sheet.modifiers)),
            ("Tracks", "; ".join(gauge.in_words for gauge in layout.gauges)),
            *layout.details,
            ("Convictions", "; ".join(each.conviction for each in beliefs if each.conviction)),
            ("Touchstones", "; ".join(each.touchstone for each in beliefs if each.touchstone)),
            ("Experience", sheet.experience.in_words if sheet.experience.earned else ""),
            ("Portrait", self.reading.portrait and "From the file"),
            ("Notes", sheet.notes and f"{len(sheet.notes.split())} words"),
            ("Private notes", sheet.private_notes and "Kept for the storyteller alone"),
        ]
        return [(title, text) for title, text in lines if text]

    @cached_property
    def offered(self) -> list[Change]:
        if not self.existing:
            return []
        update = Update(self.reading.unstated, self.reading.lengths)
        may_read = self.member.is_storyteller
        return update.changes(self.existing.sheet, self.reading.sheet, with_private_notes=may_read)

    @property
    def changes(self) -> list[str]:
        return [change.in_words for change in self.offered]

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
        skip = [(SKIP, "Skip")]
        return [*skip, *adding] if self.is_ambiguous else [*update, *adding, *skip]


def preview(readings: Sequence[Reading], member: Member) -> list[Preview]:
    seen = list(Character.objects.known_to(member))
    viewer, players = member.as_viewer(), players_for(member)
    imported = Counter(reading.sheet.name.casefold() for reading in readings)
    previews = []
    for reading in readings:
        name = reading.sheet.name
        namesakes = [each for each in seen if each.name.casefold() == name.casefold()]
        own = [each for each in namesakes if each.is_open_to(viewer) and not each.fault]
        warning = ""
        if own[1:]:
            warning = (
                f"{len(own)} characters here are called {name}. To update one, rename the others."
            )
        elif imported[name.casefold()] > 1:
            warning = f"These files hold more than one {name}. Skip the extra ones, or rename them."
        elif namesakes and not own:
            warning = f"Another character here is called {name}."
        existing = own[0] if len(own) == 1 else None
        previews.append(Preview(reading, existing, member, players, warning, bool(own[1:])))
    return previews


def players_for(member: Member) -> list[Member]:
    """Those to whom this member may give a character."""
    if not member.is_storyteller:
        return [member]
    return list(Member.objects.filter(chronicle=member.chronicle_id, role=Member.Role.PLAYER))


def updated(old: Sheet, new: Sheet, by: Member) -> Sheet:
    """With every change that `new` states. What happened at the table stays."""
    return Update().apply(old, new, with_private_notes=by.is_storyteller)


def differences(old: Sheet, new: Sheet) -> Iterator[str]:
    """Between two whole sheets, whatever a file stated."""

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
