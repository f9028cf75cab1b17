"""`pbpsite changepassword NAME`. It replaces Django's, which would leave the account's API tokens working."""

from getpass import getpass
from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandParser

from pbpsite.accounts import services
from pbpsite.accounts.models import User
from pbpsite.commands import BadInput


class Command(BaseCommand):
    help = "Set an account's password, sign it out everywhere and revoke its API tokens."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        user = User.objects.named(name).filter(is_active=True).first()
        if user is None:
            raise BadInput(f"no account is called {name}.")
        try:
            password = getpass("New password: ")
            if password != getpass("Again: "):
                raise BadInput("the two passwords differ.")
            validate_password(password, user)
        except EOFError as error:
            raise BadInput("type the new password twice.") from error
        except ValidationError as error:
            raise BadInput(" ".join(error.messages)) from error
        services.set_password(user, password)
        self.stdout.write(f"{user} has a new password and is signed out. Any API tokens are revoked.")
