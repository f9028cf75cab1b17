from typing import Any

from django.db import migrations


def fill_in(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    versions = apps.get_model("characters", "Version").objects.using(database)
    for community in apps.get_model("communities", "Community").objects.using(database):
        versions.filter(character__community=community).update(system_key=community.system_key)


class Migration(migrations.Migration):
    dependencies = [("characters", "0007_rule_sets")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
