import uuid

import django.db.models.deletion
import django.db.models.functions.text
from django.db import migrations, models

import chronicles.feed.searching


class Migration(migrations.Migration):
    dependencies = [
        ("chronicles", "0006_extra_levels"),
    ]

    operations = [
        migrations.CreateModel(
            name="OpenPage",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Page",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("by_storyteller", models.BooleanField(default=False)),
                ("title", models.CharField(max_length=80)),
                ("text", models.TextField(blank=True)),
                ("searched", chronicles.feed.searching.SearchField(default="", editable=False)),
                (
                    "audience",
                    models.CharField(
                        choices=[
                            ("author", "Only me"),
                            ("storyteller", "The storyteller"),
                            ("players", "Chosen players"),
                            ("coterie", "A coterie"),
                            ("everyone", "Everyone"),
                        ],
                        default="storyteller",
                        max_length=20,
                    ),
                ),
            ],
            options={
                "ordering": [django.db.models.functions.text.Lower("title"), "pk"],
            },
        ),
        migrations.CreateModel(
            name="PagePicture",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("data", models.BinaryField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Portrait",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("data", models.BinaryField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Showing",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="line",
            name="notable",
            field=models.CharField(
                blank=True,
                choices=[("scene", "Scene"), ("marked", "Marked"), ("wound", "Wound")],
                editable=False,
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="line",
            name="searched",
            field=chronicles.feed.searching.SearchField(default="", editable=False),
        ),
        migrations.AddIndex(
            model_name="line",
            index=models.Index(fields=["table", "notable", "number"], name="notable_lines"),
        ),
        migrations.AddField(
            model_name="openpage",
            name="member",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="chronicles.member",
            ),
        ),
        migrations.AddField(
            model_name="openpage",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="chronicles.table"
            ),
        ),
        migrations.AddField(
            model_name="page",
            name="author",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="chronicles.member",
            ),
        ),
        migrations.AddField(
            model_name="page",
            name="cast",
            field=models.ManyToManyField(blank=True, related_name="+", to="chronicles.character"),
        ),
        migrations.AddField(
            model_name="page",
            name="coterie",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="chronicles.coterie",
            ),
        ),
        migrations.AddField(
            model_name="page",
            name="handout",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="chronicles.page",
            ),
        ),
        migrations.AddField(
            model_name="page",
            name="players",
            field=models.ManyToManyField(blank=True, related_name="+", to="chronicles.member"),
        ),
        migrations.AddField(
            model_name="page",
            name="sums_up",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="chronicles.session",
            ),
        ),
        migrations.AddField(
            model_name="page",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="pages",
                to="chronicles.table",
            ),
        ),
        migrations.AddField(
            model_name="openpage",
            name="page",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="chronicles.page"
            ),
        ),
        migrations.AddField(
            model_name="pagepicture",
            name="page",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="picture",
                to="chronicles.page",
            ),
        ),
        migrations.AddField(
            model_name="pagepicture",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="chronicles.table"
            ),
        ),
        migrations.AddField(
            model_name="portrait",
            name="character",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="portrait",
                to="chronicles.character",
            ),
        ),
        migrations.AddField(
            model_name="portrait",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="chronicles.table"
            ),
        ),
        migrations.AddField(
            model_name="showing",
            name="page",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="chronicles.page",
            ),
        ),
        migrations.AddField(
            model_name="showing",
            name="session",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="chronicles.session",
            ),
        ),
        migrations.AddField(
            model_name="showing",
            name="table",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="chronicles.table"
            ),
        ),
    ]
