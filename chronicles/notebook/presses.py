from chronicles.live.presses import press
from chronicles.live.viewers import Who
from chronicles.notebook import actions, forms
from chronicles.tables.press_forms import PressForm


@press("page.save", forms.PageForm, who=Who.EVERYONE, dialog="chronicles/notebook/edit.html")
def save(form: forms.PageForm) -> str | None:
    if not (page := form.cleaned_data["page"]):
        actions.create(form.member, **form.changes())
    elif actions.edit(page, form.changes(), base=form.base_text()):
        return "Saved. Somebody else wrote here meanwhile, and both your changes are kept."
    return None


@press("page.open", forms.OpenForm, who=Who.EVERYONE)
def open_page(form: forms.OpenForm) -> None:
    actions.open_page(form.member, form.cleaned_data["page"])


@press("page.delete", forms.ManagedForm, who=Who.EVERYONE, dialog="chronicles/notebook/delete.html")
def delete(form: forms.ManagedForm) -> None:
    actions.delete(form.cleaned_data["page"])


@press("page.remove-picture", forms.WritableForm, who=Who.EVERYONE)
def remove_picture(form: forms.WritableForm) -> None:
    actions.set_picture(form.cleaned_data["page"], None)


@press("page.stage", forms.ManagedForm)
def stage(form: forms.ManagedForm) -> None:
    actions.stage(form.cleaned_data["page"])


@press("page.show", forms.ShowForm, dialog="chronicles/notebook/show.html")
def show(form: forms.ShowForm) -> None:
    actions.show(form.cleaned_data["page"])


@press("showing.put-away", PressForm)
def put_away(form: PressForm) -> None:
    actions.put_away(form.table.pk)


@press("line.mark", forms.MarkForm, who=Who.EVERYONE)
def mark(form: forms.MarkForm) -> None:
    actions.mark(**form.cleaned_data)
