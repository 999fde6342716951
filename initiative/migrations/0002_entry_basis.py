from typing import Any

from django.db import migrations, models

STEPS = ["Close combat already joined", "Ranged combat", "New close combat", "Everything else"]
WORKINGS = {"typed": ["typed in"], "step": STEPS, "to-be-typed": ["type one, or move them by hand"]}


def key_by_working(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("initiative", "Entry").objects.using(schema_editor.connection.alias)
    for basis, workings in WORKINGS.items():
        entries.filter(working__in=workings).update(basis=basis)


class Migration(migrations.Migration):
    dependencies = [
        ("initiative", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="basis",
            field=models.CharField(blank=True, editable=False, max_length=12),
        ),
        migrations.RunPython(key_by_working, migrations.RunPython.noop),
    ]
