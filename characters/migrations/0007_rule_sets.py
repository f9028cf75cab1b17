import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0006_level_fought_at"),
        ("communities", "0008_rule_sets"),
    ]

    operations = [
        migrations.AddField(
            model_name="version",
            name="ruleset",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="communities.storedruleset",
            ),
        ),
        migrations.AddField(
            model_name="version",
            name="system_key",
            field=models.CharField(default="", max_length=30),
            preserve_default=False,
        ),
    ]
