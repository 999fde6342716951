from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("chronicles", "0014_offers_of_deeds")]

    operations = [
        # It held counts of marks, which are no ids.
        migrations.RemoveField(model_name="offer", name="changes"),
        migrations.AddField(
            model_name="offer", name="changes", field=models.JSONField(default=list, editable=False)
        ),
    ]
