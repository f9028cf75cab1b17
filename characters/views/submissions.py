"""What the forms of sheets and of the catalog have in common when they are sent."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from characters.models import CatalogEntry, Character
from characters.waiting import waiting_for_gms
from pbpsite.communities.models import Member
from pbpsite.web.limits import RateLimit
from pbpsite.web.paging import number_in

SAVES = RateLimit("saves", times=300, per=timedelta(minutes=10))
IMPORTS = RateLimit("imports", times=60, per=timedelta(minutes=10))


def based_on(request: HttpRequest) -> int:
    """The revision that the form was drawn from. One that is missing matches nothing."""
    revision = number_in(request.POST.get("based_on", ""))
    return -1 if revision is None else revision


def count_save(member: Member) -> None:
    SAVES.hit(member.pk, timezone.now())


def after_deciding(gm: Member, subject: Character | CatalogEntry) -> HttpResponse:
    """While more waits, back to the page that lists it."""
    if waiting_for_gms([gm.community]):
        return redirect("characters:roster", gm.community.slug)
    return redirect(subject)
