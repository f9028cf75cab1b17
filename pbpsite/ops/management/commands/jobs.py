"""`pbpsite jobs`."""

import threading
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from pbpsite.ops import jobs
from pbpsite.ops.services import schema
from pbpsite.ops.services.preparation import explaining_failures


class Command(BaseCommand):
    help = "Play deadlines and send mail until stopped. For other WSGI servers: `serve` does this itself."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        with explaining_failures():
            schema.require_up_to_date()
        with jobs.running(settings.PERIODIC_JOBS):
            self.stdout.write("Playing deadlines and sending mail.")
            self.stdout.flush()
            threading.Event().wait()
