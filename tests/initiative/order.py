"""A storyteller's hands on the order, by the names in it."""

from chronicles.sheets.conditions.models import Condition
from initiative import queries


class Order:
    def __init__(self, cast, names=""):
        self.cast, self.table = cast, cast.table
        for name in names:
            self.press("add-custom", name=name)

    def __getitem__(self, name):
        return next(entry for entry in self.entries if str(entry) == name)

    @property
    def entries(self):
        return queries.entries(self.table.pk)

    @property
    def names(self):
        return [str(entry) for entry in self.entries]

    @property
    def run(self):
        return queries.run(self.table.pk)

    @property
    def at(self):
        """Such as B2, for B's turn in round 2."""
        return (run := self.run) and f"{run.up}{run.round}"

    @property
    def rounds_left(self):
        return dict(Condition.objects.filter(table=self.table).values_list("name", "rounds_left"))

    def tries(self, press, who=None, /, **data):
        if who:
            data["entry"] = self[who]
        if press in ("next", "previous") and (run := self.run):
            data.setdefault("turn", run.turn)
        return self.cast.storyteller.tries(f"order.{press}", **data)

    def press(self, press, who=None, /, **data):
        reply = self.tries(press, who, **data)
        assert reply.ok, reply

    def play_to(self, moment):
        if not self.run:
            self.press("start")
        while self.at != moment:
            assert self.run.round < 10
            self.press("next")

    def afflict(self, who, name, rounds):
        self.press("put-condition", who, name=name, ends="rounds", rounds=rounds)

    def add_cast(self):
        self.press("add-from-session", characters=list(self.table.characters.filter(in_cast=True)))
