"""The front page, a community's overview and its list of battles."""

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from battles.models import Battle, Status, Wait
from battles.rolls.models import RollRequest
from characters.waiting import returned_to
from pbpsite.communities.access import as_reader, why_shut_out
from pbpsite.communities.models import Community
from pbpsite.rules import systems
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
    return render(request, "site/overview.html", context)


def _on_show(communities: list[Community]) -> list[Battle]:
    """For a newcomer to watch: battles under way or, failing that, finished ones."""
    theirs = Battle.objects.filter(community__in=communities).listed().select_related("community")
    return list(theirs.filter(status=Status.RUNNING)[:ON_SHOW] or theirs.filter(status=Status.OVER)[:ON_SHOW])
