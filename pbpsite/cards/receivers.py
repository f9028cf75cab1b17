"""A card's link ends with its maker's membership, or when its character changes hands."""

from typing import Any

from django.dispatch import receiver

from characters.models import Character
from characters.services.staff import handed_over
from pbpsite.cards import services
from pbpsite.communities.models import Member
from pbpsite.communities.signals import member_departed


@receiver(member_departed)
def on_departure(member: Member, **_: Any) -> None:
    services.revoke_links_of(member)


@receiver(handed_over)
def on_new_player(character: Character, **_: Any) -> None:
    services.revoke_link_to(character)
