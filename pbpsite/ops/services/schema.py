"""The database's migrations, and the tables that they have made so far."""

import pkgutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import IntegrityError, connection, models, transaction
from django.db.models.signals import pre_migrate

from pbpsite.commands import BadInput

Migrations = Collection[tuple[str, str]]
TABLE_NAMED = {
    "sqlite": "SELECT 1 FROM sqlite_master WHERE name = %s",
    "postgresql": "SELECT 1 WHERE to_regclass(%s) IS NOT NULL",
}


def database_name() -> str:
    return str(settings.DATABASES["default"]["NAME"])


def has_table(name: str) -> bool:
    return bool(_run(TABLE_NAMED[connection.vendor], name))


def applied_migrations() -> list[tuple[str, str]]:
    applied = sorted(
        _run("SELECT app, name FROM django_migrations") if has_table("django_migrations") else []
    )
    if not are_known(applied):
        raise BadInput("the database was made by a newer release. Upgrade, or restore an older backup.")
    return applied


def site_migrations() -> list[tuple[str, str]]:
    """A command that is run without the site's settings must not pass off an empty folder as the site."""
    if applied := applied_migrations():
        return applied
    raise BadInput(
        f"there is no site in {database_name()}. Set PBP_DATA_DIR and DATABASE_URL as they are for `serve`."
    )


def require_up_to_date() -> None:
    if site_migrations() != all_migrations():
        raise BadInput("the database is from an earlier release. Run `pbpsite prepare` to upgrade it.")


def all_migrations() -> list[tuple[str, str]]:
    return sorted(
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path, "migrations"))])
    )


def are_known(migrations: Migrations) -> bool:
    return set(migrations) <= set(all_migrations())


def stored_models(*, with_links: bool = True) -> list[type[models.Model]]:
    """As the database has them, which may be as an earlier release left it. Links are many-to-many tables.

    Django hands them to whoever listens to a migration, even to one that has been applied and does nothing.
    """
    found: list[type[models.Model]] = []

    def listen(apps: Any, **_: Any) -> None:
        found[:] = [model for app in apps.get_app_configs() for model in app.get_models(with_links)]

    pre_migrate.connect(listen)
    try:
        _migrate(*site_migrations()[-1])
    finally:
        pre_migrate.disconnect(listen)
    return found


@contextmanager
def rebuilding() -> Iterator[None]:
    """One transaction that starts with no tables, and in which `migrate_to` works."""
    if connection.vendor == "sqlite":
        _run("PRAGMA foreign_keys = OFF")  # as altering a table needs. It lasts until the connection closes
    with transaction.atomic():
        if applied_migrations():
            stored = stored_models(with_links=False)  # links go with their owners
            with connection.schema_editor() as editor:
                for model in stored:
                    editor.delete_model(model)
                editor.execute("DELETE FROM django_migrations")
        yield


def migrate_to(wanted: Migrations) -> None:
    if set(wanted) == set(all_migrations()):
        return _migrate()
    for last_of_an_app in dict(sorted(wanted)).items():
        if last_of_an_app not in applied_migrations():
            _migrate(*last_of_an_app)
    return None


@contextmanager
def loading() -> Iterator[None]:
    """Rows may come in any order, and their references are checked at the end."""
    if connection.vendor == "postgresql":
        _run("SET CONSTRAINTS ALL DEFERRED")
        yield
        _run(
            "SET CONSTRAINTS ALL IMMEDIATE"
        )  # and so they stay: a table with checks waiting cannot be altered
        return
    yield
    for table, row, parent, _ in _run("PRAGMA foreign_key_check"):
        raise IntegrityError(f"row {row} of {table} refers to a row that {parent} does not have")


def _migrate(*target: str) -> None:
    call_command("migrate", *target, interactive=False, verbosity=0, skip_checks=True)


def _run(sql: str, *values: str) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall()) if cursor.description else []
