from chronicles.live.presses import press
from chronicles.live.viewers import Who
from chronicles.sheets.history import actions
from chronicles.sheets.history.forms import UndoForm


@press("change.undo", UndoForm, who=Who.EVERYONE, dialog="chronicles/sheets/history.html")
def undo(form: UndoForm) -> str:
    actions.undo(form.cleaned_data["change"])
    return "Undone."
