from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("communities", "0012_notices_withheld_by_gm"),
    ]

    operations = [
        migrations.AddField(
            model_name="community",
            name="heading_withheld",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="community",
            name="labels_withheld",
            field=models.BooleanField(default=False),
        ),
    ]
