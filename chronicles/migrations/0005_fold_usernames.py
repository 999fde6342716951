import unicodedata
from typing import Any

from django.db import migrations


def fold_usernames(apps: Any, schema_editor: Any) -> None:
    """Of two accounts that differ by case alone, the earlier gets the folded name."""
    users, taken = apps.get_model("chronicles", "User").objects, set()
    for pk, username in list(users.order_by("pk").values_list("pk", "username")):
        folded = unicodedata.normalize("NFKC", username).casefold()
        if folded not in taken:
            taken.add(folded)
            users.filter(pk=pk).update(folded_username=folded)


class Migration(migrations.Migration):
    dependencies = [
        ("chronicles", "0004_receipts_and_readers"),
    ]

    operations = [migrations.RunPython(fold_usernames, migrations.RunPython.noop)]
