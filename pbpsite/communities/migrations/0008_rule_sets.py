import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("communities", "0007_reserve_closed_names"),
    ]

    operations = [
        migrations.CreateModel(
            name="StoredRuleSet",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("data", models.TextField()),
            ],
        ),
        migrations.RenameField(
            model_name="community",
            old_name="system",
            new_name="system_key",
        ),
        migrations.AddField(
            model_name="community",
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
