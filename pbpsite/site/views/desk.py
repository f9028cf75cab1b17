"""One page of everything that needs a GM, across their communities."""

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from battles.models import Battle, Dispute, Proposal, Seat, Wait
from characters.waiting import waiting_for_gms
from pbpsite.accounts.access import signed_in

MOST_SHOWN = 100
MOST_UNRUN = 20


@require_safe
@never_cache
def desk(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    roles = list(user.memberships.gms().select_related("community"))
    if not roles:
        raise PermissionDenied("The GM desk is for those who are a GM or an owner of a community.")
    communities = [role.community for role in roles]
    here = Q(battle__community__in=communities)
    waits = (
        Wait.objects.select_related("battle__community", "member__user")
        .defer("battle__state")
        .order_by("since")
    )
    live = Battle.objects.filter(community__in=communities).live().listed().select_related("community")
    soonest = Wait.objects.filter(battle=OuterRef("pk")).exclude(due_at=None).order_by("due_at")
    live = live.annotate(due_at=Subquery(soonest.values("due_at")[:1]))
    listed_below = Q(kind=Wait.For.ANSWER, battle__has_open_requests=True)
    as_gm = Q(battle__gm__in=roles) | Exists(
        Seat.objects.filter(battle=OuterRef("battle"), member=OuterRef("member"), npc=True)
    )
    turns = waits.filter(as_gm, member__in=roles).exclude(listed_below)
    context = {
        "papers": waiting_for_gms(communities),
        "disputes": Dispute.objects.open().filter(here).select_related("battle")[:MOST_SHOWN],
        "proposals": Proposal.objects.open().filter(here).select_related("battle")[:MOST_SHOWN],
        "overdue": waits.overdue().filter(here)[:MOST_SHOWN],
        "vacant": waits.vacant().filter(here)[:MOST_SHOWN],
        "turns": turns[:MOST_SHOWN],
        "running": live.filter(gm__in=roles).exclude(pk__in=turns.values("battle"))[:MOST_SHOWN],
        "unrun": live.filter(gm=None)[:MOST_UNRUN],
    }
    return render(request, "battles/desk.html", context)
