"""Making and revoking invitation links."""

from datetime import datetime, timedelta

from pbpsite.communities.models import Community, Invitation, Member
from pbpsite.rules.problems import Refusal

MOST_OPEN = 50


def invite(gm: Member, lifetime: timedelta | None, now: datetime) -> Invitation:
    if gm.community.closed:
        raise Refusal(f"{gm.community} is closed. An owner can open it again in Settings.")
    if gm.community.invitations.usable(now).count() >= MOST_OPEN:
        raise Refusal(f"A community can have {MOST_OPEN} open invitations. Revoke one first.")
    expires_at = now + lifetime if lifetime else None
    return gm.community.invitations.create(created_by=gm, created_at=now, expires_at=expires_at)


def revoke(community: Community, code: str) -> None:
    community.invitations.filter(code=code).update(revoked=True)
