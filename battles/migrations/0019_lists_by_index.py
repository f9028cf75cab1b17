from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0018_encounter_withheld"),
        ("communities", "0013_withheld_settings"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="battle",
            index=models.Index(
                condition=models.Q(("has_open_requests", True)), fields=["community"], name="battles_asking"
            ),
        ),
    ]
