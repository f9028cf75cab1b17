"""An entry as its form holds it, and what differs between two such."""

from functools import lru_cache

from characters.models import CatalogEntry, EntryVersion
from characters.presenters.changes import Difference, fact_changes
from characters.presenters.facts import facts_of
from pbpsite.rules.catalog.form import ability_fields, form_values
from pbpsite.rules.inputs.fields import Fields, Flag, Values
from pbpsite.rules.system import AnySystem

SECRET = Flag(
    "Keep it secret", help="Only GMs find it in the catalog. It shows on the sheet of anyone who is given it."
)


@lru_cache(maxsize=64)
def entry_fields(system: AnySystem) -> Fields:
    """The ability's own, with the secret mark before their first section."""
    fields = ability_fields(system)
    return (
        {key: field for key, field in fields.items() if not field.section} | {"secret": SECRET} | dict(fields)
    )


def entry_values(system: AnySystem, entry: CatalogEntry | EntryVersion) -> Values:
    return form_values(system, entry.ability) | {"secret": entry.secret}


def entry_changes(system: AnySystem, before: Values, after: Values) -> list[Difference]:
    fields = entry_fields(system)
    return fact_changes(facts_of(fields, before), facts_of(fields, after))


def version_changes(
    system: AnySystem, before: CatalogEntry | EntryVersion, after: EntryVersion
) -> list[Difference]:
    return entry_changes(system, entry_values(system, before), entry_values(system, after))
