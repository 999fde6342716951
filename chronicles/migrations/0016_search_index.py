from typing import Any

from django.db import migrations


def add_index(apps: Any, schema_editor: Any) -> None:
    """SQLite scans this instead of whole rows. PostgreSQL takes no entry as long as a message.

    The model cannot name an index for one database, so a later migration that rebuilds the table
    has to add it again. A test of the search notices if it is gone.
    """
    if schema_editor.connection.vendor == "sqlite":
        schema_editor.execute(
            "CREATE INDEX IF NOT EXISTS searched_lines"
            " ON chronicles_line (table_id, number, searched,"
            " kind, whisper_with_id, readers, storytellers_only)"
        )


class Migration(migrations.Migration):
    dependencies = [("chronicles", "0015_undo_through_history")]

    operations = [migrations.RunPython(add_index, migrations.RunPython.noop)]
