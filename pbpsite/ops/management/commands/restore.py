"""`pbpsite restore FILE`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand
from django.utils import timezone

from pbpsite.ops.services.backups.restore import restore
from pbpsite.ops.services.preparation import explaining_failures


class Command(BaseCommand):
    help = "Fill an empty site from a backup, on either kind of database"
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="made by `pbpsite backup`, in this or an earlier release")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with explaining_failures():
            done = restore(file, timezone.now())
        self.stdout.write(
            f"Restored {done.manifest.rows:,} rows, as of {done.manifest.made_at:%Y-%m-%d %H:%M} UTC.\n"
            f"Pending secrets retired: {done.streams:,}\n"
            f"Deadlines put back by the time since then, and a day more: {done.deadlines:,}\n"
            f"Queued e-mails and Discord posts dropped: {done.deliveries:,}"
        )
        for path in done.keys_set_aside:
            self.stdout.write(f"The signing key that was here before is kept as {path}")
