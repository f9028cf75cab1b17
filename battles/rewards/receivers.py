"""What rewards do about events below them."""

from datetime import datetime
from typing import Any

from django.dispatch import receiver

from battles.models import Battle
from battles.rewards import presenters, services
from battles.services import rooms
from battles.signals import ending_changing
from characters.exchange.catalog_file import CatalogFile
from characters.purses.models import Transfer
from characters.purses.signals import Note, transfer_reversed, transfer_shown
from characters.services.catalog.importing import catalog_exporting, catalog_imported
from pbpsite.communities.access import Reader
from pbpsite.communities.models import Community


@receiver(ending_changing)
def on_ending_changing(sender: Battle, after: str | None, now: datetime, **_: Any) -> None:
    if after is None:
        services.take_back(sender, now)


@receiver(transfer_reversed)
def on_reversal(sender: Transfer, **_: Any) -> None:
    rooms.redraw(rewards__transfer=sender)


@receiver(transfer_shown)
def loot_rolls(sender: Transfer, **_: Any) -> list[Note]:
    return presenters.loot_notes(sender)


@receiver(catalog_exporting)
def on_export(sender: Community, reader: Reader, **_: Any) -> dict[str, Any]:
    return {"loot_tables": presenters.tables_for_a_file(sender)} if reader.is_gm else {}


@receiver(catalog_imported)
def on_import(sender: Community, file: CatalogFile, overwrite: bool, **_: Any) -> str:
    return services.import_tables(sender, file.loot_tables, overwrite=overwrite) if file.loot_tables else ""
