"""Joining a community, changing roles, and going."""

from datetime import date, datetime

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from pbpsite.accounts.models import User
from pbpsite.communities.models import Community, Invitation, Member, Role, Standing
from pbpsite.communities.signals import absences_changed, member_changed, member_departed, role_given
from pbpsite.rules.problems import Refusal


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
