"""The site's tables as the database has them, and their rows in a form that suits both databases."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from django.db import connection, models
from django.db.models.functions import Cast

from pbpsite.ops.services import schema
from pbpsite.ops.services.backups.archive import Row

BATCH = 500
# JSON travels as its text. The values of these are the same in Python, the file and both databases.
_PLAIN = (models.CharField, models.TextField, models.IntegerField, models.BooleanField, models.JSONField)


class DatabaseTable:
    def __init__(self, model: type[models.Model]) -> None:
        self.model = model
        self.name = model._meta.db_table
        self.fields: list[Any] = [
            field for field in model._meta.get_fields() if field.concrete and not field.many_to_many
        ]
        self.columns: list[str] = [field.column for field in self.fields]

    def count(self) -> int:
        return self.model._base_manager.count()

    def read(self) -> Iterator[Row]:
        values = [
            Cast(field.attname, models.TextField()) if isinstance(field, models.JSONField) else field.attname
            for field in self.fields
        ]
        return self.model._base_manager.order_by("pk").values_list(*values).iterator(BATCH)

    def fill(self, rows: Iterable[list[Any]]) -> None:
        """In plain SQL: a million model instances would take several times as long."""
        columns, slots = '", "'.join(self.columns), ", ".join(["%s"] * len(self.columns))
        insert = f'INSERT INTO "{self.name}" ("{columns}") VALUES ({slots})'  # noqa: S608
        adapted = self._adapted(rows)
        with connection.cursor() as cursor:
            cursor.execute(f'DELETE FROM "{self.name}"')  # noqa: S608 (migrating adds content types)
            while batch := list(islice(adapted, BATCH)):  # Django would keep all of an iterator in memory
                cursor.executemany(insert, batch)
            if connection.vendor == "postgresql":  # which goes on counting from 1 unless it is told
                for key in (field.column for field in self.fields if isinstance(field, models.AutoField)):
                    last = f'SELECT setval(pg_get_serial_sequence(%s, %s), max("{key}")) FROM "{self.name}"'  # noqa: S608
                    cursor.execute(last, [self.name, key])

    def _adapted(self, rows: Iterable[list[Any]]) -> Iterator[list[Any]]:
        kinds = [field.target_field if field.is_relation else field for field in self.fields]
        special = [(place, kind) for place, kind in enumerate(kinds) if not isinstance(kind, _PLAIN)]
        for row in rows:
            for place, kind in special:
                if row[place] is not None:
                    row[place] = kind.get_db_prep_save(kind.to_python(row[place]), connection)
            yield row


def stored() -> list[DatabaseTable]:
    return [DatabaseTable(model) for model in schema.stored_models()]
