"""A sheet's way from draft to approved."""

from dataclasses import replace
from datetime import datetime

from django.db import transaction
from django.dispatch import Signal

from characters import kit, legality, levels
from characters.content import Content
from characters.models import Character, ReviewStatus, Version
from characters.services import reviews, versions
from pbpsite.communities.models import Member
from pbpsite.rules.problems import Refusal

# Sent by a character whose edit, `content`, no GM will read. A receiver may refuse it.
approving_itself = Signal()


@transaction.atomic
def submit(character: Character, now: datetime, *, based_on: int) -> None:
    character.lock()
    edit = _edit(character, based_on)
    community, approved = character.community, character.approved
    free_profile = approved and approved.profile != edit.profile and not community.profile_approval_required
    if free_profile and _only_profile_differs(character, edit):
        _adopt(character, edit, None, now)
        return
    legality.require_legal(community, _without_secrets(character, edit), npc=character.npc)
    if character.npc or not (community.approval_required or edit.starting_level):
        _adopt(character, edit, None, now)
    elif not edit.is_waiting:
        if free_profile:  # it need not wait for the rest
            profile = edit.profile
            versions.amend(character, lambda old: replace(old, profile=profile), "Profile edited", None, now)
            edit = character.latest
        if edit.status == ReviewStatus.RETURNED:
            edit = versions.set_edit(character, edit.content, edit.author, now)
        edit.status, edit.written_at = ReviewStatus.WAITING, now
        edit.save()
        text = f"{edit.author} submitted {edit.name}'s sheet for approval."
        reviews.ask_gms(edit.author, text, edit.get_absolute_url())


@transaction.atomic
def approve(character: Character, gm: Member, now: datetime, *, based_on: int, comment: str = "") -> None:
    edit = _waiting(character, based_on)
    legality.require_legal(character.community, _without_secrets(character, edit), npc=False)
    _adopt(character, edit, gm, now, comment)
    reviews.tell_decision(edit, gm, f"{character}'s sheet", character.get_absolute_url())


@transaction.atomic
def send_back(character: Character, gm: Member, now: datetime, *, based_on: int, comment: str) -> None:
    edit = _waiting(character, based_on)
    edit.decide(ReviewStatus.RETURNED, gm, now, comment)
    edit.save()
    reviews.tell_decision(edit, gm, f"{character}'s sheet", character.get_absolute_url())


def _only_profile_differs(character: Character, edit: Version) -> bool:
    rest = replace(edit.content, sheet=character.sheet_as_approved(edit), profile=character.current.profile)
    return rest == character.current.content


def _edit(character: Character, number: int) -> Version:
    """Nobody submits or approves a version that they have not seen."""
    if character.retired:
        raise Refusal(f"{character} is retired.")
    if character.edit is None or character.edit.number != number:
        raise Refusal("That version has since been approved, replaced or withdrawn.")
    return character.edit


def _waiting(character: Character, number: int) -> Version:
    character.lock()
    edit = _edit(character, number)
    if not edit.is_waiting:
        raise Refusal("That version is not waiting for approval.")
    return edit


def _without_secrets(character: Character, edit: Version) -> Content:
    """An entry may have become secret since the draft picked it. Only a GM's gift puts one on a sheet."""
    return edit.content if character.npc else kit.without_secrets(character, edit.content, character.member)


def _adopt(character: Character, edit: Version, gm: Member | None, now: datetime, comment: str = "") -> None:
    if gm is None and not character.npc:
        approving_itself.send(character, content=edit.content)
    if edit.name != character.name and character.namesakes(edit.name).exists():
        raise Refusal(f"There is now another {edit.name}, so this sheet needs a different name.")
    edit.kit = _without_secrets(character, edit).kit
    edit.sheet = levels.once_approved(character.system, edit.sheet, npc=character.npc)
    edit.starting_level = None
    edit.decide(ReviewStatus.APPROVED, gm, now, comment)
    edit.save()
    character.approved, character.edit = edit, None
    versions.store(character)
