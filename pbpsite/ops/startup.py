"""What must exist before Django can start."""

import os
import secrets
import sqlite3
from importlib import import_module

import django
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from pbpsite.commands import BadInput
from pbpsite.ops import datadir


def start_django() -> None:
    """Create the data folder and the key that signs sessions, if they are missing, and load the apps."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pbpsite.settings")
    os.umask(0o077)  # the database holds the secrets of rolls not yet made
    folder = datadir.locate()
    key_file = folder / datadir.SECRET_KEY_FILE
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not os.environ.get("PBP_SECRET_KEY") and not datadir.read_key(key_file):
            with datadir.lock(folder):
                datadir.write_key(key_file, datadir.read_key(key_file) or secrets.token_urlsafe(48))
    except OSError as error:
        raise BadInput(f"cannot keep data in {folder}: {error.strerror}. Set PBP_DATA_DIR.") from error
    try:
        import_module(os.environ["DJANGO_SETTINGS_MODULE"])
    except (ImproperlyConfigured, ValueError) as error:
        raise BadInput(f"a setting is wrong: {error}") from error
    try:
        django.setup()
    except ImproperlyConfigured as error:  # such as a database whose driver is not installed
        raise BadInput(str(error)) from error
    if connection.vendor == "sqlite" and sqlite3.sqlite_version_info < (3, 35):
        raise BadInput(  # rate limits use RETURNING
            f"this Python has SQLite {sqlite3.sqlite_version}, and the site needs 3.35 or later. "
            "Use a newer Python, or set DATABASE_URL to use PostgreSQL."
        )
