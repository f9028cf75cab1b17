from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0012_outdated_entries"),
        ("communities", "0013_withheld_settings"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="character",
            name="roster",
        ),
        migrations.RemoveIndex(
            model_name="version",
            name="waiting_sheets",
        ),
        migrations.AddIndex(
            model_name="character",
            index=models.Index(fields=["community", "folded_name", "id"], name="characters_by_name"),
        ),
        migrations.AddIndex(
            model_name="version",
            index=models.Index(fields=["author", "status"], name="sheets_by_status"),
        ),
    ]
