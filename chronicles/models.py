"""Django looks for an app's models here. Each lives with its noun."""

from chronicles.counters import models as counters
from chronicles.feed import models as feed
from chronicles.members import models as members
from chronicles.people import models as people
from chronicles.receipts import models as receipts
from chronicles.rolls import models as rolls
from chronicles.sheets import models as sheets
from chronicles.sheets.conditions import models as conditions
from chronicles.tables import models as tables
from chronicles.timers import models as timers

__all__ = [
    "conditions",
    "counters",
    "feed",
    "members",
    "people",
    "receipts",
    "rolls",
    "sheets",
    "tables",
    "timers",
]
