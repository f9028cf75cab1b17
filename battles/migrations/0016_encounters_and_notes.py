import django.db.models.deletion
from django.db import migrations, models

import pbpsite.communities.ids


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0015_orders_of_old_seats"),
        ("characters", "0010_portraits"),
        ("communities", "0009_appearance"),
    ]

    operations = [
        migrations.CreateModel(
            name="GmNotes",
            fields=[
                (
                    "battle",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="battles.battle",
                    ),
                ),
                ("text", models.TextField(blank=True)),
            ],
            options={
                "verbose_name_plural": "GM notes",
            },
        ),
        migrations.AddField(
            model_name="battle",
            name="set_by_gm",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Encounter",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=pbpsite.communities.ids.new_id,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("title", models.CharField(max_length=100)),
                ("description", models.TextField(blank=True)),
                ("notes", models.TextField(blank=True)),
                ("settings", models.JSONField(default=dict)),
                ("deadline_hours", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "at_deadline",
                    models.CharField(
                        choices=[
                            ("tell", "Tell the GM"),
                            ("default", "Play the default answer"),
                            ("skip", "Skip them"),
                            ("forfeit", "They forfeit"),
                        ],
                        default="tell",
                        max_length=10,
                    ),
                ),
                (
                    "npc_play",
                    models.CharField(
                        choices=[
                            ("automatic", "Automatic"),
                            ("unattended", "Automatic, with no GM present"),
                            ("proposed", "Proposed, for the GM to confirm"),
                            ("by_hand", "By hand"),
                        ],
                        default="automatic",
                        max_length=10,
                    ),
                ),
                ("published", models.BooleanField(default=False)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="communities.member"
                    ),
                ),
                (
                    "community",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="encounters",
                        to="communities.community",
                    ),
                ),
            ],
            options={
                "ordering": ["title", "id"],
            },
        ),
        migrations.CreateModel(
            name="EncounterNpc",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=70)),
                ("side", models.CharField(max_length=30)),
                ("copies", models.PositiveSmallIntegerField(default=1)),
                ("hidden", models.BooleanField(default=False)),
                ("options", models.JSONField(default=dict)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="npcs",
                        to="battles.encounter",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
