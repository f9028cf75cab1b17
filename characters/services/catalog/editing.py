"""Writing one entry. What a GM writes is approved; what a player writes is a proposal."""

from datetime import datetime

from django.db import transaction
from django.urls import reverse
from msgspec import structs

from characters.exchange.catalog_file import MOST_ENTRIES
from characters.models import CatalogEntry, Cause, EntryVersion, ReviewStatus
from characters.services import reviews
from pbpsite.communities.models import Member
from pbpsite.rules.abilities import Ability
from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.fields import fold
from pbpsite.rules.problems import Invalid, Refusal
from pbpsite.web.withholdable import original

MOST_PROPOSALS = 50  # waiting or returned, for each member


@transaction.atomic
def add(
    author: Member, ability: Ability, now: datetime, *, secret: bool = False, example: bool = False
) -> CatalogEntry:
    author.community.lock()  # names are unique across a catalog, so its writers take turns
    if (
        not author.is_gm
        and author.community.catalog.proposals().filter(author=author).count() >= MOST_PROPOSALS
    ):
        raise Refusal(f"You have {MOST_PROPOSALS} open proposals, which is the most. Withdraw one first.")
    entry = CatalogEntry(community=author.community, author=author, secret=secret, example=example)
    _write(entry, author, ability, now, Cause.ADDED if author.is_gm else Cause.PROPOSED)
    return entry


@transaction.atomic
def change(
    entry: CatalogEntry, editor: Member, ability: Ability, now: datetime, *, based_on: int, secret: bool
) -> None:
    """Battles under way hold their own copies, so this reaches only later ones."""
    _reload(entry, based_on)
    if not entry.may_be_changed_by(editor):
        raise Refusal(f"Only a GM can change {entry} now.")
    entry.secret, entry.example = secret, False
    proposed, proposed_name = entry.is_waiting, entry.name
    _write(entry, editor, ability, now, _cause_of_edit(entry, editor))
    if proposed and entry.is_approved:
        # Its author can neither open a secret entry nor learn its new name.
        url = reverse("catalog:list", args=[entry.community.slug]) if secret else entry.get_absolute_url()
        reviews.tell_decision(entry, editor, proposed_name, url)


@transaction.atomic
def decide(
    entry: CatalogEntry, gm: Member, status: ReviewStatus, now: datetime, *, based_on: int, comment: str = ""
) -> None:
    _reload(entry, based_on)
    if not entry.is_waiting:
        raise Refusal(f"{entry} is not waiting for approval.")
    entry.decide(status, gm, now, comment)
    store(entry, Cause(status), gm, now)
    reviews.tell_decision(entry, gm, entry.name, entry.get_absolute_url())


@transaction.atomic
def withdraw(entry: CatalogEntry, member: Member, now: datetime, *, based_on: int) -> None:
    """Sheets lose it at once; battles under way keep their copies."""
    _reload(entry, based_on)
    entry.status = ReviewStatus.WITHDRAWN
    store(entry, Cause.WITHDRAWN, member, now)


def check_room(entries: int) -> None:
    if entries > MOST_ENTRIES:
        raise Refusal(f"A catalog holds at most {MOST_ENTRIES:,} entries.")


def _cause_of_edit(entry: CatalogEntry, editor: Member) -> Cause:
    """A GM's edit also puts the entry in the catalog."""
    if entry.is_approved or not editor.is_gm:
        return Cause.EDITED
    return Cause.RESTORED if entry.is_withdrawn else Cause.APPROVED


def _write(entry: CatalogEntry, editor: Member, ability: Ability, now: datetime, cause: Cause) -> None:
    define(entry, ability)
    entry.written_at = now
    newly_proposed = not editor.is_gm and not entry.is_waiting
    if editor.is_gm:
        entry.decide(ReviewStatus.APPROVED, editor, now)
    else:
        entry.status = ReviewStatus.WAITING
    store(entry, cause, editor, now)
    if newly_proposed:
        reviews.ask_gms(editor, f"{editor} proposed {entry} for the catalog.", entry.get_absolute_url())


def define(entry: CatalogEntry, ability: Ability) -> None:
    if entry.withheld:
        raise Refusal(f"{entry} cannot be changed while the site's administrator withholds it.")
    entry.ability = structs.replace(ability, quantity=None)
    entry.definition = stored.plain(entry.ability)
    entry.name, entry.folded_name, entry.kind = ability.name, fold(ability.name), ability.kind


def store(entry: CatalogEntry, cause: Cause, member: Member, now: datetime) -> None:
    if entry.is_approved or entry.is_waiting:
        _check_fits(entry)
    entry.revision += 1
    entry.save()
    version_of(entry, cause, member, now).save()


def _check_fits(entry: CatalogEntry) -> None:
    others = entry.community.catalog.approved().exclude(pk=entry.pk)
    # A proposal may share a secret or withheld entry's name, or the refusal would give it away.
    rivals = others if entry.is_approved else others.filter(secret=False, withheld=False)
    if rivals.filter(folded_name=entry.folded_name).exists():
        raise Invalid.because(f"The catalog already has an entry called {entry}.", "name")
    check_room(others.count() + 1)


def version_of(entry: CatalogEntry, cause: Cause, author: Member, now: datetime) -> EntryVersion:
    return EntryVersion(
        entry=entry,
        number=entry.revision,
        cause=cause,
        author=author,
        written_at=now,
        definition=original(entry, "definition") if entry.withheld else entry.definition,
        withheld=entry.withheld,
        secret=entry.secret,
    )


def _reload(entry: CatalogEntry, based_on: int) -> None:
    entry.community.lock()
    entry.refresh_from_db()
    if entry.revision != based_on:
        raise Refusal(f"{entry} has changed since you opened it.")
