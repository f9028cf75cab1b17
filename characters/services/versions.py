"""Adding versions. The caller locks the character first."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from characters.content import Content
from characters.models import Character, ReviewStatus, Version
from pbpsite.communities.models import Member
from pbpsite.rules.inputs.fields import fold
from pbpsite.rules.problems import Refusal
from pbpsite.web.withholdable import original


def lock_unchanged(character: Character, based_on: int) -> None:
    character.lock()
    if based_on != character.revision:
        raise Refusal(f"{character}'s sheet has changed since you opened it. Look at it again first.")


def set_edit(character: Character, content: Content, author: Member, now: datetime) -> Version:
    drop_edit(character)
    character.edit = edit = _next(character, content, author, now)
    edit.save()
    store(character)
    return edit


def drop_edit(character: Character) -> None:
    """A returned version keeps its status, so that the history shows the GM's decision."""
    if (edit := character.edit) and edit.status != ReviewStatus.RETURNED:
        edit.status = ReviewStatus.WITHDRAWN
        edit.save(update_fields=["status"])
    character.edit = None


def amend(
    character: Character, change: Callable[[Content], Content], cause: str, gm: Member | None, now: datetime
) -> None:
    """A change by staff or by a battle. It reaches the unapproved edit too, or approval would undo it."""
    approved, edit = character.approved, character.edit
    if approved and (content := change(approved.content)) != approved.content:
        character.approved = version = _next(character, content, gm or character.member, now, cause)
        version.decide(ReviewStatus.APPROVED, gm, now)
        version.save()
    if edit and ((content := change(edit.content)) != edit.content or character.approved != approved):
        version = _next(character, content, edit.author, edit.written_at, "" if approved else cause)
        version.status, version.comment = edit.status, edit.comment
        version.reviewer, version.reviewed_at = edit.reviewer, edit.reviewed_at
        version.save()
        drop_edit(character)
        character.edit = version
    store(character)


def store(character: Character) -> None:
    character.name = character.current.name
    character.folded_name = fold(character.name)
    character.save()


def _next(character: Character, content: Content, author: Member, now: datetime, cause: str = "") -> Version:
    if character.withheld:  # `content` was read as stand-ins, which must not become the sheet's own words
        words = {field: original(character.current, field) for field in ("name", "description", "profile")}
        content = replace(content, **words)
    character.revision += 1
    return Version(
        character=character,
        number=character.revision,
        author=author,
        written_at=now,
        cause=cause,
        withheld=character.withheld,
        **character.community.same_rules,
        **vars(content),
    )
