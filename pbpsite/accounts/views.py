"""Signing up and in, getting back in, an account's own pages, and the administrator's."""

import re
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.views import LoginView, PasswordResetConfirmView
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from pbpsite.accounts import services, tokens
from pbpsite.accounts.access import as_administrator, signed_in
from pbpsite.accounts.forms import (
    AccountForm,
    ChangePasswordForm,
    ConfirmedForm,
    EmailForm,
    ForgottenPasswordForm,
    NewPasswordForm,
    SignInForm,
    SignUpForm,
    TimeZoneForm,
)
from pbpsite.accounts.models import User
from pbpsite.web.limits import RateLimit, client_address
from pbpsite.web.refusals import dead_link, posted, refusals_as_messages, refusals_on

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


RESETS = RateLimit("password resets from your network", times=20, per=timedelta(hours=1))


class ResetPassword(SuccessMessageMixin[Any], PasswordResetConfirmView):
    form_class = NewPasswordForm  # type: ignore[assignment]
    template_name = "accounts/reset_password.html"
    post_reset_login = True
    success_url = "/"
    success_message = "Your password is changed, any API tokens are revoked, and you are signed in."


def forgotten_password(request: HttpRequest) -> HttpResponse:
    if not settings.EMAIL_ENABLED:
        return render(request, "accounts/forgotten_password.html")
    form = ForgottenPasswordForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            now = timezone.now()
            RESETS.hit(client_address(request), now)
            services.request_password_reset(form.cleaned_data["email"], now)
            # The same answer either way, so that nobody learns who has an account.
            messages.success(request, "If an account has confirmed that address, a link is on its way there.")
            return redirect("accounts:sign_in")
    return render(request, "accounts/forgotten_password.html", {"form": form})


@never_cache
def confirm_email(request: HttpRequest, token: str) -> HttpResponse:
    """Takes a POST, because mail scanners open every link."""
    if not (user := tokens.holder(tokens.CONFIRM, token)):
        return dead_link(request, "Save your address again in your account's settings to get a new one.")
    if request.method == "POST":
        services.confirm_email(user)
        messages.success(request, "Your e-mail address is confirmed.")
        return redirect("account")
    return render(request, "accounts/confirm_email.html", {"holder": user})


@csrf_exempt  # a mail program's own unsubscribe button posts here, and the token is proof enough
@never_cache
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    if not (user := tokens.holder(tokens.UNSUBSCRIBE, token)):
        return dead_link(request, "It was sent to an address that the account no longer has.")
    done = request.method == "POST"
    if done:
        services.unsubscribe(user)
    return render(request, "accounts/unsubscribe.html", {"holder": user, "done": done})


@sensitive_post_parameters()
@never_cache
def change_password(request: HttpRequest) -> HttpResponse:
    form = ChangePasswordForm(signed_in(request), posted(request))
    if form.is_valid():
        user = services.set_password(form.user, form.cleaned_data["new_password"])
        update_session_auth_hash(request, user)
        messages.success(
            request,
            "Password changed. Your other devices are signed out, and any API tokens are revoked.",
        )
        return redirect("account")
    return render(request, "accounts/password.html", {"form": form})


@sensitive_post_parameters()
@never_cache
def change_email(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if not settings.EMAIL_ENABLED:
        return redirect("account")
    initial = {"email": user.new_email or user.email, "wants_email": user.wants_email}
    form = EmailForm(user, posted(request), initial=initial)
    if form.is_valid():
        with refusals_on(form):
            address, wanted = form.cleaned_data["email"], form.cleaned_data["wants_email"]
            services.set_email(user, address, wants_email=wanted, now=timezone.now())
            text = "Saved."
            if user.email_to_confirm:
                text += f" To confirm {address}, open the link that we are sending there."
            if user.new_email:
                text += f" Until then we use {user.email}."
            messages.success(request, text)
            return redirect("account")
    return render(request, "accounts/email.html", {"form": form})


@never_cache
def change_time_zone(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = TimeZoneForm(posted(request), initial={"time_zone": user.time_zone})
    if form.is_valid():
        services.set_time_zone(user, form.cleaned_data["time_zone"], timezone.now())
        messages.success(request, "Your time zone is saved.")
        return redirect("account")
    return render(request, "accounts/time_zone.html", {"form": form})


@sensitive_post_parameters()
@never_cache
def close_account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = ConfirmedForm(user, posted(request))
    if form.is_valid():
        with refusals_on(form):
            services.close_account(user, timezone.now())
            logout(request)
            messages.success(request, "Your account is closed.")
            return redirect("home")
    return render(request, "accounts/close.html", {"form": form})


@never_cache
def administration(request: HttpRequest) -> HttpResponse:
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
