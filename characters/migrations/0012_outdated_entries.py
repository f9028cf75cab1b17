from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0011_profiles_and_claims"),
    ]

    operations = [
        migrations.AlterField(
            model_name="entryversion",
            name="cause",
            field=models.CharField(
                choices=[
                    ("added", "Added"),
                    ("proposed", "Proposed"),
                    ("imported", "Imported"),
                    ("edited", "Edited"),
                    ("approved", "Approved"),
                    ("returned", "Returned"),
                    ("withdrawn", "Withdrawn"),
                    ("outdated", "Withdrawn by new rules, published"),
                    ("restored", "Restored"),
                ],
                max_length=10,
            ),
        ),
    ]
