"""`pbpsite audit`."""

from typing import Any

from django.core.management import BaseCommand, CommandError

from pbpsite.ops.audit import Audit
from pbpsite.ops.services.preparation import explaining_failures


class Command(BaseCommand):
    help = "Check every stream of rolls, battle's log and ledger. Safe while serving. Exits 1 on a fault."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        audit, faults = Audit(), 0
        with explaining_failures():
            for fault in audit.faults():
                self.stdout.write(fault)
                faults += 1
        self.stdout.write(
            f"Streams: {audit.streams:,}. Records: {audit.records:,}. "
            f"Battles: {audit.battles:,}. Entries: {audit.entries:,}."
        )
        if audit.transfers:
            self.stdout.write(f"Ledger transfers: {audit.transfers:,}.")
        if faults:
            raise CommandError(f"Faults found: {faults:,}.")
        self.stdout.write("No faults.")
