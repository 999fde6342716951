from chronicles.live.presses import press
from chronicles.live.viewers import Who
from chronicles.members import actions
from chronicles.members.models import Coterie
from chronicles.people.forms import (
    CoterieForm,
    LeaveForm,
    OwnNameForm,
    RemoveForm,
    RoleForm,
    SaveCoterieForm,
)


@press("member.set-role", RoleForm, dialog="chronicles/people/role.html")
def set_role(form: RoleForm) -> None:
    actions.set_role(form.cleaned_data["seat"], form.cleaned_data["role"])


@press("member.remove", RemoveForm, dialog="chronicles/people/remove.html")
def remove(form: RemoveForm) -> None:
    actions.remove(form.cleaned_data["seat"])
    if form.cleaned_data["renews_invitation"]:
        actions.renew_invitation(form.table.chronicle)
    if form.cleaned_data["revokes_shared_screen"]:
        actions.set_shared_screen(form.table.chronicle, "")


@press("member.leave", LeaveForm, who=Who.EVERYONE, dialog="chronicles/people/leave.html")
def leave(form: LeaveForm) -> None:
    actions.remove(form.member, takes_answers=not form.cleaned_data["leaves_answers"])


@press("member.rename", OwnNameForm, who=Who.EVERYONE, dialog="chronicles/people/rename.html")
def rename(form: OwnNameForm) -> None:
    actions.rename(form.member, form.cleaned_data["name"])


@press("coterie.save", SaveCoterieForm, dialog="chronicles/people/coterie.html")
def save_coterie(form: SaveCoterieForm) -> None:
    coterie = form.cleaned_data["coterie"] or Coterie(chronicle_id=form.table.pk)
    actions.save_coterie(coterie, form.cleaned_data["name"], form.cleaned_data["members"])


@press("coterie.delete", CoterieForm, dialog="chronicles/people/delete_coterie.html")
def delete_coterie(form: CoterieForm) -> None:
    actions.delete_coterie(form.cleaned_data["coterie"])
