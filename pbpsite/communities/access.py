"""Loading a community and checking the right to it, in one call that a view cannot half make.

Each call takes a slug, or a community already loaded with something of its own, such as a battle.
"""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from pbpsite.accounts.access import signed_in
from pbpsite.communities.models import Community, Member, Standing


@dataclass(frozen=True)
class Reader:
    """Someone who may read a community. `member` is None for visitors and outsiders."""

    community: Community
    member: Member | None

    @property
    def is_gm(self) -> bool:
        return self.member is not None and self.member.is_gm


def as_reader(request: HttpRequest, community: Community | str) -> Reader:
    """Anyone may read a public community. To an outsider a private one does not exist."""
    if isinstance(community, str):
        community = get_object_or_404(Community, slug=community)
    member = membership(request, community)
    if member is None and not community.public:
        signed_in(request)
        _refuse_former_member(request, community)
        raise Http404
    reader = Reader(community, member)
    vars(request)["reader"] = reader  # for the page's header: see context.py
    return reader


def as_member(request: HttpRequest, community: Community | str) -> Member:
    reader = as_reader(request, community)
    if reader.member is None:
        signed_in(request)
        _refuse_former_member(request, reader.community)
        raise PermissionDenied(f"Only members of {reader.community} can do that.")
    return reader.member


def as_gm(request: HttpRequest, community: Community | str) -> Member:
    member = as_member(request, community)
    if not member.is_gm:
        raise PermissionDenied(f"Only a GM of {member.community} can do that.")
    return member


def as_owner(request: HttpRequest, community: Community | str) -> Member:
    member = as_member(request, community)
    if not member.is_owner:
        raise PermissionDenied(f"Only an owner of {member.community} can do that.")
    return member


def membership(request: HttpRequest, community: Community) -> Member | None:
    """The asker's active membership, if any, with its user and community attached. Refuses nobody."""
    if not request.user.is_authenticated:
        return None
    try:
        member = Member.objects.get(community=community, user=request.user.pk, standing=Standing.ACTIVE)
    except Member.DoesNotExist:
        return None
    member.community, member.user = community, request.user
    return member


def why_shut_out(request: HttpRequest, community: Community) -> str:
    """For someone who was a member once, and did not choose to go."""
    former = community.members.former().filter(user=request.user.pk).first() if request.user.pk else None
    return former.why_shut_out if former else ""


def _refuse_former_member(request: HttpRequest, community: Community) -> None:
    if reason := why_shut_out(request, community):
        raise PermissionDenied(reason)
