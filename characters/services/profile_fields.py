"""The profile fields that a community's sheets have."""

from collections.abc import Sequence
from dataclasses import asdict

from characters import kit
from characters.models import profiles
from pbpsite.communities.models import Community
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import fold
from pbpsite.rules.problems import Refusal

RESERVED = ("Name", "Description", "Starting level", kit.LABEL, profiles.OTHER.label)


def define(community: Community, fields: Sequence[profiles.ProfileField], *, approval: bool) -> None:
    if len(fields) > profiles.MOST_FIELDS:
        raise Refusal(f"A profile can have at most {profiles.MOST_FIELDS} fields.")
    taken = set(map(fold, [*RESERVED, *(each.label for each in fields_of(community.system.Sheet).values())]))
    for field in fields:
        if set(field.label) & set(":：=") or not any(map(str.isalnum, field.label)):
            raise Refusal(f"“{field.label}” cannot be a label. Use words, without a colon or an equals sign.")
        if fold(field.label) in taken:
            raise Refusal(f"A sheet already has a field called {field.label}.")
        taken.add(fold(field.label))
    community.profile_fields = [asdict(field) for field in fields]
    community.profile_approval_required = approval
    community.save(update_fields=["profile_fields", "profile_approval_required"])
