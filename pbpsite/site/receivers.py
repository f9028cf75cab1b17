"""What the site does about events in the apps below it. Each runs inside the sender's transaction."""

from typing import Any

from django.dispatch import receiver

from battles.models import Battle
from battles.services.log.results import title_copied
from pbpsite.site.moderation import services


@receiver(title_copied)
def on_title_copied(sender: Battle, rematch: Battle | None = None, **_: Any) -> None:
    services.cover_copies(sender, rematch)
