import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("chronicles", "0001_initial"),
        ("safety", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="limits",
            name="is_renewed",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="limits",
            name="may_lapse",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="limits",
            name="seat",
            field=models.UUIDField(null=True),
        ),
        migrations.AddField(
            model_name="reply",
            name="held_back",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="reply",
            name="is_carried",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="reply",
            name="seat",
            field=models.UUIDField(null=True),
        ),
        migrations.AddField(
            model_name="signal",
            name="ballot",
            field=models.UUIDField(null=True),
        ),
        migrations.AlterField(
            model_name="limits",
            name="member",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="chronicles.member",
            ),
        ),
        migrations.AlterField(
            model_name="reply",
            name="member",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="chronicles.member",
            ),
        ),
    ]
