"""The page on which a member makes and revokes their tokens."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from pbpsite.api import services
from pbpsite.communities.access import as_member
from pbpsite.web.forms import once
from pbpsite.web.forms.fields import TidyField
from pbpsite.web.refusals import posted, refusals_on


class TokenForm(forms.Form):
    name = TidyField(
        label="Name", max_length=60, help_text="To tell it from your others, such as “Discord bot”."
    )


@never_cache
def page(request: HttpRequest, slug: str) -> HttpResponse:
    member, form, secret = as_member(request, slug), TokenForm(posted(request)), ""
    if form.is_valid():
        with refusals_on(form, "name"):
            # Shown in this reply, because a redirect would have to keep it somewhere.
            secret = services.issue_token(member, form.cleaned_data["name"], timezone.now())
            form = TokenForm()
    context = {"form": form, "secret": secret, "tokens": member.api_tokens.order_by("pk")}
    response = render(request, "api/tokens.html", context)
    return once.done(response) if secret else response


@require_POST
def revoke(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    if token := as_member(request, slug).api_tokens.filter(pk=pk).first():
        services.revoke_token(token)
        messages.success(request, f"The token “{token}” is revoked.")
    return redirect("api:tokens", slug)
