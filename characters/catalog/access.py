"""Loading a catalog entry and checking the right to it, in one call."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from characters.models import CatalogEntry
from pbpsite.accounts.access import signed_in
from pbpsite.communities.access import as_member, as_reader
from pbpsite.communities.models import Member


def entry_to_read(request: HttpRequest, pk: str) -> tuple[CatalogEntry, Member | None]:
    """A secret entry is for GMs, and one that is not approved is for them and its author."""
    entry = get_object_or_404(
        CatalogEntry.objects.select_related("community", "author__user", "reviewer__user"), pk=pk
    )
    reader = as_reader(request, entry.community)
    own = reader.member is not None and reader.member.pk == entry.author_id
    if not (reader.is_gm or (not entry.secret and (entry.is_approved or own))):
        signed_in(request)
        raise Http404
    return entry, reader.member


def entry_to_change(request: HttpRequest, pk: str) -> tuple[CatalogEntry, Member]:
    entry, member = entry_to_read(request, pk)
    member = member or as_member(request, entry.community)
    if not entry.may_be_changed_by(member):
        raise PermissionDenied(f"Only a GM can change {entry}. You can propose a copy of it.")
    return entry, member
