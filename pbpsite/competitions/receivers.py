"""What ladders and tournaments do about events below them. Each runs inside the sender's transaction."""

from datetime import datetime
from typing import Any

from django.dispatch import receiver

from battles.models import Battle
from battles.signals import ending_changed, ending_changing
from pbpsite.communities.models import Community, Member
from pbpsite.communities.signals import community_closing, member_departed
from pbpsite.competitions.services import ladders, matches, tournaments


@receiver(ending_changing)
def on_ending_changing(
    sender: Battle, before: str | None, after: str | None, by: set[int], now: datetime, **_: Any
) -> None:
    matches.before_change(sender, by, now, result_changes=before != after)


@receiver(ending_changed)
def on_ending_changed(sender: Battle, before: str | None, after: str | None, now: datetime, **_: Any) -> None:
    ladders.follow(sender, just_ended=before is None)
    if after not in (None, before):
        matches.after_ending(sender, now)


@receiver(member_departed)
def on_departure(member: Member, now: datetime, **_: Any) -> None:
    tournaments.follow_departure(member, now)


@receiver(community_closing)
def on_community_closing(community: Community, **_: Any) -> None:
    tournaments.call_off_all(community)
