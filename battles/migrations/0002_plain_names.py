from django.db import migrations
from django.db.migrations.state import StateApps

RENAMED = {
    "battles.Entry": "battles.LogEntry",
    "characters.Entry": "characters.CatalogEntry",
    "characters.Outing": "characters.Participation",
}


def follow_renames(apps: StateApps, editor: object) -> None:
    """A withheld value names its model and field as text."""
    covers = apps.get_model("battles", "Cover").objects
    for old, new in RENAMED.items():
        covers.filter(model=old).update(model=new)
    covers.filter(model="battles.Proposal", field="deed").update(field="gm_action")


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0001_initial"),
        ("communities", "0001_initial"),
        ("rolls", "0002_request_withheld"),
    ]

    operations = [
        migrations.RenameModel(
            old_name="Entry",
            new_name="LogEntry",
        ),
        migrations.RenameField(
            model_name="battle",
            old_name="has_matters",
            new_name="has_open_requests",
        ),
        migrations.RenameField(
            model_name="proposal",
            old_name="deed",
            new_name="gm_action",
        ),
        migrations.RunPython(follow_renames),
    ]
