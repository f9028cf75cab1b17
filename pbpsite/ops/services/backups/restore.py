"""Putting a backup into an empty site. It is one transaction, so a failure leaves the site empty."""

import os
from contextlib import ExitStack, closing
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice
from pathlib import Path

from django.test import override_settings

from battles.rolls.keys import key_file
from battles.rolls.services.streams import retire_secrets
from battles.services import deadlines
from pbpsite.accounts.models import User
from pbpsite.commands import BadInput
from pbpsite.notifications.models import Delivery
from pbpsite.ops import datadir
from pbpsite.ops.services import schema
from pbpsite.ops.services.backups import archive, database, tables

GRACE = timedelta(days=1)  # for the host to start the site, and for its address to lead there


@dataclass(frozen=True)
class Restored:
    manifest: archive.Manifest
    streams: int
    deadlines: int
    deliveries: int
    keys_set_aside: list[Path]


def restore(path: Path, now: datetime) -> Restored:
    manifest = archive.check(path)
    _require_suitable(path, manifest)
    _require_no_accounts()
    with database.alone(), ExitStack() as stack:
        _require_no_accounts()  # again, now that nobody can sign up
        stack.enter_context(schema.rebuilding())  # a site that was tried out may be newer than the backup
        schema.migrate_to(manifest.migrations)
        _load(path, manifest)
        with override_settings(SECRET_KEY=manifest.secret_key):  # a migration may sign sessions afresh
            schema.migrate_to(schema.all_migrations())
        postponed = deadlines.postpone_all(max(now - manifest.made_at, timedelta()) + GRACE)
        # The old site has most likely sent these since, and what they say is out of date.
        deliveries, _ = Delivery.objects.all().delete()
        set_aside = _install_keys(manifest, now)
        return Restored(manifest, retire_secrets(now), postponed, deliveries, set_aside)


def _require_suitable(path: Path, manifest: archive.Manifest) -> None:
    if not schema.are_known(manifest.migrations):
        raise BadInput(f"{path} was made by a newer release. Upgrade first.")
    for name, key in (("PBP_SIGNING_KEY", manifest.signing_key), ("PBP_SECRET_KEY", manifest.secret_key)):
        if os.environ.get(name, "") not in {"", key}:
            raise BadInput(f"{name} is not the backup's key. Unset it: the backup brings its own.")


def _require_no_accounts() -> None:
    """Everything that a site holds starts with an account."""
    if schema.has_table(User._meta.db_table) and User.objects.exists():
        raise BadInput(
            f"{schema.database_name()} holds a site that is in use, and is never overwritten. "
            "Restore into a new PBP_DATA_DIR or an empty database."
        )


def _load(path: Path, manifest: archive.Manifest) -> None:
    by_name = {table.name: table for table in tables.stored()}
    if {name: each.columns for name, each in by_name.items()} != {
        each.table: each.columns for each in manifest.tables
    }:
        raise BadInput(f"the tables in {path} are not those that its migrations make.")
    with schema.loading(), closing(archive.rows(path)) as rows:
        for contents in manifest.tables:
            by_name[contents.table].fill(islice(rows, contents.rows))


def _install_keys(manifest: archive.Manifest, now: datetime) -> list[Path]:
    """The folder may also serve another database, so a different signing key is kept beside the new one."""
    signing = key_file()
    set_aside = []
    if datadir.read_key(signing) not in {"", manifest.signing_key}:
        set_aside.append(signing.rename(signing.with_name(f"before-restore-{now:%Y%m%d-%H%M%S}.key")))
    datadir.write_key(signing, manifest.signing_key)
    datadir.write_key(signing.with_name(datadir.SECRET_KEY_FILE), manifest.secret_key)
    return set_aside
