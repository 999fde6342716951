from chronicles.live.presses import press
from chronicles.live.viewers import Who
from safety.limits import actions, forms


def _save(form: forms.LimitsForm) -> str:
    agrees = form.cleaned_data["agrees_to_show"]
    actions.save(form.member, form.tool, form.marks(), agrees_to_show=agrees)
    return "Saved. Nobody is told that you answered."


@press("limits.save-lines", forms.LinesForm, who=Who.EVERYONE, dialog="safety/limits/lines.html")
def save_lines(form: forms.LinesForm) -> str:
    return _save(form)


@press(
    "limits.save-checklist",
    forms.ChecklistForm,
    who=Who.EVERYONE,
    dialog="safety/limits/checklist.html",
)
def save_checklist(form: forms.ChecklistForm) -> str:
    return _save(form)


@press("theme.add", forms.NewThemeForm, who=Who.EVERYONE)
def add_theme(form: forms.NewThemeForm) -> str:
    actions.add_theme(form.table, **form.cleaned_data)
    return "Added, without your name. You can mark it now."


@press("theme.remove", forms.ThemeForm)
def remove_theme(form: forms.ThemeForm) -> None:
    actions.remove_theme(**form.cleaned_data)
