from chronicles.live.presses import press
from chronicles.live.viewers import Who
from chronicles.members.models import Member
from chronicles.sheets import actions, forms
from chronicles.sheets.conviction_forms import ConvictionsForm
from chronicles.sheets.models import Character


@press(
    "character.create",
    forms.NewCharacterForm,
    who=Who.EVERYONE,
    dialog="chronicles/sheets/new.html",
)
def create(form: forms.NewCharacterForm) -> str | None:
    player = None if form.member.is_storyteller else form.member
    character = actions.create_character(form.table, form.sheet(), player=player)
    actions.open_sheet(form.member, character, editing=True)
    return _namesake_warning(form.member, character)


@press("character.create-npc", forms.NewNpcForm, dialog="chronicles/sheets/new_npc.html")
def create_npc(form: forms.NewNpcForm) -> str | None:
    npc = actions.create_character(form.table, form.sheet())
    copies = [actions.duplicate(npc) for _ in range(1, form.cleaned_data["how_many"] or 1)]
    if form.cleaned_data["in_cast"]:
        actions.bring_in(npc, *copies)
    twins = [] if npc.pools else copies
    actions.open_sheet(form.member, npc, editing=not npc.pools, twins=twins)
    filled = "The others get the same dots when you press Done." if twins else None
    return _namesake_warning(form.member, npc) or filled


@press("character.duplicate", forms.NpcForm)
def duplicate(form: forms.NpcForm) -> str:
    return f"Made {actions.duplicate(**form.cleaned_data)}."


@press(
    "character.edit", forms.DetailsForm, who=Who.EVERYONE, dialog="chronicles/sheets/details.html"
)
def edit(form: forms.DetailsForm) -> str | None:
    character, changes = form.cleaned_data["character"], form.changes()
    actions.describe(character, **changes)
    return _namesake_warning(form.member, character) if "name" in changes else None


@press("character.hand-over", forms.HandOverForm, dialog="chronicles/sheets/hand_over.html")
def hand_over(form: forms.HandOverForm) -> None:
    actions.hand_over(**form.cleaned_data)


@press(
    "character.delete",
    forms.CharacterForm,
    who=Who.EVERYONE,
    dialog="chronicles/sheets/delete.html",
)
def delete(form: forms.CharacterForm) -> None:
    actions.delete(**form.cleaned_data)


@press(
    "character.damage", forms.DamageForm, who=Who.EVERYONE, dialog="chronicles/sheets/damage.html"
)
def damage(form: forms.DamageForm) -> str | None:
    data = form.cleaned_data
    marks = data["character"], data["track"], data["kind"], data["amount"]
    if data["heals"]:
        actions.heal(*marks)
        return None
    return actions.hurt(*marks, halve=data["halve"])


@press("sheet.open", forms.OpenForm, who=Who.EVERYONE)
def open_sheet(form: forms.OpenForm) -> None:
    actions.open_sheet(form.member, **form.cleaned_data)


@press("sheet.set", forms.DotsForm, who=Who.EVERYONE)
def set_dots(form: forms.DotsForm) -> None:
    actions.set_dots(**form.cleaned_data)


@press("sheet.step", forms.StepForm, who=Who.EVERYONE)
def step(form: forms.StepForm) -> None:
    actions.step(**form.cleaned_data)


@press(
    "sheet.add-trait",
    forms.AddTraitForm,
    who=Who.EVERYONE,
    dialog="chronicles/sheets/add_trait.html",
)
def add_trait(form: forms.AddTraitForm) -> None:
    actions.add_trait(**form.cleaned_data)


@press("sheet.remove-trait", forms.TraitForm, who=Who.EVERYONE)
def remove_trait(form: forms.TraitForm) -> None:
    actions.remove_trait(**form.cleaned_data)


@press(
    "sheet.name-under", forms.NamingForm, who=Who.EVERYONE, dialog="chronicles/sheets/naming.html"
)
def name_under(form: forms.NamingForm) -> None:
    actions.name_under(**form.cleaned_data)


@press(
    "sheet.add-modifier",
    forms.ModifierForm,
    who=Who.EVERYONE,
    dialog="chronicles/sheets/modifier.html",
)
def add_modifier(form: forms.ModifierForm) -> None:
    actions.put_modifier(form.cleaned_data["character"], form.modifier())


@press("sheet.switch-modifier", forms.SwitchForm, who=Who.EVERYONE)
def switch_modifier(form: forms.SwitchForm) -> None:
    actions.switch_modifier(**form.cleaned_data)


@press("sheet.remove-modifier", forms.NamedForm, who=Who.EVERYONE)
def remove_modifier(form: forms.NamedForm) -> None:
    actions.remove_modifier(**form.cleaned_data)


@press("sheet.forget-roll", forms.NamedForm, who=Who.EVERYONE)
def forget_roll(form: forms.NamedForm) -> None:
    actions.forget_roll(**form.cleaned_data)


@press(
    "sheet.convictions",
    ConvictionsForm,
    who=Who.EVERYONE,
    dialog="chronicles/sheets/convictions.html",
)
def set_convictions(form: ConvictionsForm) -> None:
    actions.write(form.cleaned_data["character"], convictions=form.convictions())


@press("cast.bring-in", forms.CharacterForm)
def bring_in(form: forms.CharacterForm) -> None:
    actions.bring_in(**form.cleaned_data)


@press("cast.send-out", forms.CharacterForm)
def send_out(form: forms.CharacterForm) -> None:
    actions.send_out(**form.cleaned_data)


def _namesake_warning(member: Member, character: Character) -> str | None:
    others = Character.objects.known_to(member).exclude(pk=character.pk)
    if character.name.casefold() in map(str.casefold, others.values_list("name", flat=True)):
        return f"Another character is called {character}. Rename one, so that they are told apart."
    return None
