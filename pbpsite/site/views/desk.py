"""One page of everything that needs a GM, across their communities."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from battles.models import Battle, Dispute, Proposal, Seat, Wait
from characters.waiting import waiting_for_gms
from pbpsite.accounts.access import signed_in

PAGE = 50


@require_safe
@never_cache
def desk(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    roles = list(user.memberships.gms().select_related("community"))
    if not roles:
        raise PermissionDenied("The GM desk is for those who are a GM or an owner of a community.")
    communities = [role.community for role in roles]
    # A GM cannot decide alone in a battle that they fight in. There, they see only what is asked of them.
    own = Q(battle__in=Seat.objects.filter(member__in=roles, npc=False).values("battle"))
    here = Q(battle__community__in=communities) & ~own
    waits = (
        Wait.objects.select_related("battle__community", "member__user")
        .defer("battle__state")
        .order_by("since", "pk")
    )
    live = Battle.objects.filter(community__in=communities).live().listed().select_related("community")
    soonest = Wait.objects.filter(battle=OuterRef("pk")).exclude(due_at=None).order_by("due_at")
    live = live.annotate(due_at=Subquery(soonest.values("due_at")[:1]))
    listed_below = Q(kind=Wait.For.ANSWER, battle__has_open_requests=True) & ~own
    as_gm = Q(battle__gm__in=roles) | Exists(
        Seat.objects.filter(battle=OuterRef("battle"), member=OuterRef("member"), npc=True)
    )
    turns = (
        waits.running().filter(as_gm | own & Q(kind=Wait.For.ANSWER), member__in=roles).exclude(listed_below)
    )
    lists: dict[str, Any] = {
        "papers": waiting_for_gms(communities),
        "disputes": Dispute.objects.open().filter(here).select_related("battle"),
        "proposals": Proposal.objects.open().filter(here).select_related("battle"),
        "overdue": waits.overdue().filter(here),
        "vacant": waits.vacant().filter(here),
        "turns": turns,
        "running": live.filter(gm__in=roles).exclude(pk__in=turns.values("battle")),
        "unrun": live.filter(gm=None),
    }
    pages = {name: Paginator(rows, PAGE).get_page(request.GET.get(name)) for name, rows in lists.items()}
    return render(request, "battles/desk.html", pages)
