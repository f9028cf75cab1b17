"""`pbpsite prepare`."""

from typing import Any

from django.core.management import BaseCommand

from pbpsite.ops.services.preparation import prepare


class Command(BaseCommand):
    help = "Make or upgrade the keys, database and static files, for a WSGI server other than `serve`"
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        prepare(demo=False)
