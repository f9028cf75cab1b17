"""Signing up and in, and an account's own settings."""

import unicodedata
from datetime import timedelta
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.password_validation import validate_password
from django.utils import timezone

from pbpsite.accounts import services
from pbpsite.accounts.models import NAME_LENGTH, User, fold_name
from pbpsite.posts import printable
from pbpsite.web.forms.edits import EditForm
from pbpsite.web.limits import RateLimit, TooFast, client_address

PASSWORD_LENGTH = 200
PASSWORD_HELP = "At least 8 characters, and not a common one."  # noqa: S105

# The tight limit is per name and address, so that a stranger's guesses do not lock the owner out.
GUESSES = RateLimit("wrong passwords", times=10, per=timedelta(minutes=15))
SIGN_INS_FROM_ADDRESS = RateLimit("tries from your network", times=200, per=timedelta(minutes=15))
SIGN_INS_TO_NAME = RateLimit("tries for that name", times=200, per=timedelta(hours=1))


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput(
            {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
        )
        super().__init__(label="Name", max_length=NAME_LENGTH, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return " ".join(unicodedata.normalize("NFC", super().to_python(value) or "").split())


class AddressField(forms.EmailField):
    def __init__(self, **options: Any) -> None:
        widget = forms.EmailInput({"autocomplete": "email"})
        super().__init__(label="E-mail address", max_length=254, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()


class PasswordField(forms.CharField):
    def __init__(self, label: str = "Password", *, new: bool = False, **options: Any) -> None:
        widget = forms.PasswordInput({"autocomplete": "new-password" if new else "current-password"})
        if new:
            options["help_text"] = PASSWORD_HELP
        super().__init__(label=label, max_length=PASSWORD_LENGTH, strip=False, widget=widget, **options)


@cache
def time_zones() -> dict[str, str]:
    zones = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    return {"": "Not set", "UTC": "UTC"} | {zone: zone.replace("_", " ") for zone in zones}


class TimeZoneField(forms.ChoiceField):
    def __init__(self) -> None:
        super().__init__(
            label="Your time zone",
            choices=time_zones,
            required=False,
            widget=forms.Select({"data-time-zone": ""}),
            help_text="Your away dates begin and end at midnight there, in all your communities.",
        )


class TimeZoneForm(EditForm):
    time_zone = TimeZoneField()


class SignUpForm(forms.Form):
    username = NameField(help_text="Use your name on the forum: it goes on every roll that you make.")
    password = PasswordField(new=True)
    email = AddressField(required=False, help_text="Optional. It lets you reset a forgotten password.")
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-time-zone": ""}))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.EMAIL_ENABLED:
            del self.fields["email"]

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if printable(name) != name:
            raise forms.ValidationError(
                "The name holds an invisible character. Type it rather than pasting it."
            )
        if not any(map(str.isalnum, name)):
            raise forms.ValidationError("A name needs at least one letter or digit.")
        if fold_name(name).startswith(fold_name(services.CLOSED_NAME)):
            raise forms.ValidationError("That name is kept for closed accounts.")
        if User.objects.is_taken(name):
            raise forms.ValidationError(services.NAME_TAKEN)
        return name

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password, User(username=self.cleaned_data.get("username", "")))
        return password

    def clean_time_zone(self) -> str:
        """The browser's word, which must not stop anyone from signing up."""
        zone: str = self.cleaned_data["time_zone"]
        return zone if zone in time_zones() else ""

    def new_user(self) -> User:
        user = User(username=self.cleaned_data["username"], email=self.cleaned_data.get("email", ""))
        user.time_zone = self.cleaned_data["time_zone"]
        user.set_password(self.cleaned_data["password"])
        return user


class SignInForm(auth_forms.AuthenticationForm):
    username = NameField()
    password = PasswordField()
    error_messages = {"invalid_login": "That name and password do not match. Check both and try again."}

    def clean(self) -> dict[str, Any]:
        if self.errors or self.request is None:
            return self.cleaned_data
        name, address = fold_name(self.cleaned_data["username"]), client_address(self.request)
        now = timezone.now()
        # Counted before the password is tried, so that simultaneous guesses all count.
        try:
            SIGN_INS_FROM_ADDRESS.hit(address, now)
            GUESSES.hit((name, address), now)
            SIGN_INS_TO_NAME.hit(name, now)
        except TooFast as error:
            raise forms.ValidationError(str(error), code="too_fast") from error
        cleaned = super().clean()
        GUESSES.clear((name, address))
        return cleaned


class OwnForm(forms.Form):
    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user


class ConfirmedForm(OwnForm):
    """Asks for the password again, in case someone else has found the account signed in."""

    password = PasswordField("Your password")

    def clean_password(self) -> None:
        try:
            GUESSES.hit(self.user.pk, timezone.now())
        except TooFast as error:
            raise forms.ValidationError(str(error)) from error
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")
        GUESSES.clear(self.user.pk)


class NewPasswordForm(OwnForm):
    new_password = PasswordField("New password", new=True)

    def clean_new_password(self) -> str:
        password: str = self.cleaned_data["new_password"]
        validate_password(password, self.user)
        return password

    def save(self) -> User:
        """Django's password reset view calls this."""
        return services.set_password(self.user, self.cleaned_data["new_password"])


class ChangePasswordForm(ConfirmedForm, NewPasswordForm):
    field_order = ["password", "new_password"]


class EmailForm(EditForm, ConfirmedForm):
    email = AddressField(required=False, help_text="Nobody else sees it. Leave it empty to remove it.")
    wants_email = forms.BooleanField(label="Send my notices by e-mail", required=False)
    password = PasswordField("Your password", required=False, help_text="Needed only to change the address.")
    field_order = ["email", "wants_email", "password"]

    def clean_wants_email(self) -> bool:
        if self.cleaned_data["wants_email"] and self.cleaned_data.get("email") == "":
            raise forms.ValidationError("Notices by e-mail need an address.")
        return bool(self.cleaned_data["wants_email"])

    def clean_password(self) -> None:
        current = self.user.new_email or self.user.email
        if self.cleaned_data.get("email", current) == current:
            return
        if not self.cleaned_data["password"]:
            raise forms.ValidationError("Type your password to change the address.")
        super().clean_password()


class ForgottenPasswordForm(forms.Form):
    email = AddressField()


class AccountForm(forms.Form):
    """The administrator names an account."""

    username = NameField()

    def clean_username(self) -> User:
        user = User.objects.named(self.cleaned_data["username"]).filter(is_active=True).first()
        if user is None:
            raise forms.ValidationError("No account has that name.")
        return user
