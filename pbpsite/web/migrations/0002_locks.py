from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("web", "0001_sent_forms"),
    ]

    operations = [
        migrations.CreateModel(
            name="Lock",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("taken_at", models.DateTimeField()),
            ],
        ),
    ]
