from typing import Any

from django.db import migrations
from django.db.models import F


def note_seats(apps: Any, schema_editor: Any) -> None:
    for name in ("Limits", "Reply"):
        apps.get_model("safety", name).objects.update(seat=F("member"))


class Migration(migrations.Migration):
    dependencies = [
        ("safety", "0002_answers_outlast_seats"),
    ]

    operations = [migrations.RunPython(note_seats, migrations.RunPython.noop)]
