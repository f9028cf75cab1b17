"""What rewards do about events below them."""

from datetime import datetime
from typing import Any

from django.dispatch import receiver

from battles.models import Battle
from battles.rewards import presenters
from battles.rewards.services import giving
from battles.services.log.results import ending_undone
from characters.purses.models import Transfer
from characters.purses.signals import Note, transfer_reversed, transfer_shown


@receiver(ending_undone)
def on_ending_undone(sender: Battle, now: datetime, **_: Any) -> None:
    giving.take_back(sender, now)


@receiver(transfer_reversed)
def on_reversal(sender: Transfer, **_: Any) -> None:
    Battle.objects.filter(rewards__transfer=sender).redraw()


@receiver(transfer_shown)
def loot_rolls(sender: Transfer, **_: Any) -> list[Note]:
    return presenters.loot_notes(sender)
