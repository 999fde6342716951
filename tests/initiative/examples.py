from initiative.models import Run
from tests.examples import Example


def furnish(cast):
    characters = list(cast.table.characters.filter(name__in=["Mara", "Sheriff"]))
    cast.storyteller.presses("order.add-from-session", characters=characters)
    cast.storyteller.presses("order.add-custom", name="Fire")
    cast.storyteller.presses("order.start")


EXAMPLES = {
    "order.start": Example(prepare=lambda cast: cast.storyteller.presses("order.end")),
    "order.next": Example(data=lambda cast: {"turn": Run.objects.get(table=cast.table).turn}),
}
