"""A catalog as a JSON file."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from characters.exchange.uploads import FileHeader, read_json, write_json
from characters.models import CatalogEntry
from pbpsite.rules.abilities import Ability
from pbpsite.rules.catalog.form import form_values, read_ability
from pbpsite.rules.inputs.fields import Flag, clean, fold
from pbpsite.rules.problems import Invalid, Problem
from pbpsite.rules.system import AnySystem

FORMAT = "pbp-catalog/1"
MOST_ENTRIES = 2000
MARKS = {"secret": Flag("Secret"), "example": Flag("Example")}


class CatalogFile(FileHeader, forbid_unknown_fields=True):
    entries: list[dict[str, Any]] = []
    # The shop and rewards write and check these.
    prices: list[dict[str, Any]] = []
    loot_tables: list[dict[str, Any]] = []


@dataclass(frozen=True)
class Listing:
    ability: Ability
    secret: bool | None  # None where the file does not say
    example: bool


def write_catalog(system: AnySystem, entries: Iterable[CatalogEntry], **more: Any) -> bytes:
    listed = [
        form_values(system, each.ability) | {key: getattr(each, key) for key in MARKS} for each in entries
    ]
    return write_json(CatalogFile(FORMAT, system.key, listed, **more))


def read_catalog(system: AnySystem, data: bytes) -> tuple[list[Listing], CatalogFile]:
    file = read_json(data, CatalogFile, FORMAT, system)
    entries = file.entries
    if len(entries) > MOST_ENTRIES or not (entries or file.prices or file.loot_tables):
        raise Invalid.because(f"The file has {len(entries):,} entries. It needs from 1 to {MOST_ENTRIES:,}.")
    listings: dict[str, Listing] = {}
    problems = []
    for number, raw in enumerate(entries, 1):
        try:
            listing = _listing(system, raw)
            if listings.setdefault(fold(listing.ability.name), listing) is not listing:
                raise Invalid.because("An earlier entry has the same name.", "name")
        except Invalid as invalid:
            name = f" ({raw['name'][:60]})" if isinstance(raw.get("name"), str) else ""
            problems += [Problem((), f"Entry {number}{name}, {problem}") for problem in invalid.problems]
    if problems:
        raise Invalid(problems)
    return list(listings.values()), file


def _listing(system: AnySystem, raw: dict[str, Any]) -> Listing:
    ability = read_ability(system, {key: value for key, value in raw.items() if key not in MARKS})
    marks = clean(MARKS, {key: raw.get(key) for key in MARKS})
    return Listing(ability, None if raw.get("secret") is None else marks["secret"], marks["example"])
