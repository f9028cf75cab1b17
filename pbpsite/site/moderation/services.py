"""Raising the flags that withhold something, and lowering them again."""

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
from characters.models import EntryVersion, Participation, Version
from pbpsite.accounts.models import User
from pbpsite.communities.models import Community
from pbpsite.notifications.models import Delivery, Notice
from pbpsite.site.models import Mark, Withholding
from pbpsite.site.moderation.subjects import Subject, of_battle

BATCH = 500


def withhold(subject: Subject, by: User, now: datetime, *, copies: bool) -> None:
    with _changing(subject.communities, now):
        record = Withholding.objects.create(
            kind=subject.kind, text=subject.text, path=subject.path, by=by, time=now
        )
        record.communities.set(subject.communities)
        for rows, flag in [*subject.flags, *(subject.flags_of_copies if copies else ())]:
            if rows.model is Notice:  # what has not yet left by e-mail or Discord never does
                Delivery.objects.filter(url__in=rows.values("url")).delete()
            _raise(record, rows, flag)


def restore(record: Withholding, now: datetime) -> None:
    """A flag that another withholding holds up too is left as it is."""
    same_flag = {name: OuterRef(name) for name in ("model", "flag", "row")}
    elsewhere = Mark.objects.filter(**same_flag).exclude(withholding=record)
    with _changing(list(record.communities.values_list("pk", flat=True)), now):
        marks = record.marks.filter(~Exists(elsewhere))
        for model, flag in set(marks.values_list("model", "flag")):
            keys = iter(list(marks.filter(model=model, flag=flag).values_list("row", flat=True)))
            while batch := list(islice(keys, BATCH)):
                apps.get_model(model).objects.filter(pk__in=batch).update(**{flag: False})
        # A version that was added meanwhile took its flag from its character or entry, and has no mark.
        Version.objects.filter(withheld=True, character__withheld=False).update(withheld=False)
        EntryVersion.objects.filter(withheld=True, entry__withheld=False).update(withheld=False)
        record.delete()


def cover_copies(battle: Battle, rematch: Battle | None) -> None:
    """Whatever withholds a battle's title takes in its new copies, so that they come back with it."""
    flags = [each for each in of_battle(battle).flags if each[0].model in (Participation, Version)]
    if rematch:
        flags = [(Battle.objects.filter(pk=rematch.pk), "title_withheld")]
    its_mark = {"marks__model": Battle._meta.label, "marks__flag": "title_withheld", "marks__row": battle.pk}
    for record in Withholding.objects.filter(**its_mark).distinct():
        for rows, flag in flags:
            _raise(record, rows, flag)


def _raise(record: Withholding, rows: QuerySet[Any], flag: str) -> None:
    """A flag that a GM raised gets no mark, so restoring leaves it raised."""
    which = {"model": rows.model._meta.label, "flag": flag}
    marked = set(Mark.objects.filter(**which).values_list("row", flat=True))
    ours = [pk for pk, raised in rows.values_list("pk", flag) if not raised or str(pk) in marked]
    Mark.objects.bulk_create((Mark(withholding=record, row=pk, **which) for pk in ours), BATCH)
    rows.update(**{flag: True})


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
