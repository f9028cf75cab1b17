"""Model fields that read as a stand-in while a flag on their row is set. What is stored stays as it was.

So every page, post and export that is made from a model is safe without knowing about withholding.
A query sees the stored value: whatever searches such a field, or uses `values()`, must check the flag.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from django.db import models

NOTICE = "Withheld by the site's administrator."

Value = TypeVar("Value")


def original(row: Any, name: str) -> Any:
    """What is stored, withheld or not."""
    return row.__class__.objects.values_list(name, flat=True).get(pk=row.pk)


class _Shown:
    def __init__(self, field: "Withholdable[Any]") -> None:
        self.field = field

    def __get__(self, row: models.Model | None, owner: type | None = None) -> Any:
        if row is None:
            return self
        field = self.field
        if field.attname not in vars(row):  # deferred
            row.refresh_from_db(fields=[field.attname])
        value = vars(row)[field.attname]
        if not getattr(row, field.flag):
            return value
        return field.stand_in(row, value) if callable(field.stand_in) else field.stand_in

    def __set__(self, row: models.Model, value: Any) -> None:
        vars(row)[self.field.attname] = value


class Withholdable(models.Field[Value, Value]):
    """`stand_in` is a value, or a function of the row and the stored value."""

    descriptor_class = _Shown

    def __init__(
        self,
        *args: Any,
        stand_in: str | bool | Callable[[Any, Any], Any] = NOTICE,
        flag: str = "withheld",
        **options: Any,
    ) -> None:
        self.stand_in, self.flag = stand_in, flag
        super().__init__(*args, **options)

    def pre_save(self, model_instance: models.Model, add: bool) -> Any:
        """Saving a withheld row leaves this column alone, so a stand-in is never stored."""
        if getattr(model_instance, self.flag) and not add:
            return models.F(self.attname)
        return vars(model_instance)[self.attname]

    def deconstruct(self) -> Any:
        """To a migration it is the plain field."""
        name, _, args, options = super().deconstruct()
        return name, f"django.db.models.{type(self).__name__}", args, options


class CharField(Withholdable[str], models.CharField[str, str]):
    pass


class TextField(Withholdable[str], models.TextField[str, str]):
    pass


class URLField(Withholdable[str], models.URLField[str, str]):
    pass


class BooleanField(Withholdable[bool], models.BooleanField[bool, bool]):
    pass


class JSONField(Withholdable[Any], models.JSONField[Any, Any]):
    pass
