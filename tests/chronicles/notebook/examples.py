from io import BytesIO

from PIL import Image

from chronicles.notebook import actions
from chronicles.pictures.rewriting import rewritten
from chronicles.sheets.portraits.actions import set_portrait
from tests.examples import EVERYONE, SECRET, Example


def picture_file(size=(40, 30), kind="PNG", mode="RGB", **options):
    Image.new(mode, size).save(file := BytesIO(), kind, **options)
    file.name = f"picture.{kind.lower()}"
    file.seek(0)
    return file


def write(person, title, **fields):
    person.presses("page.save", title=title, **fields)
    return person.table.pages.get(title=title)


def furnish(cast):
    """The player has their own note open, the storyteller a scene, and a handout is shown."""
    court = cast.chronicle.coteries.get(name="Court")
    note = write(cast.player, "A debt", text="I owe the *Sheriff*.", audience="everyone")
    actions.set_picture(note, rewritten(picture_file(), 100))
    set_portrait(cast.table.characters.get(name="Mara"), rewritten(picture_file(), 32))
    write(cast.other_player, f"{SECRET} diary", text=SECRET, audience="author")
    write(cast.storyteller, f"{SECRET} of the Court", audience="coterie", coterie=court)
    write(
        cast.storyteller,
        f"{SECRET} for Ben",
        audience="players",
        players=[cast.other_player.member],
    )
    letter = write(cast.storyteller, "Letter", text="Come at midnight.", audience="everyone")
    npcs = list(cast.table.characters.filter(is_npc=True))
    write(cast.storyteller, f"{SECRET} scene", text=SECRET, cast=npcs, handout=letter)
    cast.storyteller.presses("page.show", page=letter)


def note(cast):
    return {"page": cast.table.pages.get(title="A debt")}


EXAMPLES = {
    "page.save": Example(EVERYONE),
    "page.open": Example(EVERYONE),
    "page.delete": Example(EVERYONE, note),
    "page.remove-picture": Example(EVERYONE, note),
    "page.stage": Example(data=lambda cast: {"page": cast.table.pages.exclude(handout=None)[0]}),
    "line.mark": Example(EVERYONE, lambda cast: {"is_marked": "on"}),
}
