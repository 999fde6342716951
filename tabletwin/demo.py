"""The example chronicle."""

from typing import Any

from django.db import transaction

from chronicles.counters import actions as counters
from chronicles.counters.models import Counter
from chronicles.feed import actions as feed
from chronicles.members import accounts
from chronicles.members import actions as members
from chronicles.members.models import Chronicle, Member, User
from chronicles.notebook import actions as notebook
from chronicles.sheets import actions as sheets
from chronicles.sheets.books import V5
from chronicles.sheets.kit import Conviction, SavedRoll
from chronicles.sheets.models import Character
from chronicles.sheets.rules import Sheet
from chronicles.tables import actions as tables
from chronicles.tables.models import Table
from tabletwin import demo_past


def _sheet(name: str, attributes: str, traits: dict[str, int], **more: Any) -> Sheet:
    """The nine attributes are digits, in the sheet's order."""
    dots = dict(zip(V5.attribute_names, map(int, attributes.replace(" ", "")), strict=True))
    return Sheet(name=name, book=V5, traits=dots | traits, **more)


PLAYER_CHARACTERS = {
    "Player 1": _sheet(
        "Mara",
        "132 324 232",
        {"Awareness": 3, "Etiquette": 3, "Persuasion": 3, "Insight": 2, "Subterfuge": 2}
        | {"Stealth": 1, "Politics": 1, "Auspex": 1, "Presence": 2, "Resources": 3, "Hunger": 2},
        details={
            "Clan": "Toreador",
            "Generation": "12",
            "Concept": "Auctioneer",
            "Predator": "Siren",
        },
        convictions=[Conviction("Pay every debt.", "Her sister", "Still keeps a room for her.")],
        specialties={"Persuasion": ["Bargains"]},
        powers={"Auspex": ["Heightened Senses"], "Presence": ["Awe", "Daunt"]},
        saved_rolls=[
            SavedRoll("Awe", "Manipulation + Presence", resisted_by="Composure + Intelligence")
        ],
    ),
    "Player 2": _sheet(
        "Dominik",
        "433 212 232",
        {"Awareness": 2, "Brawl": 4, "Streetwise": 3, "Athletics": 2, "Potence": 2, "Celerity": 1},
        details={"Clan": "Brujah", "Generation": "13", "Concept": "Docker", "Predator": "Alleycat"},
        convictions=[Conviction("Leave nobody behind.", "The watchman of pier nine")],
        specialties={"Brawl": ["Grappling"]},
        damage={"Health": {"superficial": 2}},
    ),
    "Player 3": _sheet(
        "Ilse",
        "122 233 432",
        {"Awareness": 2, "Occult": 4, "Investigation": 3, "Blood Sorcery": 2, "Auspex": 1},
        details={
            "Clan": "Tremere",
            "Generation": "12",
            "Concept": "Archivist",
            "Predator": "Bagger",
        },
        convictions=[Conviction("Never burn a book.", "Her last student")],
    ),
}
NPCS = [
    _sheet(
        "Sheriff",
        "434 223 233",
        {"Awareness": 3, "Intimidation": 4, "Melee": 4},
        is_npc=True,
        saved_rolls=[SavedRoll("Sabre", "Dexterity + Melee", damage="3", damage_kind="weapon")],
    ),
    _sheet(
        "Night porter",
        "222 212 222",
        {"Awareness": 1, "Drive": 2, "Firearms": 1},
        is_npc=True,
        is_mortal=True,
    ),
]


LETTER = """Three of you were seen at pier nine on the night that the *Marguerite* burned.

Come to the customs house before the tide turns, and come **unarmed**."""
PREP = """The Sheriff has the ship’s manifest, and wants to know who tore a page from it.

- Lied to, he says nothing and has them followed.
- The night porter saw everything, and wants to be paid for forgetting it."""


def _write_pages(host: Member) -> None:
    letter = notebook.create(host, title="A summons", text=LETTER)
    npcs = Character.objects.filter(table=host.chronicle_id, is_npc=True)
    notebook.create(host, title="The customs house", text=PREP, cast=npcs, handout=letter)
    notebook.open_page(host, None)


@transaction.atomic
def make_example(storyteller: User, *, has_a_past: bool = True) -> Table:
    table = tables.open_table(storyteller, "Ashes over the Harbour", Chronicle.Kind.V5)
    host = table.chronicle.members.get()
    for seat, sheet in PLAYER_CHARACTERS.items():
        name = seat if seat.casefold() != host.name.casefold() else f"{seat}b"
        player = members.join(table.chronicle, accounts.make_guest(name), name)
        sheets.create_character(table, sheet, player=player)
    for sheet in NPCS:
        sheets.create_character(table, sheet)
    if has_a_past:
        demo_past.play_last_week(table, host)
    tables.start_session(table)
    if has_a_past:
        demo_past.open_tonight(table, host)
    sheets.bring_in(*table.characters.filter(is_npc=True))
    danger = Counter(
        table=table, name="Danger", value=2, highest=5, who_changes=Counter.Changes.PLAYERS
    )
    counters.create(danger)
    counters.pin(danger, pinned=True)
    _write_pages(host)
    feed.say(host, "Rain on the container yard. The gate that was locked at dusk stands open.")
    return table
