from chronicles.live.presses import press
from chronicles.live.viewers import Who
from safety.answers import actions
from safety.answers.forms import EraseForm


@press("answers.erase", EraseForm, who=Who.EVERYONE, dialog="safety/erase.html")
def erase(form: EraseForm) -> str:
    actions.erase(form.member, form.cleaned_data["tools"])
    return "Erased."
