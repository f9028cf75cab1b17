"""A card's page: its forum code and, in a private community, its link."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from battles.access import battle_to_watch
from characters.access import character_to_read
from pbpsite.cards import services
from pbpsite.cards.subjects import CardSubject
from pbpsite.communities.access import as_member
from pbpsite.communities.models import Member


def character_page(request: HttpRequest, pk: str) -> HttpResponse:
    visit = character_to_read(request, pk)
    return _page(request, CardSubject(visit.character), visit.member, "characters")


def battle_page(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer = battle_to_watch(request, battle_id)
    return _page(request, CardSubject(viewer.battle), viewer.member, "battles")


def _page(request: HttpRequest, subject: CardSubject, member: Member | None, tab: str) -> HttpResponse:
    if request.method == "POST":
        _change(request, subject, as_member(request, subject.thing.community))
        return redirect(subject.page)
    rights = {"may_link": subject.may_link(member), "may_revoke": subject.may_revoke(member)}
    return render(request, "cards/page.html", {"subject": subject, "tab": tab, **rights})


def _change(request: HttpRequest, subject: CardSubject, member: Member) -> None:
    if "make" in request.POST and subject.may_link(member):
        services.make_link(subject, member)
        messages.success(request, "Anyone with the link can now see this card.")
    elif "make" not in request.POST and subject.may_revoke(member):
        services.revoke_link(subject, request.POST.get("revoke", ""))
        messages.success(request, "That link no longer works. A forum may have kept a copy of the picture.")
    else:
        raise PermissionDenied(
            "Only a character’s player, or a battle’s host or a GM, decides about its card."
        )
