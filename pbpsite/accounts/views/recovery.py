"""The pages that links in e-mails lead to, and getting back into an account."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import PasswordResetConfirmView
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from pbpsite.accounts import services, tokens
from pbpsite.accounts.forms import ForgottenPasswordForm, NewPasswordForm
from pbpsite.web.limits import RateLimit, client_address
from pbpsite.web.refusals import dead_link, posted, refusals_on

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
