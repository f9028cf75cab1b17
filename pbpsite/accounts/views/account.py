"""An account's own pages."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from pbpsite.accounts import services
from pbpsite.accounts.access import signed_in
from pbpsite.accounts.forms import ChangePasswordForm, ConfirmedForm, EmailForm, TimeZoneForm
from pbpsite.web.refusals import posted, refusals_on


@sensitive_post_parameters()
@never_cache
def password(request: HttpRequest) -> HttpResponse:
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
def email(request: HttpRequest) -> HttpResponse:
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
def time_zone(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = TimeZoneForm(posted(request), initial={"time_zone": user.time_zone})
    if form.is_valid():
        services.set_time_zone(user, form.cleaned_data["time_zone"], timezone.now())
        messages.success(request, "Your time zone is saved.")
        return redirect("account")
    return render(request, "accounts/time_zone.html", {"form": form})


@sensitive_post_parameters()
@never_cache
def close(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = ConfirmedForm(user, posted(request))
    if form.is_valid():
        with refusals_on(form):
            services.close_account(user, timezone.now())
            logout(request)
            messages.success(request, "Your account is closed.")
            return redirect("home")
    return render(request, "accounts/close.html", {"form": form})
