from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("chronicles", "0009_saved_rolls_and_modifiers"),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="whispers_from",
            field=models.PositiveBigIntegerField(
                default=0,
                help_text="Whispers before this line of the feed are closed to the seat, because it was moved by a link whose maker could not read them. 0 opens them again.",
            ),
        ),
    ]
