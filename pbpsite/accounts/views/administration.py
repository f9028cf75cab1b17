"""The page on which the site's administrator looks after accounts."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from pbpsite.accounts import tokens
from pbpsite.accounts.access import as_administrator
from pbpsite.accounts.forms import AccountForm
from pbpsite.accounts.models import User
from pbpsite.accounts.services import administrator
from pbpsite.web.refusals import posted


@never_cache
def page(request: HttpRequest) -> HttpResponse:
    """E-mail is optional, so the administrator can hand out a reset link by other means."""
    as_administrator(request)
    form, link = AccountForm(posted(request)), ""
    if form.is_valid():
        user = form.cleaned_data["username"]
        if "appoint" in request.POST:
            administrator.appoint(user)
            messages.success(request, f"{user} is now an administrator.")
            return redirect("accounts:administration")
        link = tokens.password_reset_link(user)
    context = {"form": form, "reset_link": link, "administrators": User.objects.administrators()}
    return render(request, "accounts/administration.html", context)
