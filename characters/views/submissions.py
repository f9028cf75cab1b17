"""What the forms of sheets and of the catalog have in common when they are sent."""

from datetime import timedelta

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from characters.models import CatalogEntry, Character
from characters.waiting import waiting_for_gms
from pbpsite.communities.models import Member
from pbpsite.web.limits import RateLimit

SAVES = RateLimit("saves", times=300, per=timedelta(minutes=10))
IMPORTS = RateLimit("imports", times=60, per=timedelta(minutes=10))


def count_save(member: Member) -> None:
    SAVES.hit(member.pk, timezone.now())


def after_deciding(gm: Member, subject: Character | CatalogEntry) -> HttpResponse:
    """While more waits, back to the page that lists it."""
    if waiting_for_gms([gm.community]):
        return redirect("characters:roster", gm.community.slug)
    return redirect(subject)
