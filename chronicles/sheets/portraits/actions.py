from django.db import transaction

from chronicles.live.presses import Refusal
from chronicles.live.publishing import announce
from chronicles.sheets.models import CHARACTERS, Character
from chronicles.sheets.portraits.models import Portrait
from chronicles.tables.actions import lock


@transaction.atomic
def set_portrait(character: Character, data: bytes | None) -> None:
    lock(character.table_id)
    if not Character.objects.filter(pk=character.pk).exists():
        raise Refusal("That character is gone.")
    Portrait.objects.filter(character=character).delete()
    if data:
        Portrait.objects.create(table_id=character.table_id, character=character, data=data)
    announce(character.table_id, CHARACTERS)
