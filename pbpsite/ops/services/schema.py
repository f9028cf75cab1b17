"""The database's migrations, and the tables that some of them make.

Django documents no way to list migrations, to get the models of an earlier day, or to migrate inside one
transaction, and restoring an old backup whole or not at all needs all three. Every such call is here.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from pbpsite.commands import BadInput

Migrations = Collection[tuple[str, str]]


def applied_migrations() -> list[tuple[str, str]]:
    applied = sorted(MigrationLoader(connection).applied_migrations)
    if not are_known(applied):
        raise BadInput("the database was made by a newer release. Upgrade, or restore an older backup.")
    return applied


def site_migrations() -> list[tuple[str, str]]:
    """A command that is run without the site's settings must not pass off an empty folder as the site."""
    if applied := applied_migrations():
        return applied
    name = connection.settings_dict["NAME"]
    raise BadInput(f"there is no site in {name}. Set PBP_DATA_DIR and DATABASE_URL as they are for `serve`.")


def require_up_to_date() -> None:
    if site_migrations() != all_migrations():
        raise BadInput("the database is from an earlier release. Run `pbpsite prepare` to upgrade it.")


def all_migrations() -> list[tuple[str, str]]:
    return sorted(MigrationLoader(None).graph.nodes)


def are_known(migrations: Migrations) -> bool:
    return set(migrations) <= set(all_migrations())


def models_after(migrations: Migrations) -> list[type[models.Model]]:
    """From the migrations and not from today's models, so that a release can handle all older data."""
    apps = MigrationLoader(None).graph.make_state(list(migrations)).apps
    found = apps.get_models(include_auto_created=True)
    return [model for model in found if model._meta.managed and not model._meta.proxy]


@contextmanager
def rebuilding() -> Iterator[None]:
    """One transaction that starts with no tables, and in which `migrate_to` works."""
    with connection.constraint_checks_disabled(), transaction.atomic():
        if applied := applied_migrations():
            with connection.schema_editor() as editor:
                for model in models_after(applied):
                    if not model._meta.auto_created:  # those go with their owners
                        editor.delete_model(model)
                editor.execute("DELETE FROM django_migrations")
        yield


def migrate_to(wanted: Migrations) -> None:
    """Also checks that every row's references lead somewhere."""
    connection.check_constraints()
    executor = MigrationExecutor(connection, lambda *_: _run_waiting_checks())
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    executor.migrate([], [step for step in plan if (step[0].app_label, step[0].name) in wanted])


def _run_waiting_checks() -> None:
    """PostgreSQL will not alter a table whose rows still have checks waiting for the commit."""
    if connection.vendor == "postgresql":
        connection.check_constraints()
