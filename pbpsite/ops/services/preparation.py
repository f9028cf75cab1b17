"""Bringing a site's database, keys and static files up to date before it serves."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction
from django.utils import timezone

from battles.rolls import keys
from pbpsite.accounts import services as accounts
from pbpsite.accounts.models import User
from pbpsite.commands import BadInput
from pbpsite.ops import datadir
from pbpsite.ops.services import health, schema, signing
from pbpsite.web.text import absolute_url

START_UP_LOCK = 0x706270  # any number that every server agrees on


def prepare(*, demo: bool) -> None:
    with explaining_failures(), closing(connection):
        with datadir.lock(settings.DATA_DIR), one_server_at_a_time():
            migrate()
            health.beat("start", timezone.now())  # a database that takes no writes stops the start
            signing.ensure_key()
            call_command("collectstatic", interactive=False, verbosity=0)
            if demo:
                _fill_with_demo()
        if path := accounts.setup_path():
            print(
                f"To create the site's administrator, open this link. It works once:\n  {absolute_url(path)}"
            )


@contextmanager
def explaining_failures() -> Iterator[None]:
    """A missing key or a failing database or disk is for the host to put right, and needs no traceback."""
    try:
        yield
    except keys.KeyProblem as error:
        raise BadInput(str(error)) from error
    except DatabaseError as error:
        raise BadInput(f"cannot use the database {schema.database_name()}: {str(error).strip()}") from error
    except OSError as error:
        raise BadInput(f"cannot write {error.filename or settings.DATA_DIR}: {error.strerror}.") from error


def migrate() -> None:
    """Apply what migrations are new, copying an SQLite database first."""
    applied = schema.applied_migrations()
    if applied == schema.all_migrations():
        return
    if applied and connection.vendor == "sqlite":
        print(f"Upgrading the database. The old one is kept as {_copy_sqlite()}")
    call_command("migrate", interactive=False, verbosity=0)


def _copy_sqlite() -> Path:
    path = Path(settings.DATA_DIR, f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3")
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(path)])
    return path


@contextmanager
def one_server_at_a_time() -> Iterator[None]:
    """App servers that share a PostgreSQL database may start together, and only one may migrate it."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [START_UP_LOCK])
    try:
        yield
    finally:
        connection.close()  # which lets go of the lock


def _fill_with_demo() -> None:
    with transaction.atomic():
        if User.objects.exists():
            print("This site already has accounts, so --demo adds nothing to it.")
        else:
            call_command("demo")
