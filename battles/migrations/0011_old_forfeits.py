import json

from django.db import migrations
from django.db.migrations.state import StateApps


def record_forfeits(apps: StateApps, editor: object) -> None:
    """They were recorded as the result of the character's side."""
    records = apps.get_model("characters", "Participation").objects.exclude(finished_at=None)
    for battle in apps.get_model("battles", "Battle").objects.filter(status="over").iterator(100):
        names = [
            each["name"] for each in json.loads(battle.state)["fighters"] if each.get("out") == "forfeited"
        ]
        characters = battle.seats.filter(name__in=names).values("character")
        records.filter(battle_id=battle.pk, character__in=characters).update(result="forfeited")


class Migration(migrations.Migration):
    dependencies = [("battles", "0010_rematch"), ("characters", "0005_forfeits")]
    operations = [migrations.RunPython(record_forfeits, migrations.RunPython.noop)]
