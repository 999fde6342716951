from chronicles.dice.chance import CannotAct
from chronicles.live.presses import press
from chronicles.live.viewers import Who
from chronicles.rolls import actions, forms, requests
from chronicles.rolls import saving_forms as saving
from chronicles.sheets import actions as sheets
from chronicles.sheets.forms import NamedForm


@press("roll.pool", forms.PoolForm, who=Who.EVERYONE)
def pool(form: forms.PoolForm) -> None:
    data = form.cleaned_data
    actions.roll(form.member, data["character"], form.intent(), secret=data["secret"])


@press("roll.check", forms.CheckForm, who=Who.EVERYONE, dialog="chronicles/rolls/check.html")
def check(form: forms.CheckForm) -> str:
    data = form.cleaned_data
    result = actions.roll(form.member, data["character"], form.intent(), secret=data["secret"])
    return result.outcome or result.in_brief


@press("roll.saved", NamedForm, who=Who.EVERYONE)
def use(form: NamedForm) -> str:
    return actions.use(form.member, **form.cleaned_data)


@press("roll.save", saving.SavedRollForm, who=Who.EVERYONE, dialog="chronicles/rolls/save.html")
def save(form: saving.SavedRollForm) -> None:
    data = form.cleaned_data
    sheets.save_roll(data["character"], form.saved_roll(), over=data["over"])


@press("roll.again", saving.CardForm, who=Who.EVERYONE, dialog="chronicles/rolls/again.html")
def again(form: saving.CardForm) -> None:
    is_secret = form.line.storytellers_only or bool(form.line.whisper_with_id)
    actions.roll(form.member, form.character(), form.intent(), secret=is_secret)


@press("roll.keep", saving.KeepForm, who=Who.EVERYONE)
def keep(form: saving.KeepForm) -> str:
    sheets.save_roll(form.character(), form.saved_roll())
    return "Saved on the sheet."


@press("roll.keep-secret", forms.SecrecyForm, who=Who.EVERYONE)
def keep_secret(form: forms.SecrecyForm) -> None:
    actions.keep_secret(form.member, **form.cleaned_data)


@press("roll.reroll", forms.RerollForm, who=Who.EVERYONE, dialog="chronicles/rolls/reroll.html")
def reroll(form: forms.RerollForm) -> None:
    actions.reroll(form.member, form.cleaned_data["roll"], set(form.cleaned_data["dice"]))


@press("roll.ask", forms.AskForm, dialog="chronicles/rolls/ask.html")
def ask(form: forms.AskForm) -> str:
    data = form.cleaned_data
    with actions.refusing(field="text"):
        intent = form.intent()
    unable: list[str] = []
    for character in data["characters"]:
        with actions.refusing(f"{character}: ", field="text"):
            try:
                requests.ask(character, intent, secret=data["secret"])
            except CannotAct:
                if len(unable) == len(data["characters"]) - 1:
                    raise
                unable.append(character.name)
    return f"Not asked, having no dice for it: {', '.join(unable)}." if unable else ""


@press("roll.answer", forms.AnswerForm, who=Who.EVERYONE, dialog="chronicles/rolls/answer.html")
def answer(form: forms.AnswerForm) -> str:
    return requests.answer(form.cleaned_data["request"], form.member, form.intent()).in_brief


@press("roll.withdraw", forms.RequestForm, who=Who.EVERYONE)
def withdraw(form: forms.RequestForm) -> None:
    requests.withdraw_by_hand(**form.cleaned_data)


@press("roll.settings", forms.SettingsForm, dialog="chronicles/rolls/settings.html")
def settings(form: forms.SettingsForm) -> str:
    actions.set_v6_success(form.table, **form.cleaned_data)
    return "Saved."
