"""The pages that span the apps: the front page, a community's overview, the GM desk, an account and help."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Exists, F, OuterRef, Q, Subquery
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from battles.models import Battle, Dispute, Proposal, Seat, Status, Wait
from battles.rolls.models import RollRequest
from characters.shop.models import Trade
from characters.waiting import returned_to, waiting_for_gms
from pbpsite.accounts.access import signed_in
from pbpsite.communities.access import as_reader, why_shut_out
from pbpsite.communities.models import Community, Member
from pbpsite.rules import systems
from pbpsite.site import manual, personal_data
from pbpsite.web.downloads import long_download
from pbpsite.web.limits import RateLimit
from pbpsite.web.paging import last_shown, number_in, page_of

ON_SHOW = 3
MOST_PORTRAITS = 12
FEW = 6
PAGE = 30
MANY = 100


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    public = Community.objects.listed().filter(pk__gt=number_in(last_shown(request)) or 0).order_by("pk")
    context: dict[str, object] = {"systems": systems.registered()}
    if request.user.is_authenticated:
        user = request.user
        mine = Community.objects.filter(members__in=user.memberships.active()).order_by("name")
        public = public.exclude(pk__in=mine)
        waits = Wait.objects.on(user.pk).select_related("battle__community").defer("battle__state")
        playing = Battle.objects.live().fought_by(user).exclude(pk__in=waits.values("battle"))
        context |= {
            "waits": waits.order_by(F("due_at").asc(nulls_last=True), "since")[:MANY],
            "requests": RollRequest.objects.waiting_on(user).order_by("pk")[:MANY],
            "trades": Trade.objects.waiting_on(user)[:MANY],
            "returned": returned_to(user),
            "playing": playing.listed().select_related("community")[:PAGE],
            "mine": mine,
        }
    page = page_of(request, public, PAGE)
    context |= {"page": page, "public": page.items}
    if not context.get("mine"):
        context["on_show"] = _on_show(page.items)
    return render(request, "site/home.html", context)


@require_safe
@never_cache
def overview(request: HttpRequest, slug: str) -> HttpResponse:
    reader = as_reader(request, slug)
    battles = reader.community.battles
    context = {
        "shut_out": "" if reader.member else why_shut_out(request, reader.community),
        "live": battles.live().listed()[:FEW],
        "finished": battles.filter(status=Status.OVER).listed()[:FEW],
        "portraits": reader.community.characters.ready_to_fight()
        .players()
        .order_by("-portrait", "pk")[:MOST_PORTRAITS],
        "can_fight": reader.member and reader.member.characters.ready_to_fight().players().exists(),
    }
    if reader.member and reader.is_gm and not (context["live"] or context["finished"]):
        context["next_step"] = _next_step(reader.member)
    return render(request, "site/overview.html", context)


def _next_step(gm: Member) -> str:
    community = gm.community
    if community.closed:
        return ""
    if gm.is_owner and community.ruleset_id and community.draft.is_first:
        return "rules"
    return "battle" if community.members.active().exclude(pk=gm.pk).exists() else "people"


def _on_show(communities: list[Community]) -> list[Battle]:
    """For a newcomer to watch: battles under way or, failing that, finished ones."""
    theirs = Battle.objects.filter(community__in=communities).listed().select_related("community")
    return list(theirs.filter(status=Status.RUNNING)[:ON_SHOW] or theirs.filter(status=Status.OVER)[:ON_SHOW])


DESK_PAGE = 50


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
    # Neither goes through every battle that the communities have ever had.
    asking = Q(battle__in=Battle.objects.filter(community__in=communities, has_open_requests=True)) & ~own
    here = Q(member__community__in=communities) & ~own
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
        "disputes": Dispute.objects.open().filter(asking).select_related("battle"),
        "proposals": Proposal.objects.open().filter(asking).select_related("battle"),
        "overdue": waits.overdue().filter(here),
        "vacant": waits.vacant().filter(here),
        "turns": turns,
        "running": live.filter(gm__in=roles).exclude(pk__in=turns.values("battle")),
        "unrun": live.filter(gm=None),
    }
    pages = {name: Paginator(rows, DESK_PAGE).get_page(request.GET.get(name)) for name, rows in lists.items()}
    return render(request, "battles/desk.html", pages)


DOWNLOADS = RateLimit("downloads of your data", times=20, per=timedelta(hours=1))


@require_safe
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    memberships = signed_in(request).memberships.active().select_related("community")
    context = {
        "memberships": memberships.order_by("community__name"),
        "email_enabled": settings.EMAIL_ENABLED,
    }
    return render(request, "site/account.html", context)


@require_safe
@never_cache
def download(request: HttpRequest) -> StreamingHttpResponse:
    user, now = signed_in(request), timezone.now()
    DOWNLOADS.hit(user.pk, now)
    return long_download(personal_data.as_json(user, now), f"my-data-{now:%Y-%m-%d}.json")


@require_safe
def manual_page(request: HttpRequest, name: str) -> HttpResponse:
    if name not in manual.PAGES:
        raise Http404
    context = {"page": manual.page(name), "name": name, "pages": manual.PAGES}
    return render(request, "guides/page.html", context)
