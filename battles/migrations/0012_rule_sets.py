import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0011_old_forfeits"),
        ("communities", "0008_rule_sets"),
    ]

    operations = [
        migrations.AddField(
            model_name="battle",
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
    ]
