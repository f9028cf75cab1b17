"""Saving rows, for the busiest writes. Like `Prepared`, these write their SQL once, not on every call.

They send no signals, follow no cascades and run no `auto_now`, so they are for models that need none.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import AutoField, Model


class _Statement(NamedTuple):
    sql: str
    fields: Sequence[Any]  # whose values fill its blanks

    def values(self, row: Model) -> list[Any]:
        database = connections[DEFAULT_DB_ALIAS]
        return [field.get_db_prep_save(getattr(row, field.attname), database) for field in self.fields]

    def run(self, rows: Sequence[Model]) -> None:
        with connection.cursor() as cursor:
            if len(rows) == 1:  # on PostgreSQL a batch has a cost of its own
                cursor.execute(self.sql, self.values(rows[0]))
            else:
                cursor.executemany(self.sql, [self.values(row) for row in rows])


def insert(row: Model) -> None:
    statement = _inserting(type(row), returning=True)
    with connection.cursor() as cursor:
        cursor.execute(statement.sql, statement.values(row))
        [(row.pk,)] = cursor.fetchall()
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def insert_all(rows: Sequence[Model]) -> None:
    """Rows of one model. They do not learn their keys."""
    if rows:
        _inserting(type(rows[0]), returning=False).run(rows)


def update(row: Model, *names: str) -> None:
    _updating(type(row), names).run([row])


def delete(row: Model) -> None:
    _deleting(type(row)).run([row])


@cache
def _inserting(model: type[Model], *, returning: bool) -> _Statement:
    table, key = _table_and_key(model)
    fields = [field for field in model._meta.concrete_fields if not isinstance(field, AutoField)]
    columns, blanks = ", ".join(map(_column, fields)), ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {table} ({columns}) VALUES ({blanks})"  # noqa: S608
    return _Statement(f"{sql} RETURNING {key}" if returning else sql, fields)


@cache
def _updating(model: type[Model], names: tuple[str, ...]) -> _Statement:
    table, key = _table_and_key(model)
    fields = [model._meta.get_field(name) for name in names]
    columns = ", ".join(f"{_column(field)} = %s" for field in fields)
    return _Statement(f"UPDATE {table} SET {columns} WHERE {key} = %s", [*fields, model._meta.pk])  # noqa: S608


@cache
def _deleting(model: type[Model]) -> _Statement:
    table, key = _table_and_key(model)
    return _Statement(f"DELETE FROM {table} WHERE {key} = %s", [model._meta.pk])  # noqa: S608


def _table_and_key(model: type[Model]) -> tuple[str, str]:
    return connection.ops.quote_name(model._meta.db_table), _column(model._meta.pk)


def _column(field: Any) -> str:
    return connection.ops.quote_name(field.column)
