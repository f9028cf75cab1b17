"""What a player does with a sheet. A GM does the same with the bestiary's."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from django.db import transaction
from django.dispatch import Signal

from characters import legality, levels
from characters.content import Content
from characters.models import Character, ReviewStatus, Version
from characters.services import approval, reviews, versions
from pbpsite.appearance.services import Change, replace_picture
from pbpsite.communities.models import Member
from pbpsite.rules.battle import stored
from pbpsite.rules.inputs.declared import read
from pbpsite.rules.inputs.fields import fold
from pbpsite.rules.problems import Refusal
from pbpsite.web.withholdable import original

MOST_CHARACTERS = 200  # for each member, retired ones included
MOST_NPCS = 5000


@transaction.atomic
def create(
    member: Member, content: Content, now: datetime, *, npc: bool = False, submit: bool = False
) -> Character:
    check_room(member, 1, npc=npc)
    character = Character.objects.create(
        community=member.community, member=member, name=content.name, npc=npc
    )
    _write(character, member, content, now, submit=submit)
    return character


@transaction.atomic
def create_npcs(gm: Member, contents: Sequence[Content], now: datetime) -> None:
    check_room(gm, len(contents), npc=True)
    create_approved(gm, contents, now, npc=True)


def create_approved(gm: Member, contents: Sequence[Content], now: datetime, *, npc: bool) -> list[Character]:
    """Many sheets at once, without holding the database for a query or ten each."""
    shared = {"community": gm.community, "member": gm, "npc": npc, "revision": 1}
    characters = [Character(name=each.name, folded_name=fold(each.name), **shared) for each in contents]
    Character.objects.bulk_create(characters)
    first = {
        "number": 1,
        "author": gm,
        "written_at": now,
        "status": ReviewStatus.APPROVED,
        "reviewed_at": now,
    }
    first |= gm.community.same_rules
    made = [
        Version(character=one, **first, **vars(each)) for one, each in zip(characters, contents, strict=True)
    ]
    for version in Version.objects.bulk_create(made):
        version.character.approved = version
    Character.objects.bulk_update(characters, ["approved"], batch_size=200)
    return characters


@transaction.atomic
def save(
    character: Character, author: Member, content: Content, now: datetime, *, based_on: int, submit: bool
) -> None:
    versions.lock_unchanged(character, based_on)
    _write(character, author, content, now, submit=submit)


@transaction.atomic
def discard_edit(character: Character, *, based_on: int) -> None:
    versions.lock_unchanged(character, based_on)
    if character.approved is None:
        raise Refusal(f"{character} has no approved sheet to go back to.")
    if character.edit is None:
        fate = (
            "has been approved, and is in use" if character.approved.number == based_on else "is already gone"
        )
        raise Refusal(f"Nothing was discarded: that edit {fate}.")
    versions.drop_edit(character)
    versions.store(character)


@transaction.atomic
def delete_draft(character: Character, *, based_on: int) -> None:
    """Only a sheet that was never approved, so no battle has a seat for it."""
    versions.lock_unchanged(character, based_on)
    if character.approved is not None:
        raise Refusal(f"{character} has been approved, so the sheet stays on record. Retire them instead.")
    reviews.forget(character.member, character.get_absolute_url())
    character.community.pictures.filter(pk=original(character, "portrait")).delete()
    character.delete()


@transaction.atomic
def set_retired(character: Character, by: Member, *, retired: bool) -> None:
    """Battles already under way play on."""
    character.lock()
    if character.withheld:
        raise Refusal("Only the site's administrator can bring back a withheld character.")
    if character.retired == retired:
        return
    if not retired and character.namesakes(character.name).exists():
        raise Refusal(f"There is now another {character}. Rename or retire that one first.")
    character.retired = retired
    character.save(update_fields=["retired"])
    if not character.npc:
        text = f"{by} retired {character}." if retired else f"{by} brought {character} back."
        reviews.tell(character.member, by, text, character.get_absolute_url())


def check_room(member: Member, more: int, *, npc: bool) -> None:
    if npc and member.community.characters.npcs().count() + more > MOST_NPCS:
        raise Refusal(f"A bestiary holds at most {MOST_NPCS:,} NPCs.")
    if not npc and member.characters.players().filter(claim=None).count() + more > MOST_CHARACTERS:
        raise Refusal(f"A member can have at most {MOST_CHARACTERS} characters in a community.")


def _write(character: Character, author: Member, content: Content, now: datetime, *, submit: bool) -> None:
    """A draft may break the rules; what is submitted may not."""
    if character.retired:
        raise Refusal(f"{character} is retired. Bring them back first.")
    content = _as_allowed(character, content)
    edit = character.edit
    promoted = levels.once_approved(character.system, content.sheet, npc=character.npc) != content.sheet
    if character.approved and content == character.approved.content and not promoted:
        versions.drop_edit(character)
        versions.store(character)
        return
    if edit is None or edit.content != content or edit.status == ReviewStatus.RETURNED:
        versions.set_edit(character, content, author, now)
    if submit or character.npc:
        approval.submit(character, now, based_on=character.revision)


def _as_allowed(character: Character, content: Content) -> Content:
    """However a player's sheet arrived, its staff fields stay as they were."""
    system, sheet = character.system, content.sheet
    character.community.require_same_rules()
    asked = None if character.npc or character.approved else content.starting_level
    if not character.npc:
        before = character.latest.content if character.revision else Content("")
        sheet = sheet | {key: before.sheet.get(key) for key in legality.staff_keys(system)}
        sheet = levels.as_asked(system, sheet, asked, before.starting_level)
    return replace(content, sheet=stored.plain(read(system.Sheet, sheet)), starting_level=asked)


portrait_changed = Signal()  # with `character`


@transaction.atomic
def set_portrait(character: Character, change: Change) -> None:
    character.community.lock()
    character.lock()
    if character.withheld:
        raise Refusal("The site's administrator has withheld this character, so the portrait cannot change.")
    character.portrait = replace_picture(character.community, character.portrait, change)
    character.save(update_fields=["portrait"])
    portrait_changed.send(Character, character=character)
