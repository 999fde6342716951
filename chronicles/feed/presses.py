from difflib import get_close_matches

from chronicles.feed import actions
from chronicles.feed.forms import MessageForm
from chronicles.live import commands, tools
from chronicles.live.presses import Refusal, press
from chronicles.live.viewers import Who


@press("feed.say", MessageForm, who=Who.EVERYONE)
def say(form: MessageForm) -> str | None:
    if not (typed := commands.split(form.cleaned_data["text"])):
        actions.say(form.member, **form.cleaned_data)
        return None
    name, rest = typed
    if command := tools.commands().get(name):
        return command.run(form, rest)
    # Said aloud, a mistyped command could give away a secret roll or pick.
    near = get_close_matches(name, tools.commands(), n=1)
    raise Refusal(
        f"There is no command {name[:40]}." + (f" Did you mean {near[0]}?" if near else "")
    )
