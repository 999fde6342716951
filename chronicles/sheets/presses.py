from chronicles.live.presses import press
from chronicles.live.viewers import Who
from chronicles.sheets import actions
from chronicles.sheets.forms import CharacterForm, EditSheetForm, HandOverForm, SheetForm


@press("character.create", SheetForm, who=Who.EVERYONE, dialog="chronicles/sheets/new.html")
def create(form: SheetForm) -> None:
    actions.create_character(
        form.table,
        name=form.cleaned_data["name"],
        traits=form.changed_traits(),
        player=None if form.member.is_storyteller else form.member,
    )


@press("character.create-npc", SheetForm, dialog="chronicles/sheets/new_npc.html")
def create_npc(form: SheetForm) -> None:
    name = form.cleaned_data["name"]
    actions.create_character(form.table, name=name, traits=form.changed_traits(), is_npc=True)


@press("character.edit", EditSheetForm, who=Who.EVERYONE, dialog="chronicles/sheets/edit.html")
def edit(form: EditSheetForm) -> None:
    character = form.cleaned_data["character"]
    name = form.cleaned_data["name"] if "name" in form.changed_data else character.name
    actions.edit(character, name=name, traits=form.changed_traits())


@press("character.hand-over", HandOverForm, dialog="chronicles/sheets/hand_over.html")
def hand_over(form: HandOverForm) -> None:
    actions.hand_over(**form.cleaned_data)


@press("character.delete", CharacterForm, who=Who.EVERYONE, dialog="chronicles/sheets/delete.html")
def delete(form: CharacterForm) -> None:
    actions.delete(**form.cleaned_data)


@press("cast.bring-in", CharacterForm)
def bring_in(form: CharacterForm) -> None:
    actions.bring_in(**form.cleaned_data)


@press("cast.send-out", CharacterForm)
def send_out(form: CharacterForm) -> None:
    actions.send_out(**form.cleaned_data)
