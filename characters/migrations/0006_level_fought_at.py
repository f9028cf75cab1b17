from typing import Any

from django.db import migrations, models


def fill_in(apps: Any, schema_editor: Any) -> None:
    """From the sheet that was in use when the battle ended."""
    database = schema_editor.connection.alias
    approved = apps.get_model("characters", "Version").objects.using(database).filter(status="approved")
    fought = apps.get_model("characters", "Participation").objects.using(database).exclude(npc_level=None)
    for pk, character, ended in list(fought.values_list("pk", "character", "finished_at")):
        earlier = approved.filter(character=character, reviewed_at__lte=ended)
        sheet = earlier.order_by("number").values_list("sheet", flat=True).last() or {}
        fought.filter(pk=pk).update(own_level=sheet.get("level"))


class Migration(migrations.Migration):
    dependencies = [("characters", "0005_forfeits")]

    operations = [
        migrations.AddField(
            model_name="participation",
            name="own_level",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.RunPython(fill_in, migrations.RunPython.noop),
    ]
