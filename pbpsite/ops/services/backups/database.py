"""Reading the whole database while the site is served, and having it to oneself."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import OperationalError, connection, transaction

from pbpsite.commands import BadInput
from pbpsite.ops.services.preparation import one_server_at_a_time

OTHER_CONNECTIONS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user
        AND backend_type = 'client backend' AND pid <> pg_backend_pid()
"""
STILL_SERVED = "another program has this site's database open. Stop the site first."


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query in the block sees the same moment, and no writer is held up."""
    if not transaction.get_autocommit():
        yield
    elif connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield


@contextmanager
def alone() -> Iterator[None]:
    """Refuses a database that is being served, and keeps a server from starting on it meanwhile."""
    with one_server_at_a_time(), connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            _leave_write_ahead_mode(cursor)
        else:
            cursor.execute(OTHER_CONNECTIONS)
            if cursor.fetchone() != (0,):
                raise BadInput(STILL_SERVED)
        try:
            yield
        finally:
            connection.close()


def _leave_write_ahead_mode(cursor: Any) -> None:
    """SQLite allows this only to a file's sole user. The next connection turns the mode on again."""
    try:
        cursor.execute("PRAGMA busy_timeout=0")
        cursor.execute("PRAGMA journal_mode=DELETE").fetchall()
    except OperationalError as error:
        raise BadInput(STILL_SERVED) from error
