"""`pbpsite administrator NAME`, the host's way back into a site."""

from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from pbpsite.accounts import services, tokens
from pbpsite.accounts.models import User
from pbpsite.commands import BadInput
from pbpsite.rules.problems import Refusal


class Command(BaseCommand):
    help = "Make an account an administrator, and print a link that sets its password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--remove", action="store_true", help="make it an ordinary account again")

    def handle(self, *args: Any, name: str, remove: bool, **options: Any) -> None:
        user = User.objects.named(name).filter(is_active=True).first()
        if user is None:
            known = ", ".join(map(str, User.objects.administrators())) or "none"
            raise BadInput(f"no account is called {name}. The administrators are: {known}.")
        if remove:
            try:
                services.dismiss(user)
            except Refusal as refusal:
                raise BadInput(str(refusal)) from refusal
            self.stdout.write(f"{user} is not an administrator now.")
        else:
            services.appoint(user)
            self.stdout.write(f"{user} is an administrator. To choose a new password, open this link once:")
            self.stdout.write(f"  {tokens.password_reset_link(user)}")
