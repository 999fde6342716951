from chronicles.experience import actions, forms
from chronicles.live.presses import press
from chronicles.live.viewers import Who


@press(
    "experience.ask", forms.AskForm, who=Who.EVERYONE, dialog="chronicles/experience/ledger.html"
)
def ask(form: forms.AskForm) -> str:
    character, purchase = form.cleaned_data["character"], form.purchase
    if form.member.is_storyteller and purchase.terms["price"] is not None:
        return actions.buy(form.member, character, purchase)
    actions.ask(character, purchase)
    return (
        "Set its price."
        if form.member.is_storyteller
        else "Asked. The feed will tell you the answer."
    )


@press("experience.award", forms.AwardForm)
def award(form: forms.AwardForm) -> str:
    data = form.cleaned_data
    actions.award([data["character"]], data["points"], data["note"])
    return f"{data['character']} has {data['character'].sheet.experience.left} to spend."
