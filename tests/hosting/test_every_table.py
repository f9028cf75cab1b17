"""Every table has rows here, including any that is added later."""

from django.apps import apps
from django.db import models
from django.utils import timezone

from pbpsite.ops.services.backups.backup import back_up
from tests.hosting.conftest import ODD_TEXT
from tests.hosting.test_restore import contents, run
from tests.promises.world import World

# A restore retires the dice's secrets, moves deadlines and drops the queue, as test_restore.py shows.
CHANGED_BY_A_RESTORE = {"rolls_roll", "rolls_stream", "battles_wait", "communities_delivery"}
SAMPLES = {
    models.BooleanField: True,
    models.IntegerField: 7,
    models.CharField: "Zoë",
    models.TextField: ODD_TEXT,
    models.JSONField: [ODD_TEXT],
    models.BinaryField: b"\0\xff",
    models.DateTimeField: timezone.now(),
}


def a_row_of(model):
    """Made up, if the site has none."""
    if row := model._base_manager.first():
        return row
    fields = [each for each in model._meta.concrete_fields if not isinstance(each, models.AutoField)]
    return model._base_manager.create(**{field.name: sample_of(field) for field in fields})


def sample_of(field):
    if field.is_relation:
        return None if field.related_model is field.model else a_row_of(field.related_model)
    return next(value for kind, value in SAMPLES.items() if isinstance(field, kind))


def test_every_table_comes_back_from_a_backup_as_it_was(empty_database, tmp_path):
    World()
    for model in apps.get_models(include_auto_created=True):
        a_row_of(model)
    back_up(tmp_path / "before", timezone.now())
    run(tmp_path / "site", "restore", tmp_path / "before", **empty_database)
    run(tmp_path / "site", "backup", tmp_path / "after", **empty_database)
    before, after = contents(tmp_path / "before"), contents(tmp_path / "after")
    assert all(before.values())
    assert {table for table in before if before[table] != after[table]} == CHANGED_BY_A_RESTORE
