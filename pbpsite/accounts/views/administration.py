"""The page on which the site's administrator looks after accounts."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from pbpsite.accounts import services, tokens
from pbpsite.accounts.access import as_administrator
from pbpsite.accounts.forms import AccountForm
from pbpsite.accounts.models import User
from pbpsite.web.refusals import posted, refusals_as_messages


@never_cache
def page(request: HttpRequest) -> HttpResponse:
    """E-mail is optional, so the administrator can hand out a reset link by other means."""
    as_administrator(request)
    form, link = AccountForm(posted(request)), ""
    if form.is_valid():
        user = form.cleaned_data["username"]
        if "appoint" in request.POST:
            services.appoint(user)
            messages.success(request, f"{user} is now an administrator.")
            return redirect("accounts:administration")
        if "allow" in request.POST:
            services.allow_founding(user, allowed=True)
            messages.success(request, f"{user} may create communities, and their public ones are listed.")
            return redirect("accounts:administration")
        link = tokens.password_reset_link(user)
    founders = User.objects.founders().order_by("-is_administrator", "folded_name")
    context = {"form": form, "reset_link": link, "founders": founders}
    return render(request, "accounts/administration.html", context)


@require_POST
def dismiss(request: HttpRequest, pk: int) -> HttpResponse:
    asker, user = as_administrator(request), get_object_or_404(User, pk=pk)
    with refusals_as_messages(request):
        services.dismiss(user)
        messages.success(request, f"{user} is no longer an administrator.")
    return redirect("account" if user == asker else "accounts:administration")


@require_POST
def disallow(request: HttpRequest, pk: int) -> HttpResponse:
    as_administrator(request)
    user = get_object_or_404(User, pk=pk)
    services.allow_founding(user, allowed=False)
    messages.success(request, f"{user} may no longer create or list communities.")
    return redirect("accounts:administration")
