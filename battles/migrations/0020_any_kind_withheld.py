from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0019_lists_by_index"),
    ]

    operations = [
        migrations.AlterField(
            model_name="withholding",
            name="kind",
            field=models.TextField(),
        ),
        migrations.AlterField(
            model_name="withholding",
            name="path",
            field=models.TextField(blank=True),
        ),
    ]
