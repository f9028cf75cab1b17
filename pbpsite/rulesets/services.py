"""Founding a community on its rules, changing the draft, and publishing it."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction

from pbpsite.accounts.models import User
from pbpsite.communities import services as communities
from pbpsite.communities.models import Community, Member, StoredRuleSet
from pbpsite.notifications.services.notices import announce
from pbpsite.rules.battle import stored
from pbpsite.rules.problems import Refusal
from pbpsite.rules.rulesets.format import files
from pbpsite.rules.rulesets.format.ruleset import RuleSet
from pbpsite.rules.rulesets.system import RuleSetSystem
from pbpsite.rules.system import AnySystem
from pbpsite.rulesets import signals
from pbpsite.rulesets.models import Draft, Edition, OwnWords
from pbpsite.web.limits import RateLimit

STALE = "The draft has changed since you opened this page. Look at it again first."
UNDER_WAY = "This community has an approved sheet or a battle, so it can no longer change its rulebook."
PUBLISHINGS = RateLimit("new versions of the rules", times=60, per=timedelta(hours=1))


@transaction.atomic
def create_community(
    user: User, system: AnySystem, now: datetime, *, stand_in: bool = False, **fields: Any
) -> Community:
    """A rule set becomes the draft, and version 1 unless it only stands in for rules still to be written."""
    usual = {"settings": stored.plain(system.Settings())}
    community = communities.create(user, now, **_pinned(system), **usual | fields)
    if isinstance(system, RuleSetSystem):
        Draft.objects.create(community=community, data=stored.dumps(system.ruleset))
        if not stand_in:
            _record(community.members.get(), now)
    return community


@transaction.atomic
def edit_draft(
    community: Community, change: Callable[[RuleSet], RuleSet | None], *, based_on: int | None = None
) -> Draft:
    """`change` gets the newest draft, under the lock, and changes it or returns another. It may refuse.

    Raises `Invalid` for a value that its own field refuses. Other faults are kept, and hold up publishing.
    """
    draft = _locked_draft(community, based_on)
    ruleset = draft.read()
    data = stored.dumps(files.from_data(files.to_data(change(ruleset) or ruleset)))
    if data != draft.data:
        draft.data, draft.revision = data, draft.revision + 1
        draft.save()
    return draft


def redraft(edition: Edition, *, based_on: int) -> None:
    """The first half of going back. The second is to publish, having seen whom it affects."""
    system = edition.system
    if not isinstance(system, RuleSetSystem):
        raise Refusal(f"{system.name} is a built-in rulebook, so it cannot be a draft.")
    edit_draft(edition.community, lambda _: system.ruleset, based_on=based_on)


def affected_by(community: Community, system: AnySystem) -> list[signals.Affected]:
    replies: list[tuple[Any, Any]] = signals.rules_proposed.send(
        Community, community=community, system=system
    )
    return [each for _, found in replies for each in found]


@transaction.atomic
def publish(owner: Member, now: datetime, *, based_on: int) -> Edition:
    """Raises `Invalid` if the draft has faults. Battles keep the version that they were opened under."""
    draft = _locked_draft(owner.community, based_on)
    system = draft.build()
    if not draft.is_ahead:
        raise Refusal("The draft says the same as the published rules, so there is nothing to publish.")
    if draft.is_first and not may_start_over(owner.community) and system is not owner.community.system:
        _record(owner, now)  # people have played by the stand-in, so it stays on the record
    return _adopt(owner, system, now)


def may_start_over(community: Community) -> bool:
    return not any(begun for _, begun in signals.play_begun.send(Community, community=community))


@transaction.atomic
def start_over(owner: Member, system: AnySystem, now: datetime) -> Edition:
    """To or from a built-in rulebook. One rule set gives way to another through the draft, at any time."""
    community = owner.community
    community.lock()
    if not may_start_over(community):
        raise Refusal(UNDER_WAY)
    if system is community.system:
        raise Refusal(f"{community} already plays by {system.name}.")
    communities.change(community, settings=stored.plain(system.Settings()))
    Draft.objects.filter(community=community).delete()
    if isinstance(system, RuleSetSystem):
        Draft.objects.create(community=community, data=stored.dumps(system.ruleset))
    return _adopt(owner, system, now)


def set_own_words(community: Community, passages: list[dict[str, str]]) -> None:
    OwnWords.objects.update_or_create(community=community, defaults={"passages": passages})


def _locked_draft(community: Community, based_on: int | None) -> Draft:
    community.lock()
    community.refresh_from_db(fields=["system_key", "ruleset"])
    draft = Draft.objects.filter(community=community).first()
    if draft is None or based_on not in (None, draft.revision):
        raise Refusal(STALE)
    return draft


def _pinned(system: AnySystem) -> dict[str, Any]:
    if not isinstance(system, RuleSetSystem):
        return {"system_key": system.key, "ruleset": None}
    data = {"data": stored.dumps(system.ruleset)}
    return {
        "system_key": system.key,
        "ruleset": StoredRuleSet.objects.get_or_create(data, digest=system.digest)[0],
    }


def _adopt(owner: Member, system: AnySystem, now: datetime) -> Edition:
    PUBLISHINGS.hit(owner.pk, now)
    community, before = owner.community, owner.community.system
    communities.change(community, **_pinned(system))
    edition = _record(owner, now)
    cause = f"Version {edition.number} of the rules was published"
    signals.rules_changed.send(
        Community, community=community, before=before, author=owner, cause=cause, now=now
    )
    announce(community, f"{cause}.", edition.get_absolute_url())
    return edition


def _record(owner: Member, now: datetime) -> Edition:
    editions = owner.community.editions
    return editions.create(
        number=editions.count() + 1, author=owner, published_at=now, **owner.community.same_rules
    )
