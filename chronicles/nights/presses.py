from chronicles.live.presses import press
from chronicles.live.viewers import Who
from chronicles.nights import actions, forms
from chronicles.tables import actions as tables


@press("blood.use", forms.UseForm, who=Who.EVERYONE, dialog="chronicles/nights/blood.html")
def use_blood(form: forms.UseForm) -> str:
    return actions.use_blood(form.member, **form.cleaned_data)


@press("blood.hunt", forms.HuntForm, who=Who.EVERYONE, dialog="chronicles/nights/hunt.html")
def hunt(form: forms.HuntForm) -> None:
    actions.hunt(form.member, **form.cleaned_data)


@press("night.begin", forms.NightForm)
def begin_night(form: forms.NightForm) -> str:
    actions.begin_night(form.member, form.table, **form.cleaned_data)
    return "A new night has begun."


@press("session.wrap-up", forms.WrapUpForm, dialog="chronicles/nights/wrap_up.html")
def wrap_up(form: forms.WrapUpForm) -> None:
    data = form.cleaned_data
    if data["skips"]:
        tables.end_session(data["session"])
        return
    actions.wrap_up(
        form.member,
        data["session"],
        tested=data["tested"],
        awarded=data["awarded"],
        points=data["points"] or 0,
        last_steps=data["last_steps"],
    )
