"""Loading a ladder or a tournament and checking the right to it, in one call."""

from typing import TypeVar

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from pbpsite.communities.access import as_reader
from pbpsite.communities.models import Member
from pbpsite.competitions.models import Ladder, Tournament
from pbpsite.web.errors import Withheld

Kind = TypeVar("Kind", Ladder, Tournament)


def to_read(request: HttpRequest, kind: type[Kind], pk: str) -> tuple[Kind, Member | None]:
    found = get_object_or_404(kind.objects.select_related("community"), pk=pk)
    reader = as_reader(request, found.community)
    if found.withheld and not reader.is_gm:
        raise Withheld(kind.__name__.lower())
    return found, reader.member
