"""Replacing stored values, and putting them back."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import islice
from typing import Any

from django.apps import apps
from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet

from battles.models import Battle
from battles.rolls.models import Stream
from battles.services.log.ledger import writing
from pbpsite.accounts.models import User
from pbpsite.communities.models import Community
from pbpsite.site.models import Cover, Withholding
from pbpsite.site.moderation.subjects import Subject

BATCH = 500


def withhold(subject: Subject, by: User, now: datetime, *, copies: bool) -> None:
    with _changing(subject.communities, now):
        record = Withholding.objects.create(
            kind=subject.kind, text=subject.text, path=subject.path, by=by, time=now
        )
        record.communities.set(subject.communities)
        for rows, values in [*subject.swaps, *(subject.swaps_of_copies if copies else ())]:
            for field, replacement in values.items():
                _cover(record, rows, field, replacement)
            rows.update(**values)


def restore(record: Withholding, now: datetime) -> None:
    """A value that another withholding covers too, or that has been rewritten since, is left as it is."""
    same_value = {name: OuterRef(name) for name in ("model", "field", "row")}
    elsewhere = Cover.objects.filter(**same_value).exclude(withholding=record)
    with _changing(list(record.communities.values_list("pk", flat=True)), now):
        covers = record.covers.filter(~Exists(elsewhere)).order_by("pk").iterator(BATCH)
        while batch := list(islice(covers, BATCH)):
            _uncover(batch)
        record.delete()


def _cover(record: Withholding, rows: QuerySet[Any], field: str, replacement: Any) -> None:
    column = {"model": rows.model._meta.label, "field": field}
    values = rows.values_list("pk", field).iterator(BATCH)
    while batch := {str(pk): value for pk, value in islice(values, BATCH)}:
        # What is covered already has its true value in the earlier cover.
        earlier = {each.row: each for each in Cover.objects.filter(**column, row__in=batch).order_by("pk")}
        Cover.objects.bulk_create(
            Cover(
                withholding=record,
                row=row,
                original=earlier[row].original if row in earlier and value == replacement else value,
                replacement=replacement,
                **column,
            )
            for row, value in batch.items()
        )


def _uncover(covers: list[Cover]) -> None:
    alike: dict[tuple[str, str, str], list[Cover]] = {}
    for cover in covers:
        alike.setdefault((cover.model, cover.field, repr(cover.original)), []).append(cover)
    for (model, field, _), group in alike.items():
        rows = apps.get_model(model)._default_manager.filter(pk__in=[cover.row for cover in group])
        untouched = [pk for pk, value in rows.values_list("pk", field) if value == group[0].replacement]
        rows.filter(pk__in=untouched).update(**{field: group[0].original})


@contextmanager
def _changing(communities: Collection[int], now: datetime) -> Iterator[None]:
    """Raising the versions holds off writers, and leaves no server a cached page to show."""
    battles = Battle.objects.filter(community__in=communities)
    with transaction.atomic():
        Community.objects.filter(pk__in=communities).lock()
        battles.redraw()
        Stream.objects.filter(community__in=communities).update(revision=F("revision") + 1)
        before = set(battles.filter(withheld=True).values_list("pk", flat=True))
        yield
        after = set(battles.filter(withheld=True).values_list("pk", flat=True))
        for battle in battles.filter(pk__in=before ^ after).select_related("community"):
            with writing(battle, now):
                pass  # closing the ledger stops or restarts its waits and deadlines
