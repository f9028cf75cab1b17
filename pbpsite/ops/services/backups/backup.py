"""Making a backup: one moment of the database, with the keys."""

from datetime import datetime
from itertools import chain
from pathlib import Path

from django.conf import settings

from battles.rolls import keys
from pbpsite.commands import BadInput
from pbpsite.ops.services import schema, signing
from pbpsite.ops.services.backups import archive, database, tables


def back_up(path: Path, now: datetime) -> archive.Manifest:
    """Never migrates, so it is safe beside a server that still runs the release before."""
    migrations = schema.site_migrations()
    signing.ensure_key()
    found = tables.stored()
    with database.snapshot():
        manifest = archive.Manifest(
            format=archive.FORMAT,
            made_at=now,
            migrations=migrations,
            secret_key=settings.SECRET_KEY,
            signing_key=keys.signing_key().seed.hex(),
            tables=[archive.TableHeader(table.name, table.columns, table.count()) for table in found],
        )
        try:
            archive.write(path, manifest, chain.from_iterable(table.read() for table in found))
        except OSError as error:
            raise BadInput(f"cannot write {path}: {error.strerror}.") from error
    return manifest
