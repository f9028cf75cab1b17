import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0012_rule_sets"),
        ("communities", "0008_rule_sets"),
    ]

    operations = [
        migrations.AddField(
            model_name="battle",
            name="thread_url",
            field=models.URLField(blank=True, max_length=500),
        ),
        migrations.AddField(
            model_name="logentry",
            name="copied",
            field=models.BooleanField(default=True),  # nobody is asked to copy what is already on the forum
        ),
        migrations.AlterField(model_name="logentry", name="copied", field=models.BooleanField(default=False)),
        migrations.CreateModel(
            name="Bookmark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seen", models.PositiveIntegerField()),
                (
                    "battle",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="bookmarks",
                        to="battles.battle",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="communities.member"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("battle", "member"), name="one_bookmark_each")
                ],
            },
        ),
    ]
