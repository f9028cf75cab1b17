"""Waiting for SQLite's one write lock without oversleeping.

SQLite's own wait backs off to a tenth of a second, so a worker would sleep while the lock was free.
"""

import sqlite3
import time
from collections.abc import Callable
from typing import Any

from django.db import OperationalError

PAUSE_SECONDS = 0.0002
KEEN_SECONDS = 0.05  # after which something slow has the lock, and SQLite's own wait will do


def wait_keenly(connection: Any, **kwargs: Any) -> None:
    """A receiver of `connection_created`."""
    if connection.vendor == "sqlite" and _begin not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _begin)


def _begin(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]) -> Any:
    if sql == "BEGIN IMMEDIATE":
        raw, give_up = context["connection"].connection, time.monotonic() + KEEN_SECONDS
        [patience] = raw.execute("PRAGMA busy_timeout").fetchone()
        raw.execute("PRAGMA busy_timeout = 0")
        try:
            while time.monotonic() < give_up:
                try:
                    return execute(sql, params, many, context)
                except OperationalError as error:
                    if getattr(error.__cause__, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
                        break
                time.sleep(PAUSE_SECONDS)
        finally:
            raw.execute(f"PRAGMA busy_timeout = {patience}")
    return execute(sql, params, many, context)
