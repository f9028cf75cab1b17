"""Withholding used to replace stored values and keep the originals in covers. Put them back, under flags."""

from django.db import migrations
from django.db.migrations.state import StateApps

RENAMED = {
    "battles.Entry": "battles.LogEntry",
    "characters.Entry": "characters.CatalogEntry",
    "characters.Outing": "characters.Participation",
}
# For any other field the flag is `withheld`.
FLAGS = {
    ("battles.Battle", "title"): "title_withheld",
    ("characters.Version", "cause"): "cause_withheld",
    ("rolls.Roll", "void_reason"): "reason_withheld",
    ("rolls.Roll", "withheld_by_site"): "withheld_by_site",
    ("rolls.RollRequest", "purpose"): "withheld_by_site",
}


def uncover(apps: StateApps, editor: object) -> None:
    marks = apps.get_model("battles", "Mark").objects
    for cover in apps.get_model("battles", "Cover").objects.order_by("-pk").iterator():
        model = RENAMED.get(cover.model, cover.model)
        flag = FLAGS.get((model, cover.field), "withheld")
        row = apps.get_model(model).objects.filter(pk=cover.row)
        untouched = list(row.values_list(cover.field, flat=True)) == [cover.replacement]
        if cover.field == flag:
            if cover.original or not untouched:  # someone else raised it, or has lowered it
                continue
        elif untouched:
            row.update(**{cover.field: cover.original})
        if row.update(**{flag: True}):
            marks.get_or_create(withholding_id=cover.withholding_id, model=model, flag=flag, row=cover.row)


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0007_withholding_flags"),
        ("rolls", "0004_withholding_flags"),
        ("characters", "0004_withholding_flags"),
        ("communities", "0006_withholding_flags"),
    ]
    operations = [migrations.RunPython(uncover)]
