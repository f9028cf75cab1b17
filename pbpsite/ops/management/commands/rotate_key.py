"""`pbpsite rotate_key`."""

from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.utils import timezone

from battles.rolls import keys
from pbpsite.ops.services import signing
from pbpsite.ops.services.preparation import explaining_failures


class Command(BaseCommand):
    help = "Sign new rolls with a new key. Old rolls still verify."

    def handle(self, *args: Any, **options: Any) -> None:
        with explaining_failures():
            public_key = signing.rotate_key(timezone.now())
        self.stdout.write(f"The new public key is {public_key}")
        self.stdout.write(f"Its private half is in {keys.key_file()}. Copy it to any other app server.")
        if settings.SIGNING_KEY:
            self.stdout.write("PBP_SIGNING_KEY still holds the old key: replace it, and restart the site.")
