from fecht.course.models import Fecht
from tests.examples import EVERYONE, Example
from tests.fecht.scenes import STANCES, fecht, fighter, muster, now, pick, types


def furnish(cast):
    """Orc's Slash is in slot 1, and a second turn waits for Anna and Orc."""
    muster(cast, STANCES | {"reactOnly": 0}, {"name": "Aftermath"})
    types(cast.storyteller, "!turn @Orc", "!r Slash: 1d6", "!endturn", "!turn @Orc @Anna")
    cast.storyteller.presses("fecht.allow-players")


def run(*lines):
    return lambda cast: types(cast.storyteller, *lines)


def slash(cast):
    return cast.table.manoeuvres.first()


def hers(cast):
    return next(each for each in fecht(cast).everybody() if each.run_by == cast.player.member.pk)


def her_move(cast):
    return {"fighter": hers(cast), "turn": fecht(cast).turn, "label": "Dodge"}


def labelled(*fields):
    """Notation takes any text in square brackets."""
    return lambda cast, markup: dict.fromkeys(fields, f"1d6 [{markup}]")


EXAMPLES = {
    "fecht.allow-players": Example(data=lambda cast: {"players_may_start": "on"}),
    "fecht.start": Example(prepare=lambda cast: Fecht.objects.filter(table=cast.table).delete()),
    "fecht.use-phases": Example(prepare=run("!res all")),
    "fecht.go": Example(data=lambda cast: now(cast) | {"to": "1.2", "drop": "on"}),
    "fecht.join": Example(EVERYONE, lambda cast: {"names": "Hound"}),
    "fecht.edit-fighter": Example(
        EVERYONE,
        lambda cast: {"fighter": hers(cast), "side": "Side B", "expression": "1d6"},
        with_markup=lambda cast, markup: labelled("expression")(cast, markup) | {"temporary": ""},
    ),
    "fecht.set-state": Example(EVERYONE, lambda cast: {"fighter": hers(cast), "state": "skipped"}),
    "fecht.remove-fighter": Example(data=lambda cast: {"fighter": hers(cast)}),
    "fecht.put-condition": Example(data=lambda cast: {"fighter": fighter(cast, "Orc")}),
    "fecht.next-turn": Example(data=now, prepare=run("!endturnall")),
    "fecht.force-end": Example(data=now),
    "fecht.pick": Example(EVERYONE, lambda cast: pick(cast, hers(cast).name, 0)),
    "fecht.declare": Example(EVERYONE, her_move, with_markup=labelled("roll")),
    "fecht.reply": Example(
        EVERYONE, lambda cast: her_move(cast) | {"to": slash(cast)}, with_markup=labelled("roll")
    ),
    "fecht.edit": Example(data=lambda cast: {"label": "Stab"}, with_markup=labelled("roll")),
}
