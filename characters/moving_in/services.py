"""Importing characters, and the links by which their players claim them."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.urls import reverse

from characters.content import Content
from characters.models import Character, Claim, profiles
from characters.services import sheets, staff
from pbpsite.accounts.models import User
from pbpsite.communities import services as communities
from pbpsite.communities.ids import new_id
from pbpsite.communities.models import Community, Member
from pbpsite.notifications.services.notices import notify
from pbpsite.rules.inputs.fields import fold
from pbpsite.rules.numbers import count
from pbpsite.rules.problems import Refusal

MOST_UNCLAIMED = 1000
DEAD_LINK = "The character has been claimed, or the link was revoked. Ask a GM on your forum."


@transaction.atomic
def import_characters(
    gm: Member, newcomers: Sequence[tuple[Content, str]], fields: Sequence[tuple[str, bool]], now: datetime
) -> None:
    """Each sheet comes with its player's name. `fields` are added to the community's profile first."""
    community = gm.community
    community.lock()
    community.require_same_rules()
    if (
        Claim.objects.filter(character__community=community, character__retired=False).count()
        + len(newcomers)
        > MOST_UNCLAIMED
    ):
        raise Refusal(f"At most {MOST_UNCLAIMED:,} characters can wait for their players.")
    names = [fold(content.name) for content, _ in newcomers]
    if Character.objects.needing_distinct_names(gm, npc=False).filter(folded_name__in=names).exists():
        raise Refusal("Some of these characters have just been imported.")
    if fields:
        extended = profiles.extended(profiles.defined(community), fields)
        staff.define_profile(community, extended, approval=community.profile_approval_required)
    made = sheets.create_approved(gm, [content for content, _ in newcomers], now, npc=False)
    Claim.objects.bulk_create(
        Claim(character=character, player=player, created_by=gm, created_at=now)
        for character, (_, player) in zip(made, newcomers, strict=True)
    )


@transaction.atomic
def claim(link: Claim, user: User, now: datetime) -> None:
    """The link is also an invitation to the community."""
    character = link.character
    member = communities.admit(character.community, user, link.created_at)
    character.lock()
    if not Claim.objects.usable().filter(code=link.code).exists():
        raise Refusal(DEAD_LINK)
    staff.hand_over(character, member, now)


def revoke(character: Character) -> None:
    Claim.objects.filter(character=character).update(revoked=True)


def renew(character: Character, gm: Member, now: datetime) -> None:
    """The earlier link stops working."""
    Claim.objects.filter(character=character).update(
        code=new_id(), revoked=False, created_by=gm, created_at=now
    )


def revoke_all(community: Community) -> None:
    Claim.objects.filter(character__community=community).update(revoked=True)


def follow_role(member: Member) -> None:
    """Someone who is no longer a GM loses their links for good, and the characters that they were holding."""
    if member.is_gm:
        return
    Claim.objects.filter(created_by=member).update(revoked=True)
    heir = member.community.members.owners().named().first()
    if heir and (held := member.characters.filter(claim__isnull=False).update(member=heir)):
        text = f"{member} is no longer a GM. You now hold {count(held, 'unclaimed character')} of theirs."
        notify([heir.user], text, reverse("characters:claims", args=[member.community.slug]))
