from typing import Any

from django.db import migrations, models


def publish_what_is_shared(apps: Any, schema_editor: Any) -> None:
    designs = apps.get_model("workshop", "Design").objects.using(schema_editor.connection.alias)
    designs.filter(is_shared=True).update(published=models.F("playable"))


class Migration(migrations.Migration):
    dependencies = [("workshop", "0002_publishing_and_comparisons")]

    operations = [migrations.RunPython(publish_what_is_shared, migrations.RunPython.noop)]
