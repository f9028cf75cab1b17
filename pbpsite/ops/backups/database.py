"""Reading the whole database while the site is served, and having it to oneself."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import OperationalError, connection, transaction

from pbpsite.commands import BadInput
from pbpsite.ops.preparation import one_server_at_a_time

OTHER_CONNECTIONS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user
        AND backend_type = 'client backend' AND pid <> pg_backend_pid()
"""
STILL_SERVED = "another program has this site's database open. Stop the site first."


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query in the block sees the same moment, and no writer is held up."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        with _without_the_write_lock(), transaction.atomic():
            yield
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


@contextmanager
def _without_the_write_lock() -> Iterator[None]:
    """The site's SQLite transactions take that lock as they begin."""
    sqlite: Any = connection
    sqlite.ensure_connection()
    usual, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
    try:
        yield
    finally:
        sqlite.transaction_mode = usual


def _leave_write_ahead_mode(cursor: Any) -> None:
    """SQLite allows this only to a file's sole user. The next connection turns the mode on again."""
    try:
        cursor.execute("PRAGMA busy_timeout=0")
        cursor.execute("PRAGMA journal_mode=DELETE").fetchall()
    except OperationalError as error:
        raise BadInput(STILL_SERVED) from error
