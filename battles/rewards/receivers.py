"""What rewards do about events below them."""

from datetime import datetime
from typing import Any

from django.dispatch import receiver

from battles.models import Battle
from battles.rewards import presenters, services
from battles.services import rooms
from battles.signals import ending_changing
from characters.purses.models import Transfer
from characters.purses.signals import Note, transfer_reversed, transfer_shown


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
