"""What `serve --demo` runs."""

import secrets
from typing import Any

from django.core.management import BaseCommand
from django.db import transaction
from django.utils import timezone

from pbpsite.accounts import services as accounts
from pbpsite.accounts.models import User
from pbpsite.commands import BadInput
from pbpsite.communities.models import Community
from pbpsite.rules import systems
from pbpsite.rulesets import starts
from pbpsite.site.demo import add_campaign, build_community
from pbpsite.site.demo_art.dressing import dress

ACCOUNTS = ("demo-gm", "demo-red", "demo-blue")
CAMPAIGN = "Skirmish"


class Command(BaseCommand):
    help = "Fill an empty site with a community for each starter and built-in rulebook"

    @transaction.atomic
    def handle(self, *args: Any, **options: Any) -> None:
        if User.objects.exists():
            raise BadInput("this site already has accounts, and the demo never adds to real data.")
        passwords = {name: secrets.token_urlsafe(9) for name in ACCOUNTS}
        gm, *players = (accounts.open_demo_account(name, password) for name, password in passwords.items())
        accounts.allow_founding(gm, allowed=True)
        gm.refresh_from_db()
        for system in (*starts.starters().values(), *systems.registered()):
            dress(build_community(system, gm, players, timezone.now())[0].community)
        add_campaign(Community.objects.get(name=CAMPAIGN), timezone.now())
        self.stdout.write(f"{CAMPAIGN} also has purses, a shop, an encounter, a ladder and a tournament.")
        self.stdout.write("Demo accounts. Their passwords are shown only now:")
        for name, password in passwords.items():
            self.stdout.write(f"  {name:<10} {password}")
