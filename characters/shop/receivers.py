"""What the shop does about events below it. Each runs inside the sender's transaction."""

from typing import Any

from django.dispatch import receiver

from characters.content import Content
from characters.models import Character
from characters.purses.models import Transfer
from characters.purses.signals import transfer_reversed
from characters.services.approval import approving_itself
from characters.shop import services


@receiver(transfer_reversed)
def on_reversal(sender: Transfer, **_: Any) -> None:
    services.restock(sender)


@receiver(approving_itself)
def on_unchecked_edit(sender: Character, content: Content, **_: Any) -> None:
    services.refuse_unpaid(sender, content)
