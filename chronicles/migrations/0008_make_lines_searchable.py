from typing import Any

from django.db import migrations

from chronicles.feed.searching import plain

AT_ONCE = 2000


def make_searchable(apps: Any, schema_editor: Any) -> None:
    lines = apps.get_model("chronicles", "Line").objects.order_by("pk")
    as_stored = lines.model._meta.pk.get_db_prep_value
    connection, left = schema_editor.connection, lines
    while batch := list(left.values_list("pk", "author_name", "text")[:AT_ONCE]):
        with connection.cursor() as cursor:
            cursor.executemany(
                "UPDATE chronicles_line SET searched = %s WHERE id = %s",
                [(plain(f"{name} {text}"), as_stored(pk, connection)) for pk, name, text in batch],
            )
        left = lines.filter(pk__gt=batch[-1][0])


class Migration(migrations.Migration):
    dependencies = [
        ("chronicles", "0007_notebook"),
    ]

    operations = [migrations.RunPython(make_searchable, migrations.RunPython.noop)]
