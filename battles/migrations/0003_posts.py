import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0002_plain_names"),
        ("communities", "0003_absences_from_away_dates"),
        ("rolls", "0002_request_withheld"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="logentry",
            name="entries_by_turn",
        ),
        migrations.RemoveField(
            model_name="logentry",
            name="turn",
        ),
        migrations.AddField(
            model_name="battle",
            name="open_posts",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="logentry",
            name="post",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="logentry",
            name="poster",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="communities.member",
            ),
        ),
        migrations.AddIndex(
            model_name="logentry",
            index=models.Index(fields=["battle", "poster", "post", "number"], name="entries_by_post"),
        ),
    ]
