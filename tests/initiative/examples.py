from initiative.models import Run
from tests.examples import SECRET, Example


def furnish(cast):
    characters = list(cast.table.characters.filter(name__in=["Mara", "Sheriff"]))
    cast.storyteller.presses("order.add-from-session", characters=characters)
    cast.storyteller.presses("order.add-custom", name="Fire")
    cast.storyteller.presses("order.add-custom", name=SECRET, sight="hidden")
    cast.storyteller.presses("order.start")


def turn(cast):
    return {"turn": Run.objects.get(table=cast.table).turn}


def the_cast(cast):
    return {"characters": list(cast.table.characters.filter(in_cast=True, entry=None))}


def fill_and_overrule(cast):
    cast.storyteller.presses("order.fill", rule="initiative-rating")
    cast.storyteller.presses("order.number", entry=cast.table.entries.first(), number=20)


EXAMPLES = {
    "order.add-from-session": Example(data=the_cast),
    "order.start": Example(prepare=lambda cast: cast.storyteller.presses("order.end")),
    "order.next": Example(data=turn),
    "order.previous": Example(
        data=turn, prepare=lambda cast: cast.storyteller.presses("order.next", **turn(cast))
    ),
    "order.score": Example(prepare=fill_and_overrule),
    "order.mark": Example(data=lambda cast: {"is_out": "true"}),
    "order.hide": Example(data=lambda cast: {"sight": "hidden"}),
}
