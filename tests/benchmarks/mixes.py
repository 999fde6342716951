"""What the tables of `bin/bench live` press, and how often."""

import re
from itertools import count, cycle

FORM = re.compile(r'<form ws-send [^>]*data-key="([\w.-]+)"[^>]*>((?:<input type="hidden"[^>]*>)*)')
FIELD = re.compile(r'name="(\w+)" value="(.*?)"')

# Presses in a hundred. A contest is three of them: the attack, the answer and Apply.
MIXES = {
    "even": {"turn": 1, "counter": 1, "roll": 1},
    "evening": {
        "turn": 15,
        "message": 12,
        "roll": 10,
        "saved_roll": 16,
        "counter": 7,
        "sheet_edit": 8,
        "damage": 6,
        "condition": 4,
        "contest": 9,
        "fecht": 6,
        "match": 7,
    },
}


class Presses:
    """Each method says who presses what, and the text that every screen must then be sent."""

    def __init__(self, seed, seats):
        self.seed, self.seats = seed, seats
        self.storyteller, self.player = seats[0], seats[1]
        self.counter_steps = cycle([(1, "3 of 5"), (-1, "2 of 5")])
        self.hunger_steps, self.healing, self.numbers = cycle([1, -1]), cycle(["", "on"]), count()
        self.moves = list(seed.get("moves", []))
        self.has_acted = set()

    def takes(self, kind):
        only_at_some = {"fecht": self.seed.get("has_fecht"), "match": self.moves}
        return only_at_some.get(kind, True)

    @property
    def is_in_a_contest(self):
        return self._next_of_contest() is not None

    def turn(self):
        return self.storyteller, self._offered("turn-order", "order.next")[-1], "Up: "

    def counter(self):
        by, shown = next(self.counter_steps)
        return (
            self.player,
            {"press": "counter.step", "counter": self.seed["counter"], "by": by},
            shown,
        )

    def roll(self):
        return self.player, {"press": "feed.say", "text": "/roll 6d10>=6"}, "6d10"

    def message(self):
        return self.player, {"press": "feed.say", "text": "I try the *side* door."}, " door."

    def signal(self):
        return self.player, {"press": "signal.raise", "kind": "x-card", "to_table": "on"}, "X-card"

    def saved_roll(self):
        return self.player, self._own("roll.saved", name="Pistol"), "panel-feed"

    def sheet_edit(self):
        step = self._own("sheet.step", trait="Hunger", by=next(self.hunger_steps))
        return self.player, step, "panel-cast"

    def damage(self):
        marks = {"track": "Health", "kind": "superficial", "amount": 1, "heals": next(self.healing)}
        return self.storyteller, self._own("character.damage", **marks), "panel-cast"

    def condition(self):
        terms = {"name": f"Dazed {next(self.numbers)}", "ends": "hand"}
        return self.storyteller, self._own("condition.put", **terms), "panel-cast"

    def contest(self):
        if following := self._next_of_contest():
            return self.storyteller, following, "panel-contests"
        attack = self._own("contest.start", move="Pistol", target=self.seed["npc"])
        return self.player, attack, "panel-contests"

    def fecht(self):
        """The storyteller plays every fighter's turn, resolves, and goes on to the next phase."""
        for declaring in self._offered("fechtboard", "fecht.declare"):
            if (whose := (declaring["turn"], declaring["fighter"])) not in self.has_acted:
                self.has_acted.add(whose)
                move = declaring | {"label": "Strike", "roll": "Dexterity + Brawl", "ends": "on"}
                return self.storyteller, move, "panel-fechtboard"
        onward = ["fecht.force-end", "fecht.next-turn", "fecht.resolve", "fecht.go"]
        offered = next(filter(None, (self._offered("fechtboard", press) for press in onward)))
        return self.storyteller, offered[-1], "panel-fechtboard"

    def match(self):
        seat, key = self.moves.pop(0)
        move = self._offered("match", "match.move")[0] | {"seat": seat, "move": key}
        return self.seats[1 + seat], move, "panel-match"

    def _own(self, press, **fields):
        return {"press": press, "character": self.seed["own_character"], **fields}

    def _next_of_contest(self):
        steps = ["contest.answer", "offer.apply", "contest.close"]
        return next((form for press in steps for form in self._offered("contests", press)), None)

    def _offered(self, panel, press):
        """The forms in the storyteller's last update of a panel, as their hidden fields."""
        forms = FORM.findall(self.storyteller.updates.get(panel, ""))
        return [dict(FIELD.findall(fields)) for name, fields in forms if name == press]
