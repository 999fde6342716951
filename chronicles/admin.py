"""Django looks for an app's admin pages here. Each lives with its noun."""

from chronicles.counters import admin as counters
from chronicles.feed import admin as feed
from chronicles.members import admin as members
from chronicles.people import admin as people
from chronicles.rolls import admin as rolls
from chronicles.sheets import admin as sheets
from chronicles.tables import admin as tables
from chronicles.timers import admin as timers

__all__ = ["counters", "feed", "members", "people", "rolls", "sheets", "tables", "timers"]
