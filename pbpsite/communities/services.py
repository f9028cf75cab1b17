"""Founding, changing and closing a community, and its members' coming and going."""

from datetime import date, datetime, timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone

from pbpsite.accounts.models import User
from pbpsite.communities.models import Community, Invitation, Member, Role, Standing
from pbpsite.communities.signals import (
    absences_changed,
    community_closing,
    member_changed,
    member_departed,
    role_given,
)
from pbpsite.rules.problems import Refusal
from pbpsite.web.limits import RateLimit

ADDRESS_TAKEN = "Another community has that address. Type a different one."
NOT_ALLOWED = "To create a community here, ask the site's administrator to allow your account."
FOUNDINGS = RateLimit("new communities", times=20, per=timedelta(days=1))


@transaction.atomic
def create(owner: User, now: datetime, **fields: Any) -> Community:
    if not owner.may_found:
        raise Refusal(NOT_ALLOWED)
    FOUNDINGS.hit(owner.pk, now)
    try:
        community = Community.objects.create(created_at=now, **fields)
    except IntegrityError:
        raise Refusal(ADDRESS_TAKEN) from None
    community.members.create(user=owner, role=Role.OWNER, joined_at=now)
    return community


def change(community: Community, **fields: Any) -> None:
    for name, value in fields.items():
        setattr(community, name, value)
    community.save(update_fields=fields)


@transaction.atomic
def close(community: Community, now: datetime) -> None:
    """Nothing is deleted. Its owners stay, so that they can read it and open it again."""
    community.lock()
    community_closing.send(Community, community=community)
    change(community, closed=True)
    community.invitations.update(revoked=True)
    for member in community.members.active().exclude(role=Role.OWNER):
        depart(member, Standing.LEFT, now)


def reopen(community: Community) -> None:
    change(community, closed=False)


@transaction.atomic
def join(community: Community, user: User, invitation: Invitation | None = None) -> Member:
    community.lock()
    was_in = community.members.active().filter(user=user).exists()
    member = admit(community, user, invitation.created_at if invitation else None)
    if invitation and not was_in:
        Invitation.objects.filter(pk=invitation.pk).update(uses=F("uses") + 1)
    return member


@transaction.atomic
def admit(community: Community, user: User, invited_at: datetime | None) -> Member:
    """Become a player. Whoever was removed needs a newer invitation to come back, and a ban is final."""
    community.lock()
    if Community.objects.filter(pk=community.pk, closed=True).exists():
        raise Refusal(f"{community} has closed.")
    if invited_at is None and not community.anyone_can_join:
        raise Refusal(f"Joining {community} takes an invitation. Ask its owner or a GM for a link.")
    member, is_new = Member.objects.get_or_create(community=community, user=user)
    if member.is_active and not is_new:
        return member
    if member.why_shut_out and not _invited_since_removal(member, invited_at):
        raise Refusal(member.why_shut_out)
    member.standing, member.departed_at = Standing.ACTIVE, None
    member.save(update_fields=["standing", "departed_at"])
    if not is_new:
        member_changed.send(Member, member=member)
    return member


@transaction.atomic
def set_role(member: Member, role: Role) -> int:
    """Returns how many invitation links it revoked: a player has none."""
    member.community.lock()
    member.refresh_from_db()
    if not member.is_active:
        raise Refusal(f"{member} is no longer a member.")
    if role == member.role:
        return 0
    _keep_an_owner(member)
    member.role = role
    member.save(update_fields=["role"])
    links = 0 if member.is_gm else member.invitations.usable(timezone.now()).update(revoked=True)
    member_changed.send(Member, member=member)
    role_given.send(Member, member=member, links=links)
    return links


@transaction.atomic
def depart(member: Member, standing: Standing, now: datetime) -> None:
    """Leave, or be removed or banned."""
    member.community.lock()
    member.refresh_from_db()
    if not member.is_active and standing != Standing.BANNED:  # or a stale page could soften a ban
        raise Refusal(f"{member} is no longer a member.")
    _keep_an_owner(member)
    _end_membership(member, standing, now)


@transaction.atomic
def leave_for_good(member: Member, now: datetime) -> None:
    """As an account closes. An owner with nobody to hand over to may go, and the door shuts behind them."""
    member.community.lock()
    member.refresh_from_db()
    if member.community.members.active().exclude(pk=member.pk).exists():
        _keep_an_owner(member)
    else:
        Community.objects.filter(pk=member.community_id).update(closed=True)
    _end_membership(member, Standing.LEFT, now)


def lift_ban(member: Member) -> None:
    Member.objects.filter(pk=member.pk, standing=Standing.BANNED).update(standing=Standing.LEFT)


@transaction.atomic
def set_away(member: Member, first: date | None, last: date | None, now: datetime) -> None:
    """Only the future changes: time already spent away stays so, and none can be claimed afterwards."""
    member.community.lock()
    member.away_from, member.away_until = first, last
    member.save(update_fields=["away_from", "away_until"])
    _end_absences(member, now)
    if last:
        start, end = member.user.span_of_days(max(first or date.min, member.user.today(now)), last)
        if end > now:
            member.absences.create(starts_at=max(start, now), ends_at=end)
    absences_changed.send(Member, member=member, now=now)


def _end_absences(member: Member, now: datetime) -> None:
    member.absences.filter(starts_at__gte=now).delete()
    member.absences.filter(ends_at__gt=now).update(ends_at=now)


def _keep_an_owner(member: Member) -> None:
    """With the community locked, or two owners could leave at once, each counting on the other."""
    community = member.community
    if member.is_owner and not community.closed and not community.members.owners().exclude(pk=member.pk):
        raise Refusal(
            f"{member} is the only owner of {community}. Make someone else an owner first, or close it."
        )


def _invited_since_removal(member: Member, invited_at: datetime | None) -> bool:
    since = member.departed_at if member.standing == Standing.REMOVED else None
    return bool(invited_at and since and invited_at > since)


def _end_membership(member: Member, standing: Standing, now: datetime) -> None:
    was_active = member.is_active
    member.standing, member.role, member.departed_at = standing, Role.PLAYER, now
    member.away_from = member.away_until = None
    member.save()
    _end_absences(member, now)
    member.invitations.update(revoked=True)
    if was_active:
        member_departed.send(Member, member=member, now=now)


MOST_OPEN = 50


def invite(gm: Member, lifetime: timedelta | None, now: datetime) -> Invitation:
    if gm.community.closed:
        raise Refusal(f"{gm.community} is closed. An owner can open it again in Settings.")
    if gm.community.invitations.usable(now).count() >= MOST_OPEN:
        raise Refusal(f"A community can have {MOST_OPEN} open invitations. Revoke one first.")
    expires_at = now + lifetime if lifetime else None
    return gm.community.invitations.create(created_by=gm, created_at=now, expires_at=expires_at)


def revoke_invitation(community: Community, code: str) -> None:
    community.invitations.filter(code=code).update(revoked=True)
