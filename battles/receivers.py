"""What battles do about events in the apps below them. Each runs inside the sender's transaction."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils import timezone

from battles.models import Battle, Seat, Status
from battles.presenters import posts
from battles.rolls.checking.posts_without_rolls import Turn, turns_wanted
from battles.rolls.checking.whole_posts import SitePost, posts_wanted
from battles.rolls.models import Roll
from battles.rolls.services.moderation import text_withheld_or_restored
from battles.services import carrying, deadlines, departures, rooms
from battles.services.log.results import sheet_changing
from characters.models import Character
from characters.moving_in import services as moving_in
from characters.services import rule_changes
from characters.services.sheets import portrait_changed
from pbpsite.accounts.models import User
from pbpsite.accounts.signals import account_closed
from pbpsite.appearance.services import appearance_changed
from pbpsite.communities.models import Community, Member
from pbpsite.communities.signals import absences_changed, community_closing, member_changed, member_departed
from pbpsite.rules.problems import Refusal
from pbpsite.rules.system import AnySystem
from pbpsite.rulesets.signals import Affected, play_begun, rules_changed, rules_proposed


@receiver(member_departed)
def on_departure(member: Member, now: datetime, **_: Any) -> None:
    departures.update_battles(member, now)
    moving_in.follow_role(member)


@receiver(member_changed)
def on_change(member: Member, **_: Any) -> None:
    departures.update_battles(member, timezone.now())
    moving_in.follow_role(member)


@receiver(absences_changed)
def on_absence(member: Member, now: datetime, **_: Any) -> None:
    deadlines.follow_absences(member, now)


@receiver(play_begun)
def has_play_begun(community: Community, **_: Any) -> bool:
    battles = community.battles.exclude(status=Status.CANCELLED)
    return battles.exists() or community.characters.filter(approved__isnull=False).exists()


@receiver(rules_proposed)
def on_rules_proposed(community: Community, system: AnySystem, **_: Any) -> list[Affected]:
    return rule_changes.affected(community, system)


@receiver(rules_changed)
def on_rules_changed(
    community: Community, before: AnySystem, author: Member, cause: str, now: datetime, **_: Any
) -> None:
    rule_changes.follow(community, before, author, cause, now)


@receiver(community_closing)
def on_community_closing(community: Community, **_: Any) -> None:
    if battle := community.battles.filter(status=Status.RUNNING, withheld=False).first():
        raise Refusal(f"End the battles that are under way first, such as {battle}.")
    moving_in.revoke_all(community)


@receiver(sheet_changing)
def on_sheet_changing(sender: Battle, seat: Seat, before: Any, after: Any, now: datetime, **_: Any) -> None:
    carrying.to_other_battles(sender, seat, before, after, now)


@receiver(account_closed)
def on_closing(user: User, **_: Any) -> None:
    departures.forget(user)


@receiver(text_withheld_or_restored)
def on_withholding(rolls: QuerySet[Roll], **_: Any) -> None:
    rooms.redraw(pk__in=rolls.values("battle"))


@receiver(posts_wanted)
def posts_of_rolls(codes: list[str], community: int, **_: Any) -> dict[str, SitePost]:
    return posts.of_rolls(codes, community)


@receiver(turns_wanted)
def posts_without_rolls(battles: set[str], community: int, **_: Any) -> list[Turn]:
    return posts.without_rolls(battles, community)


@receiver(portrait_changed)
def on_new_portrait(character: Character, **_: Any) -> None:
    rooms.redraw(pk__in=Seat.objects.filter(character=character).values("battle"))


@receiver(appearance_changed)
def on_new_look(community: Community, **_: Any) -> None:
    rooms.redraw(community=community)
