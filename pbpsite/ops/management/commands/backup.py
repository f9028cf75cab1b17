"""`pbpsite backup FILE`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand
from django.utils import timezone

from pbpsite.ops.services.backups.backup import back_up
from pbpsite.ops.services.preparation import explaining_failures


class Command(BaseCommand):
    help = "Write everything needed to move the site, keys included, to one file. Safe while serving."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a new file, or an earlier backup to replace")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with explaining_failures():
            manifest = back_up(file, timezone.now())
        self.stdout.write(
            f"Wrote {manifest.rows:,} rows to {file}. It holds the site's keys: keep it private."
        )
