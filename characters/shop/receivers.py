"""What the shop does about events below it. Each runs inside the sender's transaction."""

from typing import Any

from django.dispatch import receiver

from characters.content import Content
from characters.exchange.catalog_file import CatalogFile
from characters.models import Character
from characters.purses.models import Transfer
from characters.purses.signals import transfer_reversed
from characters.services.approval import approving_itself
from characters.services.catalog.importing import catalog_exporting, catalog_imported
from characters.shop import services
from pbpsite.communities.models import Community


@receiver(transfer_reversed)
def on_reversal(sender: Transfer, **_: Any) -> None:
    services.restock(sender)


@receiver(approving_itself)
def on_unchecked_edit(sender: Character, content: Content, **_: Any) -> None:
    services.refuse_unpaid(sender, content)


@receiver(catalog_exporting)
def on_export(sender: Community, **_: Any) -> dict[str, Any]:
    return {"prices": services.prices_for_a_file(sender)}


@receiver(catalog_imported)
def on_import(sender: Community, file: CatalogFile, overwrite: bool, **_: Any) -> str:
    return services.import_prices(sender, file.prices, overwrite=overwrite) if file.prices else ""
