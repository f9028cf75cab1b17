"""What a change of a community's rules does to its sheets and its catalog."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial

from characters import legality, levels
from characters.content import Content
from characters.kit import Holding
from characters.models import Application, CatalogEntry, Cause, Character, ReviewStatus
from characters.services import reviews, versions
from characters.services.catalog import editing
from pbpsite.communities.models import Community, Member
from pbpsite.notifications.services.notices import notify
from pbpsite.rules.catalog.form import following_names, misfits
from pbpsite.rules.problems import Invalid, Refusal
from pbpsite.rules.system import AnySystem
from pbpsite.rulesets.signals import Affected


def affected(community: Community, system: AnySystem) -> list[Affected]:
    entries = [
        (entry, misfits(system, following_names(entry.ability, community.system, system)))
        for entry in _entries(community)
    ]
    catalog = {entry.pk: entry for entry, problems in entries if entry.is_approved and not problems}
    catalog |= {entry.pk: entry for entry in _fitting_again(community, system)}
    sheets = [(each, _problems(each, system, catalog)) for each in _characters(community) if not each.retired]
    return [
        *(
            Affected("NPC" if c.npc else "Sheet", c.name, c.get_absolute_url(), why)
            for c, why in sheets
            if why
        ),
        *(Affected("Catalog entry", e.name, e.get_absolute_url(), why) for e, why in entries if why),
    ]


def follow(community: Community, before: AnySystem, owner: Member, cause: str, now: datetime) -> None:
    """Inside the transaction that changed the rules. What leaves a sheet stays in its history."""
    for entry in _entries(community):
        renamed = following_names(entry.ability, before, community.system)
        if renamed != entry.ability and not entry.withheld:
            editing.define(entry, renamed)
            editing.store(entry, Cause.EDITED, owner, now)
        if problems := misfits(community.system, entry.ability):
            why = Cause.OUTDATED if entry.is_approved else Cause.WITHDRAWN
            entry.status = ReviewStatus.WITHDRAWN
            editing.store(entry, why, owner, now)
            text = f"{cause}, and {entry} is withdrawn until a GM edits it. {' '.join(problems)}"
            reviews.ask_gms(owner, text, entry.get_absolute_url())
    for entry in _fitting_again(community, community.system):
        entry.status = ReviewStatus.APPROVED
        with suppress(Invalid, Refusal):  # its name has been taken since, or the catalog is full
            editing.store(entry, Cause.RESTORED, owner, now)
    catalog = {entry.pk: entry for entry in community.catalog.approved()}
    for character in _characters(community):
        if _refitted(character, character.latest.content) != character.latest.content:
            character.lock()
            versions.amend(character, partial(_refitted, character), cause, owner, now)
        if not (character.retired or character.npc):
            _tell_player(character, catalog, cause)
    for application in Application.objects.filter(
        character__community=community, status=ReviewStatus.WAITING
    ):
        step = levels.next_step(community.system, application.character.current.sheet)
        if step is None or step.level != application.level:
            application.status = ReviewStatus.WITHDRAWN
            application.save(update_fields=["status"])


def _entries(community: Community) -> list[CatalogEntry]:
    return list(community.catalog.exclude(status=ReviewStatus.WITHDRAWN))


def _fitting_again(community: Community, system: AnySystem) -> list[CatalogEntry]:
    return [entry for entry in community.catalog.outdated() if not misfits(system, entry.ability)]


def _characters(community: Community) -> Iterator[Character]:
    return community.characters.with_sheets().prefetch_related("versions").iterator(200)


def _refitted(character: Character, content: Content) -> Content:
    return replace(content, sheet=character.sheet_under(character.system, content.sheet))


def _problems(character: Character, system: AnySystem, catalog: dict[str, CatalogEntry]) -> list[str]:
    version = character.current
    held = [Holding(catalog[pk], quantity) for pk, quantity in version.kit.items() if pk in catalog]
    sheet = character.sheet_under(system, version.sheet)
    return [problem.message for problem in legality.problems(system, sheet, held, npc=character.npc)]


def _tell_player(character: Character, catalog: dict[str, CatalogEntry], cause: str) -> None:
    if character.member.is_active and (problems := _problems(character, character.system, catalog)):
        text = f"{cause}, and {character}'s sheet needs a change before a new battle. {' '.join(problems)}"
        notify([character.member.user], text, character.get_absolute_url())
