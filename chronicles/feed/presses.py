from chronicles.feed import actions
from chronicles.feed.forms import MessageForm
from chronicles.live.presses import press
from chronicles.live.viewers import Who


@press("feed.say", MessageForm, who=Who.EVERYONE)
def say(form: MessageForm) -> None:
    actions.say(form.member, **form.cleaned_data)
