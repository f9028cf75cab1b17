"""Making, recognising and revoking tokens."""

import secrets
from datetime import datetime

from django.db import transaction

from pbpsite.api.models import ApiToken
from pbpsite.communities.models import Member
from pbpsite.dice.proof.receipts import digest
from pbpsite.rules.problems import Refusal

MOST_TOKENS = 20  # of one member


@transaction.atomic
def issue_token(member: Member, name: str, now: datetime) -> str:
    """The token itself, which is not kept. With 192 random bits it needs no slow hash."""
    names = list(member.api_tokens.values_list("name", flat=True))
    if name in names:
        raise Refusal(f"You already have a token called {name}. If it is lost, revoke it and make another.")
    if len(names) >= MOST_TOKENS:
        raise Refusal(f"You have {MOST_TOKENS} tokens here, which is the most. Revoke one first.")
    secret = f"pbp_{secrets.token_hex(24)}"
    member.api_tokens.create(name=name, digest=digest(secret), created_at=now)
    return secret


def token_holder(secret: str) -> Member | None:
    holders = Member.objects.active().filter(api_tokens__digest=digest(secret), user__is_active=True)
    return holders.select_related("user", "community").first()


def revoke_token(token: ApiToken) -> None:
    token.delete()


def revoke_tokens(member: Member) -> None:
    member.api_tokens.all().delete()
