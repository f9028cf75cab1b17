"""The site's tables as some migrations leave them, and their rows in a form that suits both databases."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import Any

from django.core.management.color import no_style
from django.db import connection, models
from django.db.migrations.loader import MigrationLoader
from django.db.models.functions import Cast

from pbpsite.commands import BadInput
from pbpsite.ops.backups.archive import Row

BATCH = 500
# JSON travels as its text. The values of these are the same in Python, the file and both databases.
_PLAIN = (models.CharField, models.TextField, models.IntegerField, models.BooleanField, models.JSONField)

Migrations = Collection[tuple[str, str]]


class Table:
    def __init__(self, model: type[models.Model]) -> None:
        self.model = model
        self.name = model._meta.db_table
        self.fields: list[Any] = list(model._meta.local_concrete_fields)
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
        """Straight to the driver: a million model instances would take several times as long."""
        quote = connection.ops.quote_name
        target = f"{quote(self.name)} ({', '.join(map(quote, self.columns))})"
        with connection.cursor() as cursor, connection.wrap_database_errors:
            if connection.vendor == "postgresql":
                with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                    for row in self._adapted(rows):
                        copy.write_row(row)
            else:
                slots = ", ".join(["%s"] * len(self.columns))
                insert = f"INSERT INTO {target} VALUES ({slots})"  # noqa: S608
                adapted = self._adapted(rows)
                while batch := list(islice(adapted, BATCH)):  # Django would keep all of an iterator in memory
                    cursor.executemany(insert, batch)
            for statement in connection.ops.sequence_reset_sql(no_style(), [self.model]):
                cursor.execute(statement)

    def _adapted(self, rows: Iterable[list[Any]]) -> Iterator[list[Any]]:
        kinds = [field.target_field if field.is_relation else field for field in self.fields]
        special = [(place, kind) for place, kind in enumerate(kinds) if not isinstance(kind, _PLAIN)]
        for row in rows:
            for place, kind in special:
                if row[place] is not None:
                    row[place] = kind.get_db_prep_save(kind.to_python(row[place]), connection)
            yield row


def applied_migrations() -> list[tuple[str, str]]:
    applied = sorted(MigrationLoader(connection).applied_migrations)
    if not are_known(applied):
        raise BadInput("the database was made by a newer release. Upgrade first.")
    return applied


def site_migrations() -> list[tuple[str, str]]:
    """A command that is run without the site's settings must not pass off an empty folder as the site."""
    if applied := applied_migrations():
        return applied
    name = connection.settings_dict["NAME"]
    raise BadInput(f"there is no site in {name}. Set PBP_DATA_DIR and DATABASE_URL as they are for `serve`.")


def require_up_to_date() -> None:
    if site_migrations() != all_migrations():
        raise BadInput("the database is from an earlier release. Run `pbpsite prepare` to upgrade it.")


def all_migrations() -> list[tuple[str, str]]:
    return sorted(MigrationLoader(None).graph.nodes)


def are_known(migrations: Migrations) -> bool:
    return set(migrations) <= set(all_migrations())


def after(migrations: Migrations) -> list[Table]:
    """From the migrations and not from today's models, so that a release can handle all older data."""
    apps = MigrationLoader(None).graph.make_state(list(migrations)).apps
    found = apps.get_models(include_auto_created=True)
    return [Table(model) for model in found if model._meta.managed and not model._meta.proxy]
