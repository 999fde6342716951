import uuid

import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.db import migrations, models

import fecht.course.models
import fecht.phases.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("chronicles", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Fecht",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "opens_turns",
                    models.BooleanField(default=False, verbose_name="each turn opens by itself"),
                ),
                (
                    "sides",
                    models.JSONField(default=fecht.course.models.first_sides, editable=False),
                ),
                ("stored", models.JSONField(editable=False, verbose_name="phases")),
                ("round", models.PositiveIntegerField(default=0, editable=False)),
                ("phase_number", models.PositiveIntegerField(default=1, editable=False)),
                ("step", models.PositiveIntegerField(default=0, editable=False)),
                ("turn", models.UUIDField(default=uuid.uuid4, editable=False)),
                ("reached", models.JSONField(editable=False, null=True)),
                ("history", models.JSONField(default=list, editable=False)),
                (
                    "started_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                (
                    "game_master",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="chronicles.member",
                    ),
                ),
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="chronicles.table",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="FechtSettings",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "players_may_start",
                    models.BooleanField(default=False, verbose_name="players may start a fecht"),
                ),
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="chronicles.table",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "fecht settings",
            },
        ),
        migrations.CreateModel(
            name="Fighter",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("side", models.CharField(blank=True, max_length=40)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("fighting", "Fighting"),
                            ("skipped", "Sitting out"),
                            ("dead", "Dead"),
                        ],
                        default="fighting",
                        max_length=10,
                    ),
                ),
                (
                    "expression",
                    models.CharField(
                        blank=True,
                        help_text="Empty: the sheet’s.",
                        max_length=200,
                        verbose_name="standing initiative",
                    ),
                ),
                ("is_negative", models.BooleanField(default=False)),
                ("reaction", models.FloatField(editable=False, null=True)),
                (
                    "joined_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                ("rolled", models.FloatField(default=0, editable=False)),
                ("rolled_hidden", models.BooleanField(default=False, editable=False)),
                ("initiative", models.FloatField(default=0, editable=False)),
                ("split", models.BigIntegerField(default=0, editable=False)),
                ("lot", models.IntegerField(default=0, editable=False)),
                ("overridden", models.BooleanField(default=False, editable=False)),
                ("has_gone", models.BooleanField(default=False, editable=False)),
                (
                    "turn",
                    models.CharField(
                        choices=[
                            ("none", "Not in the open turn"),
                            ("awaited", "Awaited"),
                            ("done", "Done"),
                        ],
                        default="none",
                        editable=False,
                        max_length=10,
                    ),
                ),
                ("public_pick", models.PositiveSmallIntegerField(editable=False, null=True)),
                (
                    "character",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="chronicles.character",
                    ),
                ),
                (
                    "fecht",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fighters",
                        to="fecht.fecht",
                    ),
                ),
                (
                    "runner",
                    models.ForeignKey(
                        blank=True,
                        help_text="Unless a player has the sheet. With nobody, the game master runs them.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="chronicles.member",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fighters",
                        to="chronicles.table",
                    ),
                ),
            ],
            options={
                "ordering": ["joined_at", "name"],
            },
        ),
        migrations.CreateModel(
            name="PrivatePick",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("button", models.PositiveSmallIntegerField()),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="chronicles.member",
                    ),
                ),
                (
                    "fighter",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="fecht.fighter",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="private_picks",
                        to="chronicles.table",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Manoeuvre",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("label", models.CharField(blank=True, max_length=120)),
                ("roll", models.CharField(blank=True, max_length=200)),
                ("comment", models.CharField(blank=True, max_length=200)),
                ("counts_successes", models.BooleanField(default=False)),
                ("symbol", models.CharField(blank=True, editable=False, max_length=100)),
                ("sequence", models.PositiveIntegerField(editable=False)),
                ("reply_to", models.IntegerField(editable=False, null=True)),
                ("number", models.IntegerField(editable=False, null=True)),
                ("reply", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("resolved", "Resolved"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="waiting",
                        editable=False,
                        max_length=10,
                    ),
                ),
                ("outcome", models.CharField(blank=True, editable=False, max_length=100)),
                (
                    "fecht",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="manoeuvres",
                        to="fecht.fecht",
                    ),
                ),
                (
                    "fighter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="manoeuvres",
                        to="fecht.fighter",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="manoeuvres",
                        to="chronicles.table",
                    ),
                ),
            ],
            options={
                "ordering": ["sequence"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("fecht", "number", "reply"), name="slot_unique"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("number", 0), _negated=True),
                            ("number", None),
                            _connector="OR",
                        ),
                        name="no_slot_zero",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="PhaseList",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                (
                    "stored",
                    models.JSONField(
                        validators=[fecht.phases.models.validate_phases], verbose_name="phases"
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="chronicles.member",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="phase_lists",
                        to="chronicles.table",
                    ),
                ),
            ],
            options={
                "ordering": [django.db.models.functions.text.Lower("name")],
                "constraints": [
                    models.UniqueConstraint(
                        models.F("table"),
                        django.db.models.functions.text.Lower("name"),
                        name="phase_list_name_unique",
                    )
                ],
            },
        ),
    ]
