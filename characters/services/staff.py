"""What staff do to players' sheets. Each change to one is a version, approved by its author."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from datetime import datetime
from typing import Any

from django.db import transaction
from django.dispatch import Signal

from characters import kit, legality, levels
from characters.content import Content, adjusted, with_changes
from characters.models import CatalogEntry, Character, Claim, ReviewStatus, Version, profiles
from characters.services import reviews, sheets, versions
from pbpsite.communities.models import Community, Member
from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import fold
from pbpsite.rules.problems import Invalid, Refusal

RESERVED = ("Name", "Description", "Starting level", kit.LABEL, profiles.OTHER.label)

handed_over = Signal()  # with `character`


def define_profile(community: Community, fields: Sequence[profiles.ProfileField], *, approval: bool) -> None:
    if community.labels_withheld:
        raise Refusal(
            "The site's administrator has withheld the labels, so a profile's fields cannot change."
        )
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


@transaction.atomic
def set_values(
    character: Character,
    gm: Member,
    values: dict[str, Any],
    now: datetime,
    *,
    based_on: int,
    reason: str = "",
) -> None:
    """The result may break the rules, as when a level is taken back: the sheet then says what to fix."""
    versions.lock_unchanged(character, based_on)
    values = stored.plain(values)
    _amend(character, gm, lambda old: replace(old, sheet=old.sheet | values), reason, now)


@transaction.atomic
def rewrite(character: Character, gm: Member, content: Content, now: datetime, *, based_on: int) -> None:
    """Only what the GM changed reaches an edit that the player has under way."""
    versions.lock_unchanged(character, based_on)
    before = character.current.content
    if character.retired:
        raise Refusal(f"{character} is retired. Bring them back first.")
    if character.approved is None and kit.without_secrets(character, content, None) != content:
        raise Invalid.because(f"{character} needs an approved sheet before a secret entry.", "kit")
    if _amend(character, gm, lambda old: with_changes(old, before, content), "", now):
        Version.objects.filter(pk=character.current.pk).update(edited_by=gm)


@transaction.atomic
def hand_over(character: Character, member: Member, now: datetime, gm: Member | None = None) -> None:
    """Without a GM, the new player has used a claim link. What the last player left unfinished goes."""
    character.lock()
    former = character.member
    if character.participations.running().exists():
        raise Refusal(f"{character} is in a battle, and can change hands once out of it.")
    if member != former:
        sheets.check_room(member, 1, npc=False)
        character.member, character.orders = member, None
        if not character.retired and character.namesakes(character.name).exists():
            raise Refusal(f"{member} already has a character called {character}. Rename one first.")
        character.applications.filter(status=ReviewStatus.WAITING).update(status=ReviewStatus.WITHDRAWN)
        if character.approved:
            versions.drop_edit(character)
        else:
            versions.set_edit(character, character.current.content, member, now)
        versions.store(character)
        handed_over.send(Character, character=character)
    Claim.objects.filter(character=character).delete()
    text = f"{gm} handed {character} to {member}." if gm else f"{member} claimed {character}."
    reviews.tell(member, gm or member, text, character.get_absolute_url())
    if former != member:  # who can no longer open a draft
        place = character if character.approved else character.community
        reviews.tell(former, gm or member, text, place.get_absolute_url())


def _amend(
    character: Character, gm: Member, change: Callable[[Content], Content], reason: str, now: datetime
) -> bool:
    """Whether anything changed."""
    system, revision = character.system, character.revision

    def settled(old: Content) -> Content:
        """A level that a GM sets answers a request for one."""
        new = change(old)
        same = levels.level_of(system, new.sheet) == levels.level_of(system, old.sheet)
        return new if same or not new.starting_level else replace(new, starting_level=None)

    versions.amend(character, settled, reason or "Changed by a GM", gm, now)
    if character.revision == revision:
        return False
    # An application is for the level after the one that the character had.
    if (level := levels.level_of(system, character.current.sheet)) is not None:
        waiting = character.applications.filter(status=ReviewStatus.WAITING)
        waiting.exclude(level=level + 1).update(status=ReviewStatus.WITHDRAWN)
    text = f"{gm} changed {character}'s sheet{': ' + reason if reason else '.'}"
    reviews.tell(character.member, gm, text, character.get_absolute_url())
    return True


@transaction.atomic
def give(
    character: Character,
    gm: Member,
    entry: CatalogEntry,
    quantity: int,
    now: datetime,
    *,
    based_on: int,
) -> None:
    """A negative quantity takes away."""
    versions.lock_unchanged(character, based_on)

    def change(old: Content) -> Content:
        return replace(old, kit=adjusted(old.kit, {entry.pk: quantity}))

    _check_gift(character, entry, quantity, change(character.current.content))
    what = kit.Holding(entry, abs(quantity))
    text = f"{gm} gave {character} {what}." if quantity > 0 else f"{gm} took {what} from {character}."
    # The cause names nobody and nothing: a name can later be withheld, made secret or given up.
    versions.amend(character, change, "Given an item" if quantity > 0 else "An item was taken", gm, now)
    if not character.npc:
        reviews.tell(character.member, gm, text, character.get_absolute_url())


def _check_gift(character: Character, entry: CatalogEntry, quantity: int, after: Content) -> None:
    held = character.current.kit.get(entry.pk, 0)
    if quantity < 0:
        if -quantity > held:
            has = f"only {entry} ×{held}" if held else f"no {entry}"
            raise Invalid.because(f"{character} has {has}.", "quantity")
        return
    if entry.secret and character.approved is None:
        raise Invalid.because(f"{entry} is secret, so {character} needs an approved sheet first.", "entry")
    holdings = kit.holdings(character.community, after.kit)
    if found := legality.kit_problems(character.system, after.sheet, holdings, npc=character.npc):
        raise Invalid.because(str(Invalid(found)), "entry")
