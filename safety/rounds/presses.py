from chronicles.live.presses import press
from chronicles.live.viewers import Who
from safety.rounds import actions
from safety.rounds.forms import CloseForm, OpenForm, ReplyForm
from safety.rounds.template_form import TemplateForm


@press("safety-round.edit-template", TemplateForm, dialog="safety/rounds/template.html")
def edit_template(form: TemplateForm) -> str:
    actions.save_template(form.table, form.questions)
    return "Saved for the next round that you open."


@press("safety-round.open", OpenForm)
def open_round(form: OpenForm) -> None:
    actions.open_round(form.table, **form.cleaned_data)


@press("safety-round.close", CloseForm, dialog="safety/rounds/close.html")
def close_round(form: CloseForm) -> None:
    actions.close_round(form.cleaned_data["round"])


@press("safety-round.reply", ReplyForm, who=Who.EVERYONE, dialog="safety/rounds/reply.html")
def reply(form: ReplyForm) -> str:
    data = form.cleaned_data
    actions.reply(data["round"], form.member, form.answers(), agrees_to_show=data["agrees_to_show"])
    return "Saved. Nobody is told that you answered."
