"""Queries for the busiest pages, compiled once.

The ORM takes several times longer to write a small query than the database takes to answer it.

    BY_SLUG = Prepared(lambda: Community.objects.filter(slug=Slot("slug")))
    BY_SLUG.first(slug="arena")
"""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet
from django.db.models.query import ModelIterable, get_related_populators

Row = TypeVar("Row")


class Slot(Expression):
    """Stands for a string or an integer that is given each time the query runs."""

    def __init__(self, name: str) -> None:
        super().__init__(output_field=Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any]]:
        return "%s", (self,)


class Prepared(Generic[Row]):
    """A queryset of models (with `select_related` and `only`, but no annotations) or of plain tuples."""

    def __init__(self, build: Callable[[], QuerySet[Any, Row]]) -> None:
        self._build = build

    def all(self, **values: str | int) -> list[Row]:
        sql, parameters, convert = self._compiled
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(sql, [values[p.name] if isinstance(p, Slot) else p for p in parameters])
            return convert(cursor.fetchall())

    def first(self, **values: str | int) -> Row | None:
        """For a query that finds one row at most."""
        return next(iter(self.all(**values)), None)

    @cached_property
    def _compiled(self) -> tuple[str, Iterable[Any], Callable[[list[Any]], list[Row]]]:
        queryset = self._build()
        compiler: Any = queryset.query.get_compiler(queryset.db)
        sql, parameters = compiler.as_sql()
        converters = compiler.get_converters([column for column, _, _ in compiler.select])
        make: Any = _model_maker(compiler) if queryset._iterable_class is ModelIterable else tuple
        return sql, parameters, lambda rows: list(map(make, compiler.apply_converters(rows, converters)))


def _model_maker(compiler: Any) -> Callable[[Any], Any]:
    """What Django's ModelIterable does with each row."""
    model, columns = compiler.klass_info["model"], compiler.klass_info["select_fields"]
    own = slice(columns[0], columns[-1] + 1)
    names = [column.target.attname for column, _, _ in compiler.select[own]]
    related = get_related_populators(compiler.klass_info, compiler.select, compiler.using)  # type: ignore[call-arg]

    def make(row: Any) -> Any:
        instance = model.from_db(compiler.using, names, row[own])
        for populator in related:
            populator.populate(row, instance)
        return instance

    return make
