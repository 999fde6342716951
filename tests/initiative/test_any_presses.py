"""Random evenings of every press, against what must hold after each."""

import random
from collections import Counter

import pytest

from chronicles.live import tools
from chronicles.live.snapshots import Snapshot
from chronicles.live.viewers import Viewer
from chronicles.sheets.books import V5, V6, V20
from chronicles.sheets.conditions.models import Condition
from initiative.panels import PANELS
from initiative.rules.scoring import OFFERED
from tests.cast import Cast
from tests.chronicles.sheets.examples import make
from tests.initiative.order import Order

PRESSES = [name.removeprefix("order.") for name in tools.presses() if name.startswith("order.")]
OFTEN = {"next": 14, "previous": 5, "add-custom": 3, "put-condition": 3, "start": 3, "hide": 2}
WEIGHTS = [(OFTEN | {"reset": 0.3, "end": 0.5}).get(press, 1.5) for press in PRESSES]
STILL = {"add-from-session", "add-custom", "move", "nudge", "mark", "fill", "score", "number"}


class Evening:
    def __init__(self, seed):
        self.chance, self.cast = random.Random(seed), Cast("custom")
        for book in [V5, V20, V6]:
            make(self.cast, f"<{book}>", self.cast.player, book=book)
        self.order = Order(self.cast, ["<A>", "<B>"])
        self.behind = []  # How things stood before each Next turn that can be undone exactly.
        self.made = Counter()

    def data_for(self, press, step):
        pick, entries = self.chance.choice, self.order.entries or [""]
        return {
            "entry": pick(entries),
            "before": pick([*entries, ""]),
            "characters": [pick(list(self.cast.table.characters.all()))],
            "name": f"<{press} {step}>",
            "sight": pick(["shown", "shown", "hidden", "until-turn"]),
            "by": pick([-1, 1]),
            "is_out": pick([True, False]),
            "number": pick(["", 1, 5, 12]),
            "ends": "rounds",
            "rounds": pick([1, 2]),
            "rule": pick(OFFERED["custom"]).key,
            "pool": "wits",
            "asks": pick([True, False]),
        }

    def players_see(self):
        snapshot = Snapshot(self.cast.table.pk)
        shown = [panel for panel in PANELS if panel.who.includes(is_storyteller=False)]
        return "".join(panel.render(snapshot, Viewer(False)) for panel in shown)

    def standing(self):
        counts = Condition.objects.values_list("name", "rounds_left", "rounds_shown")
        return self.order.at, sorted(counts)

    def step(self, number):
        order, press = self.order, self.chance.choices(PRESSES, WEIGHTS)[0]
        data = self.data_for(press, number)
        entries, run, before, seen = order.entries, order.run, self.standing(), self.players_see()

        reply = order.tries(press, **data)

        if not reply.ok or press in STILL:
            assert self.standing() == before
        if not reply.ok:
            return
        self.made[press] += 1
        if press == "next" or (press == "remove" and order.run and run.up_id == data["entry"].pk):
            self.check_the_turn_passed(entries, run, removed=press == "remove")
        if press == "next":
            self.behind.append(before)
            assert not order.run.up.is_hidden or self.players_see() == seen
        elif press == "previous" and self.behind:
            assert self.standing() == self.behind.pop()
        elif press not in STILL:
            self.behind.clear()
        self.check_what_always_holds()

    def check_the_turn_passed(self, entries, run, removed):
        index = [entry.pk for entry in entries].index(run.up_id)
        coming = range(index + 1, index + len(entries) + (not removed))
        playing = next((n for n in coming if not entries[n % len(entries)].is_out), index + 1)
        laps, place = divmod(playing, len(entries))
        assert self.order.at == f"{entries[place]}{run.round + laps}"

    def check_what_always_holds(self):
        entries, run, seen = self.order.entries, self.order.run, self.players_see()
        assert len({entry.position for entry in entries}) == len(entries)
        assert not run or (run.up in entries and run.round >= (run.shown_round or 1))
        for entry in entries:
            assert (str(entry.pk) in seen) == (str(entry)[1:-1] + "&gt;" in seen) != entry.is_hidden
        asked = self.cast.table.roll_requests.values_list("character", flat=True)
        assert sorted(asked) == sorted(entry.character_id for entry in entries if entry.awaited)


@pytest.mark.parametrize("seed", range(3))
def test_the_order_holds_through_random_presses(db, seed):
    evening = Evening(seed)

    for number in range(130):
        evening.step(number)

    assert evening.made["next"] > 10
    assert evening.made["previous"]
