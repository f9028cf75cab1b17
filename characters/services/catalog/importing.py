"""Bringing entries in whole: from a file, or the system's examples."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db import transaction
from django.dispatch import Signal

from characters.exchange.catalog_file import Listing, read_catalog
from characters.models import CatalogEntry, Cause, EntryVersion, ReviewStatus
from characters.services.catalog.editing import check_room, define, store, version_of
from pbpsite.communities.models import Member
from pbpsite.rules.abilities import Ability
from pbpsite.rules.catalog.form import read_ability
from pbpsite.rules.inputs.fields import fold
from pbpsite.rules.problems import Refusal
from pbpsite.web.text import clipped

# Sent by a community, with `reader`. Each receiver returns parts of the file, by key.
catalog_exporting = Signal()
# Sent by a community whose entries are in, with `file` and `overwrite`.
# Each receiver takes in its own part, or refuses, and returns what the GM should know.
catalog_imported = Signal()

_IMPORTED = [
    *("name", "kind", "definition", "secret", "example", "revision"),
    *("written_at", "reviewer", "reviewed_at", "comment"),
]


@transaction.atomic
def ensure(gm: Member, ability: Ability, now: datetime, *, example: bool = False) -> CatalogEntry:
    """The entry of that name, added if the catalog has none."""
    gm.community.lock()
    _refuse_withheld_names(gm, [ability.name])
    if found := gm.community.catalog.approved().filter(folded_name=fold(ability.name)).first():
        return found
    entry = CatalogEntry(community=gm.community, author=gm, written_at=now, example=example)
    define(entry, ability)
    entry.decide(ReviewStatus.APPROVED, gm, now)
    store(entry, Cause.ADDED, gm, now)
    return entry


@transaction.atomic
def install_examples(gm: Member, now: datetime) -> list[CatalogEntry]:
    system = gm.community.system
    return [ensure(gm, read_ability(system, raw), now, example=True) for raw in system.catalog.examples()]


@transaction.atomic
def import_file(gm: Member, data: bytes, now: datetime, *, overwrite: bool) -> str:
    """Returns what it did, in words."""
    listings, file = read_catalog(gm.community.system, data)
    changed = import_entries(gm, listings, now, overwrite=overwrite)
    more: list[Any] = catalog_imported.send(gm.community, file=file, overwrite=overwrite)
    done = f"Imported: {changed:,} new or changed, {len(listings) - changed:,} already here."
    return " ".join([done, *(words for _, words in more if words)])


def refuse_replacing(different: Sequence[object], what: str = "") -> None:
    if names := clipped(", ".join(map(str, different)), 500):
        raise Refusal(
            f"The catalog already has a different {what}{names}. Tick “Replace” to use the file's instead."
        )


@transaction.atomic
def import_entries(gm: Member, listings: Sequence[Listing], now: datetime, *, overwrite: bool) -> int:
    """All of a file's entries or none. Returns how many were new or different."""
    gm.community.lock()
    _refuse_withheld_names(gm, [listing.ability.name for listing in listings])
    known = {entry.folded_name: entry for entry in gm.community.catalog.approved()}
    pairs = [(known.get(fold(listing.ability.name)), listing) for listing in listings]
    new = [
        _imported(CatalogEntry(community=gm.community, author=gm), each, gm, now)
        for entry, each in pairs
        if not entry
    ]
    replaced = [
        _imported(entry, each, gm, now)
        for entry, each in pairs
        if entry and (entry.ability != each.ability or each.secret not in (None, entry.secret))
    ]
    if not overwrite:
        refuse_replacing(replaced)
    check_room(len(known) + len(new))
    CatalogEntry.objects.bulk_create(
        new + replaced, update_conflicts=True, unique_fields=["id"], update_fields=_IMPORTED
    )
    EntryVersion.objects.bulk_create(version_of(entry, Cause.IMPORTED, gm, now) for entry in new + replaced)
    return len(new + replaced)


def _imported(entry: CatalogEntry, listing: Listing, gm: Member, now: datetime) -> CatalogEntry:
    define(entry, listing.ability)
    entry.decide(ReviewStatus.APPROVED, gm, now)
    entry.written_at, entry.example = now, listing.example
    if listing.secret is not None:
        entry.secret = listing.secret
    entry.revision += 1
    return entry


def _refuse_withheld_names(gm: Member, names: Sequence[str]) -> None:
    withheld = gm.community.catalog.approved().filter(withheld=True).values_list("folded_name", flat=True)
    if set(withheld) & set(map(fold, names)):
        raise Refusal("The site's administrator has withheld one of those names. Choose another.")
