import json
import unicodedata

from django.db import migrations
from django.db.migrations.state import StateApps


def reserve_names(apps: StateApps, editor: object) -> None:
    """Closing an account used to free its name, which only its signed rolls still tell."""
    rolls = apps.get_model("rolls", "Roll").objects.filter(stream__member__user__is_active=False)
    bodies = rolls.exclude(body="").values_list("body", flat=True).iterator()
    for name in {json.loads(body).get("roller") for body in bodies} - {None}:
        folded = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
        apps.get_model("communities", "ReservedName").objects.get_or_create(pk=folded)


class Migration(migrations.Migration):
    dependencies = [("communities", "0006_withholding_flags"), ("rolls", "0001_initial")]
    operations = [migrations.RunPython(reserve_names, migrations.RunPython.noop)]
