import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("chronicles", "0003_discarding_and_undoing_limits"),
    ]

    operations = [
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("has_landed", models.BooleanField()),
                ("message", models.TextField(blank=True)),
                ("day", models.DateField(db_index=True, default=django.utils.timezone.localdate)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="line",
            name="readers",
            field=models.JSONField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="seatlink",
            name="made_by",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="chronicles.member",
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="folded_username",
            field=models.TextField(blank=True, editable=False, null=True, unique=True),
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("form_key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("browser_key", models.CharField(blank=True, db_index=True, max_length=64)),
                ("session_hash", models.CharField(blank=True, max_length=128)),
                ("location", models.TextField(blank=True)),
                ("sent_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
