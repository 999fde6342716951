"""The example chronicle."""

from django.db import transaction

from chronicles.counters import actions as counters
from chronicles.counters.models import Counter
from chronicles.feed import actions as feed
from chronicles.members import accounts
from chronicles.members import actions as members
from chronicles.members.models import Chronicle, User
from chronicles.sheets import actions as sheets
from chronicles.sheets.rules import ATTRIBUTES
from chronicles.tables import actions as tables
from chronicles.tables.models import Table

# A name, the nine attributes in the sheet's order, and the skills that were raised.
Sheet = tuple[str, str, dict[str, int]]

PLAYER_CHARACTERS: dict[str, Sheet] = {
    "Player 1": ("Mara", "132 324 232", {"Awareness": 3, "Etiquette": 3, "Persuasion": 3}),
    "Player 2": ("Dominik", "433 212 232", {"Awareness": 2, "Brawl": 4, "Streetwise": 3}),
    "Player 3": ("Ilse", "122 233 432", {"Awareness": 2, "Occult": 4, "Investigation": 3}),
}
NPCS: list[Sheet] = [
    ("Sheriff", "434 223 233", {"Awareness": 3, "Intimidation": 4, "Melee": 4}),
    ("Night porter", "222 212 222", {"Awareness": 1, "Drive": 2, "Firearms": 1}),
]


@transaction.atomic
def make_example(storyteller: User) -> Table:
    table = tables.open_table(storyteller, "Ashes over the Harbour", Chronicle.Kind.V5)
    host = table.chronicle.members.get()
    tables.start_session(table)
    for seat, sheet in PLAYER_CHARACTERS.items():
        name = seat if seat.casefold() != host.name.casefold() else f"{seat}b"
        player = members.join(table.chronicle, accounts.make_guest(name), name)
        sheets.create_character(table, name=sheet[0], traits=_traits(sheet), player=player)
    for sheet in NPCS:
        npc = sheets.create_character(table, name=sheet[0], traits=_traits(sheet), is_npc=True)
        sheets.bring_in(npc)
    danger = Counter(
        table=table, name="Danger", value=2, highest=5, who_changes=Counter.Changes.PLAYERS
    )
    counters.create(danger)
    counters.pin(danger, pinned=True)
    feed.say(host, "Rain on the container yard. The gate that was locked at dusk stands open.")
    return table


def _traits(sheet: Sheet) -> dict[str, int]:
    _, attributes, skills = sheet
    return dict(zip(ATTRIBUTES, map(int, attributes.replace(" ", "")), strict=True)) | skills
