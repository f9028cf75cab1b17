import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0002_entry_versions"), ("battles", "0002_plain_names")]

    operations = [
        migrations.RenameModel("Entry", "CatalogEntry"),
        migrations.RenameModel("Outing", "Participation"),
        migrations.AlterField(
            "participation",
            "character",
            models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="participations",
                to="characters.character",
            ),
        ),
    ]
