from chronicles.live.presses import press
from chronicles.sheets import actions
from chronicles.sheets.groups.forms import GroupForm
from chronicles.sheets.groups.rules import GROUP


@press("cast.group", GroupForm, dialog="chronicles/sheets/group.html")
def put_in_group(form: GroupForm) -> None:
    data = form.cleaned_data
    for npc in {data["character"], *data["others"]}:
        actions.describe(npc, {GROUP: data["group"]})
