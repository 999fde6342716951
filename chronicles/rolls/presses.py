from chronicles.live.presses import press
from chronicles.live.viewers import Who
from chronicles.rolls import actions, forms, requests


@press("roll.pool", forms.PoolForm, who=Who.EVERYONE)
def pool(form: forms.PoolForm) -> None:
    data = form.cleaned_data
    actions.roll(form.member, data["character"], form.intent(), secret=data["secret"])


@press("roll.check", forms.CheckForm, who=Who.EVERYONE, dialog="chronicles/rolls/check.html")
def check(form: forms.CheckForm) -> None:
    data = form.cleaned_data
    actions.roll(form.member, data["character"], form.intent(), secret=data["secret"])


@press("roll.keep-secret", forms.SecrecyForm, who=Who.EVERYONE)
def keep_secret(form: forms.SecrecyForm) -> None:
    actions.keep_secret(form.member, **form.cleaned_data)


@press("roll.reroll", forms.RerollForm, who=Who.EVERYONE, dialog="chronicles/rolls/reroll.html")
def reroll(form: forms.RerollForm) -> None:
    actions.reroll(form.member, form.cleaned_data["roll"], set(form.cleaned_data["dice"]))


@press("roll.ask", forms.AskForm, dialog="chronicles/rolls/ask.html")
def ask(form: forms.AskForm) -> None:
    data = form.cleaned_data
    with actions.refusing(field="text"):
        intent = form.intent()
    for character in data["characters"]:
        with actions.refusing(f"{character}: ", field="text"):
            requests.ask(character, intent, secret=data["secret"])


@press("roll.answer", forms.AnswerForm, who=Who.EVERYONE, dialog="chronicles/rolls/answer.html")
def answer(form: forms.AnswerForm) -> None:
    requests.answer(form.cleaned_data["request"], form.member, form.intent())


@press("roll.withdraw", forms.RequestForm)
def withdraw(form: forms.RequestForm) -> None:
    requests.withdraw_by_hand(**form.cleaned_data)


@press("roll.settings", forms.SettingsForm, dialog="chronicles/rolls/settings.html")
def settings(form: forms.SettingsForm) -> str:
    actions.set_v6_success(form.table, **form.cleaned_data)
    return "Saved."
