"""Fills a furnished table up to a size, by the presses that people would use."""

from dataclasses import dataclass, replace

from chronicles.counters.actions import MOST_COUNTERS
from chronicles.feed import actions as feed
from chronicles.feed.models import MESSAGE_LENGTH
from chronicles.feed.panels import LINES_ON_A_PAGE
from chronicles.members.actions import MOST_COTERIES, MOST_MEMBERS
from chronicles.sheets import actions as sheets
from chronicles.sheets.conditions.actions import MOST_ON_ONE
from chronicles.sheets.models import MOST_CHARACTERS
from chronicles.timers.actions import MOST_TIMERS
from fecht.fighters.models import MOST_FIGHTERS
from initiative.models import MOST_ENTRIES
from safety.limits.actions import MOST_THEMES
from safety.limits.models import themes_of
from tabletwin.demo import NPCS
from tests.chronicles.counters.examples import DANGER
from tests.fecht.scenes import fecht


@dataclass(frozen=True)
class Size:
    characters: int
    counters: int
    entries: int
    fighters: int

    def times(self, factor):
        return Size(*(factor * count for count in vars(self).values()))


USUAL = Size(characters=8, counters=6, entries=8, fighters=8)


def crowd(cast, size):
    """The newcomers are NPCs with full sheets, all in the cast."""
    table, press = cast.table, cast.storyteller.presses
    for number in range(table.characters.count(), size.characters):
        sheets.bring_in(sheets.create_character(table, replace(NPCS[0], name=f"Hound {number}")))
    hounds = list(table.characters.filter(name__startswith="Hound"))
    for number in range(table.counters.count(), size.counters):
        press("counter.create", **DANGER | {"name": f"Clock {number}"})
    press("order.add-from-session", characters=hounds[: size.entries - table.entries.count()])
    joining = size.fighters - table.fighters.count()
    ghouls = "\n".join(f"Ghoul {number}" for number in range(len(hounds), joining))
    press("fecht.join", fecht=fecht(cast), characters=hounds[:joining], names=ghouls)
    return cast


def fill_to_the_limits(cast, room=0):
    """`room` is how many of each thing can still be added."""
    table, press = cast.table, cast.storyteller.presses
    limits = [MOST_CHARACTERS, MOST_COUNTERS, MOST_ENTRIES, MOST_FIGHTERS]
    crowd(cast, Size(*(most - room for most in limits)))
    for number in range(cast.chronicle.members.count(), MOST_MEMBERS - room):
        cast.seat(f"Player {number}")
    for number in range(cast.chronicle.coteries.count(), MOST_COTERIES - room):
        press("coterie.save", name=f"Pack {number}")
    for number in range(table.timers.count(), MOST_TIMERS - room):
        press("timer.start", counts="up", label=f"Watch {number}")
    for number in range(len(themes_of(table.pk)), MOST_THEMES - room):
        press("theme.add", name=f"Theme {number}")
    bearer = table.characters.last()
    for number in range(MOST_ON_ONE - room):
        press("condition.put", character=bearer, name=f"Curse {number}", ends="hand")
    for _ in range(LINES_ON_A_PAGE):
        feed.say(cast.player.member, "Ж" * MESSAGE_LENGTH)
    return cast
