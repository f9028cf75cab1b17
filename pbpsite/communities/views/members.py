"""The members page and what can be done from it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from pbpsite.accounts.access import signed_in
from pbpsite.accounts.services import accounts
from pbpsite.communities.access import as_member, as_owner, as_reader
from pbpsite.communities.forms.members import AwayForm, InvitationForm, RoleForm
from pbpsite.communities.models import Member, Standing
from pbpsite.communities.services import members
from pbpsite.web.links import absolute_url
from pbpsite.web.paging import last_shown, number_in, page_of
from pbpsite.web.refusals import posted, refusals_as_messages, refusals_on

MEMBERS_PER_PAGE = 100


@require_safe
@never_cache
def listing(request: HttpRequest, slug: str) -> HttpResponse:
    reader, now = as_reader(request, slug), timezone.now()
    everyone = reader.community.members.named()
    former = "former" in request.GET and reader.member is not None and reader.member.is_owner
    listed = everyone.former() if former else everyone.active()
    if last := number_in(last_shown(request)):
        listed = listed.filter(user__folded_name__gt=everyone.filter(pk=last).values("user__folded_name")[:1])
    page = page_of(request, listed, MEMBERS_PER_PAGE)
    context: dict[str, object] = {"page": page, "former": former}
    if reader.is_gm:
        usable = reader.community.invitations.usable(now).select_related("created_by__user").order_by("-pk")
        context["invitations"] = [(each, absolute_url(each.get_absolute_url())) for each in usable]
        context["invitation_form"] = InvitationForm()
    return render(request, "communities/members.html", context)


@never_cache
def manage(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    subject = _managed(request, slug, pk)
    form = RoleForm(posted(request), initial={"role": subject.role})
    if form.is_valid():
        with refusals_on(form, "role"):
            links = members.set_role(subject, form.cleaned_data["role"])
            messages.success(request, f"{subject}'s role is now: {subject.get_role_display()}.")
            if links:
                messages.warning(request, f"The invitation links that {subject} made no longer work.")
            return redirect("communities:members", slug)
    links = subject.invitations.usable(timezone.now()).count()
    return render(request, "communities/member.html", {"subject": subject, "form": form, "links": links})


@require_POST
def expel(request: HttpRequest, slug: str, pk: int, standing: Standing) -> HttpResponse:
    subject = _managed(request, slug, pk)
    with refusals_as_messages(request):
        members.depart(subject, standing, timezone.now())
        messages.success(request, f"{subject} is {standing.value}.")
    return redirect("communities:members", slug)


@require_POST
def lift_ban(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    subject = _managed(request, slug, pk)
    members.lift_ban(subject)
    messages.success(request, f"{subject} can join again.")
    return redirect("communities:members", slug)


@require_POST
def join(request: HttpRequest, slug: str) -> HttpResponse:
    community = as_reader(request, slug).community
    with refusals_as_messages(request):
        members.join(community, signed_in(request))
        messages.success(request, f"Welcome to {community}.")
    return redirect(community)


def leave(request: HttpRequest, slug: str) -> HttpResponse:
    member = as_member(request, slug)
    if request.method == "POST":
        with refusals_as_messages(request):
            members.depart(member, Standing.LEFT, timezone.now())
            messages.success(request, f"You have left {member.community}.")
            return redirect("home")
    return render(request, "communities/leave.html")


def away(request: HttpRequest, slug: str) -> HttpResponse:
    member, now = as_member(request, slug), timezone.now()
    dates = {"away_from": member.away_from, "away_until": member.away_until} if member.has_days_away else {}
    form = AwayForm(posted(request), initial={"time_zone": member.user.time_zone, **dates}, now=now)
    if form.is_valid():
        last = form.cleaned_data["away_until"]
        accounts.set_time_zone(member.user, form.cleaned_data["time_zone"] or member.user.time_zone, now)
        members.set_away(member, form.cleaned_data["away_from"], last, now)
        messages.success(request, "Your away dates are saved." if last else "You have no away dates.")
        return redirect("communities:members", slug)
    return render(request, "communities/away.html", {"form": form})


def _managed(request: HttpRequest, slug: str, pk: int) -> Member:
    return get_object_or_404(as_owner(request, slug).community.members.named(), pk=pk)
