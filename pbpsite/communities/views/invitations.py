"""Making, revoking and accepting an invitation."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from pbpsite.accounts.access import signed_in
from pbpsite.accounts.forms import SignUpForm
from pbpsite.accounts.views.entrance import signed_up
from pbpsite.communities.access import as_gm, membership
from pbpsite.communities.forms.members import InvitationForm
from pbpsite.communities.models import Invitation
from pbpsite.communities.services import invitations, members
from pbpsite.web.refusals import dead_link, posted, refusals_as_messages


@require_POST
def invite(request: HttpRequest, slug: str) -> HttpResponse:
    gm, form = as_gm(request, slug), InvitationForm(request.POST)
    if not form.is_valid():
        messages.error(request, "Choose how long the link should work.")
    else:
        with refusals_as_messages(request):
            invitations.invite(gm, form.cleaned_data["lifetime"], timezone.now())
            messages.success(request, "The link is ready. Anyone who has it can join as a player.")
    return redirect("communities:members", slug)


@require_POST
def revoke(request: HttpRequest, slug: str, code: str) -> HttpResponse:
    invitations.revoke(as_gm(request, slug).community, code)
    messages.success(request, "That link no longer works.")
    return redirect("communities:members", slug)


@sensitive_post_parameters()
@never_cache
def accept(request: HttpRequest, code: str) -> HttpResponse:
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
            members.join(community, signed_in(request), invitation)
            messages.success(request, f"Welcome to {community}.")
            return redirect(community)
    return render(request, "communities/invitation.html", {"form": form, "invitation": invitation})
