"""The catalog keeps its history."""

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def start_histories(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Each entry as it stands, so that the next change has something to go back to."""
    EntryVersion = apps.get_model("characters", "EntryVersion")
    EntryVersion.objects.bulk_create(
        EntryVersion(
            entry=entry,
            number=entry.revision,
            cause="added" if entry.revision == 1 else "edited",
            author_id=(entry.status == "approved" and entry.reviewer_id) or entry.author_id,
            written_at=entry.written_at,
            definition=entry.definition,
            secret=entry.secret,
        )
        for entry in apps.get_model("characters", "Entry").objects.order_by("written_at")
    )


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0001_initial"),
        ("communities", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="EntryVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "cause",
                    models.CharField(
                        choices=[
                            ("added", "Added"),
                            ("proposed", "Proposed"),
                            ("imported", "Imported"),
                            ("edited", "Edited"),
                            ("approved", "Approved"),
                            ("returned", "Returned"),
                            ("withdrawn", "Withdrawn"),
                            ("restored", "Restored"),
                        ],
                        max_length=10,
                    ),
                ),
                ("written_at", models.DateTimeField()),
                ("definition", models.JSONField()),
                ("secret", models.BooleanField()),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entry_versions",
                        to="communities.member",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="versions",
                        to="characters.entry",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("entry", "number"), name="one_entry_version_a_number")
                ],
            },
        ),
        migrations.RunPython(start_histories, migrations.RunPython.noop),
    ]
