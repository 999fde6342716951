from django import forms
from django.core.validators import MaxLengthValidator
from django.db.models import QuerySet

from chronicles.feed.models import MESSAGE_LENGTH
from chronicles.live import commands
from chronicles.members.models import Member
from chronicles.tables.press_forms import PressForm, RowField

TOO_LONG = "A message takes at most %(limit_value)d characters (it has %(show_value)d)."


def whisper_partners(form: PressForm) -> QuerySet[Member]:
    players = Member.objects.filter(chronicle=form.table.pk, role=Member.Role.PLAYER)
    return players if form.member.is_storyteller else players.filter(pk=form.member.pk)


class MessageForm(PressForm):
    text = forms.CharField(error_messages={"required": "Write something first."})
    whisper_with = RowField(
        whisper_partners, required=False, gone="They are no longer a player here. Nothing was sent."
    )

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"]
        longest = commands.LONGEST if commands.split(text) else MESSAGE_LENGTH
        MaxLengthValidator(longest, TOO_LONG)(text)
        return text
