import json
from typing import Any

from django.db import migrations, models

from battles.rolls.words import purpose, search_words

BATCH = 1000


def fill(apps: Any, schema_editor: Any) -> None:
    """Both columns follow from the signed body, so they are always worked out by today's rules."""
    rolls = apps.get_model("rolls", "Roll").objects.exclude(body="").order_by("pk")
    last = 0
    while batch := list(rolls.filter(pk__gt=last).values_list("pk", "body")[:BATCH]):
        bodies = [(pk, json.loads(text)) for pk, text in batch]
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany(
                "UPDATE rolls_roll SET words = %s, purpose = %s WHERE id = %s",
                [(search_words(body), purpose(body), pk) for pk, body in bodies],
            )
        last = batch[-1][0]


class Migration(migrations.Migration):
    dependencies = [("rolls", "0002_request_withheld")]

    operations = [
        migrations.AddField("roll", "purpose", models.CharField(blank=True, max_length=16)),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
