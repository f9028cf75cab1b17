"""An account's notices, and a community's Discord channel."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from pbpsite.accounts.access import signed_in
from pbpsite.communities.access import as_owner
from pbpsite.notifications.forms import WebhookForm
from pbpsite.notifications.models import Webhook
from pbpsite.notifications.services import delivery, notices
from pbpsite.web.paging import newest_first
from pbpsite.web.refusals import posted

NOTICES_PER_PAGE = 50


@require_safe
@never_cache
def inbox(request: HttpRequest) -> HttpResponse:
    page = newest_first(request, signed_in(request).notices.all(), NOTICES_PER_PAGE)
    if page.items:
        notices.mark_read_up_to(page.items[0])
    return render(request, "notifications/inbox.html", {"page": page})


@sensitive_post_parameters()
@never_cache
def discord(request: HttpRequest, slug: str) -> HttpResponse:
    community = as_owner(request, slug).community
    if "disconnect" in request.POST:
        delivery.disconnect(community)
        messages.success(request, "Discord is disconnected.")
        return redirect("notifications:discord", slug)
    form = WebhookForm(posted(request))
    if form.is_valid():
        delivery.connect(community, form.cleaned_data["url"])
        messages.success(request, "Saved. A first message should reach the channel in a few seconds.")
        return redirect("notifications:discord", slug)
    # The page is told the webhook's state and never its address.
    state = Webhook.objects.filter(community=community).values("gone", "trouble").first()
    return render(request, "notifications/discord.html", {"form": form, "webhook": state})
