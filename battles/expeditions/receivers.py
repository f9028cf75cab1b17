"""What expeditions do about changes to their battles."""

from datetime import datetime
from typing import Any

from django.dispatch import receiver

from battles.expeditions import services
from battles.models import Battle, Seat
from battles.signals import ending_changed, ending_changing, seat_taken


@receiver(seat_taken)
def on_seat_taken(sender: Battle, seat: Seat, **_: Any) -> None:
    services.carry_into(sender, seat)


@receiver(ending_changing)
def on_ending_changing(sender: Battle, after: str | None, now: datetime, **_: Any) -> None:
    services.before_change(sender, now, still_over=after is not None)


@receiver(ending_changed)
def on_ending_changed(sender: Battle, now: datetime, **_: Any) -> None:
    services.after_change(sender, now)
