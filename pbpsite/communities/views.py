"""A community's settings, its members and its invitations."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from pbpsite.accounts import services as accounts
from pbpsite.accounts.access import signed_in
from pbpsite.accounts.forms import SignUpForm
from pbpsite.accounts.views import signed_up
from pbpsite.communities import services
from pbpsite.communities.access import as_gm, as_member, as_owner, as_reader, membership
from pbpsite.communities.forms import AwayForm, HouseRulesForm, InvitationForm, RoleForm, SettingsForm
from pbpsite.communities.models import Community, Invitation, Member, Standing
from pbpsite.web.paging import last_shown, number_in, page_of
from pbpsite.web.refusals import dead_link, posted, refusals_as_messages, refusals_on
from pbpsite.web.text import absolute_url

ROLLS_STAY_OPEN = (
    "Rolls that were made in public stay open: a link to one also leads to its roller's earlier ones."
)


@never_cache
def settings(request: HttpRequest, slug: str) -> HttpResponse:
    community = as_owner(request, slug).community
    form = SettingsForm(community, posted(request))
    rules = HouseRulesForm(community.system, posted(request), community.settings)
    if form.is_valid() and rules.is_valid():
        was_public, house_rules = community.public, community.settings
        services.change(community, settings=rules.to_store(), **form.values())
        kept = " Battles that have begun keep the rules that they began with."
        messages.success(request, "Saved." + (kept if community.settings != house_rules else ""))
        if was_public and not community.public:
            messages.warning(request, ROLLS_STAY_OPEN)
        return redirect("communities:settings", slug)
    listed = Community.objects.listed().contains(community)
    return render(request, "communities/settings.html", {"form": form, "rules": rules, "listed": listed})


@require_POST
def close(request: HttpRequest, slug: str) -> HttpResponse:
    community = as_owner(request, slug).community
    with refusals_as_messages(request):
        services.close(community, timezone.now())
        messages.success(request, f"{community} is closed.")
    return redirect("communities:settings", slug)


@require_POST
def reopen(request: HttpRequest, slug: str) -> HttpResponse:
    community = as_owner(request, slug).community
    services.reopen(community)
    messages.success(request, f"{community} is open. Former members can join it again.")
    return redirect("communities:settings", slug)


MEMBERS_PER_PAGE = 100


@require_safe
@never_cache
def member_list(request: HttpRequest, slug: str) -> HttpResponse:
    reader, now = as_reader(request, slug), timezone.now()
    everyone = reader.community.members.named()
    former = "former" in request.GET and reader.member is not None and reader.member.is_owner
    listed = everyone.former() if former else everyone.active()
    if last := number_in(last_shown(request)):
        listed = listed.filter(user__folded_name__gt=everyone.filter(pk=last).values("user__folded_name")[:1])
    page = page_of(request, listed, MEMBERS_PER_PAGE)
    context: dict[str, object] = {"page": page, "former": former, "has_former": everyone.former().exists}
    if reader.is_gm:
        usable = reader.community.invitations.usable(now).select_related("created_by__user").order_by("-pk")
        context["invitations"] = [(each, absolute_url(each.get_absolute_url())) for each in usable]
        context["invitation_form"] = InvitationForm()
    return render(request, "communities/members.html", context)


@never_cache
def manage_member(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    subject = _managed(request, slug, pk)
    form = RoleForm(posted(request), initial={"role": subject.role})
    if form.is_valid():
        with refusals_on(form, "role"):
            links = services.set_role(subject, form.cleaned_data["role"])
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
        services.depart(subject, standing, timezone.now())
        messages.success(request, f"{subject} is {standing.value}.")
    return redirect("communities:members", slug)


@require_POST
def lift_ban(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    subject = _managed(request, slug, pk)
    services.lift_ban(subject)
    messages.success(request, f"{subject} can join again.")
    return redirect("communities:members", slug)


@require_POST
def join(request: HttpRequest, slug: str) -> HttpResponse:
    community = as_reader(request, slug).community
    with refusals_as_messages(request):
        services.join(community, signed_in(request))
        messages.success(request, f"Welcome to {community}.")
    return redirect(community)


def leave(request: HttpRequest, slug: str) -> HttpResponse:
    member = as_member(request, slug)
    if request.method == "POST":
        with refusals_as_messages(request):
            services.depart(member, Standing.LEFT, timezone.now())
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
        services.set_away(member, form.cleaned_data["away_from"], last, now)
        messages.success(request, "Your away dates are saved." if last else "You have no away dates.")
        return redirect("communities:members", slug)
    return render(request, "communities/away.html", {"form": form})


def _managed(request: HttpRequest, slug: str, pk: int) -> Member:
    return get_object_or_404(as_owner(request, slug).community.members.named(), pk=pk)


@require_POST
def invite(request: HttpRequest, slug: str) -> HttpResponse:
    gm, form = as_gm(request, slug), InvitationForm(request.POST)
    if not form.is_valid():
        messages.error(request, "Choose how long the link should work.")
    else:
        with refusals_as_messages(request):
            services.invite(gm, form.cleaned_data["lifetime"], timezone.now())
            messages.success(request, "The link is ready. Anyone who has it can join as a player.")
    return redirect("communities:members", slug)


@require_POST
def revoke_invitation(request: HttpRequest, slug: str, code: str) -> HttpResponse:
    services.revoke_invitation(as_gm(request, slug).community, code)
    messages.success(request, "That link no longer works.")
    return redirect("communities:members", slug)


@sensitive_post_parameters()
@never_cache
def accept_invitation(request: HttpRequest, code: str) -> HttpResponse:
    """One form makes the account and joins the community."""
    usable = Invitation.objects.usable(timezone.now()).select_related("community", "created_by__user")
    if not (invitation := usable.filter(code=code).first()):
        return dead_link(
            request, "The invitation has expired or was revoked. Ask for a new one on your forum."
        )
    community = invitation.community
    if membership(request, community):
        return redirect(community)
    form = None if request.user.is_authenticated else SignUpForm(posted(request))
    if request.method == "POST" and (form is None or signed_up(request, form)):
        with refusals_as_messages(request):
            services.join(community, signed_in(request), invitation)
            messages.success(request, f"Welcome to {community}.")
            return redirect(community)
    return render(request, "communities/invitation.html", {"form": form, "invitation": invitation})
