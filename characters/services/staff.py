"""What a GM changes on a player's sheet. Each change is a version, approved by its author."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from django.db import transaction

from characters import kit, legality
from characters.content import Content, adjusted
from characters.models import CatalogEntry, Character, Status
from characters.services import reviews, versions
from pbpsite.communities.models import Member
from pbpsite.rules.battle import stored
from pbpsite.rules.problems import Invalid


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
    cause = reason or "Changed by a GM"
    versions.amend(character, lambda old: replace(old, sheet=old.sheet | values), cause, gm, now)
    if character.revision != based_on:
        # An application is for the level after the one that the character had.
        if (ladder := character.system.sheets.ladder) and ladder.field in values:
            waiting = character.applications.filter(status=Status.WAITING)
            waiting.exclude(level=values[ladder.field] + 1).update(status=Status.WITHDRAWN)
        text = f"{gm} changed {character}'s sheet{': ' + reason if reason else '.'}"
        reviews.tell(character.member, gm, text, character.get_absolute_url())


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
