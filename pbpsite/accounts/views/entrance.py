"""Signing up and signing in."""

import re
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from pbpsite.accounts import services
from pbpsite.accounts.forms import SignInForm, SignUpForm
from pbpsite.web.limits import RateLimit, client_address
from pbpsite.web.refusals import dead_link, posted, refusals_on

SIGN_UPS = RateLimit("new accounts from your network", times=100, per=timedelta(hours=1))


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"
    redirect_authenticated_user = True

    def get_redirect_url(self, request: HttpRequest | None = None) -> str:
        return _destination(self.request)

    def form_invalid(self, form: Any) -> HttpResponse:
        status = 429 if form.has_error("__all__", "too_fast") else 200
        return self.render_to_response(self.get_context_data(form=form), status=status)


@sensitive_post_parameters()
@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    destination = _destination(request)
    if request.user.is_authenticated:
        return HttpResponseRedirect(destination or "/")
    if not settings.OPEN_SIGN_UP:
        return render(request, "accounts/by_invitation.html", status=403)
    form = SignUpForm(posted(request))
    if signed_up(request, form):
        return HttpResponseRedirect(destination or "/")
    return render(request, "accounts/sign_up.html", {"form": form, "next": destination})


@sensitive_post_parameters()
@never_cache
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not services.may_set_up(token):
        return dead_link(
            request, "It works once, and for a day. Until it is used, each start prints a new one."
        )
    form = SignUpForm(posted(request))
    if signed_up(request, form, is_administrator=True):
        messages.success(
            request, "You are this site's administrator. Next, create a community for your forum."
        )
        return redirect("rulesets:new")
    return render(request, "accounts/setup.html", {"form": form})


def signed_up(request: HttpRequest, form: SignUpForm, *, is_administrator: bool = False) -> bool:
    if form.is_valid():
        with refusals_on(form, "username"):
            now = timezone.now()
            SIGN_UPS.hit(client_address(request), now)
            user = form.new_user()
            user.is_administrator = is_administrator
            login(request, services.open_account(user, now))
            if user.email:
                messages.info(
                    request, f"To confirm your address, open the link that we are sending to {user.email}."
                )
    return form.is_valid()


def _destination(request: HttpRequest) -> str:
    """Where the visitor was going, if that is on this site and is not one of these doors."""
    url = request.POST.get("next") or request.GET.get("next", "")
    if (
        not url.isprintable()
        or not url.startswith(("/", "http"))
        or re.search(r"/account/(sign|reset|setup|forgot)", url)
    ):
        return ""
    return url if url_has_allowed_host_and_scheme(url, request.get_host(), request.is_secure()) else ""
