"""From what an administrator pastes to the thing that it names."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ObjectDoesNotExist
from django.urls import Resolver404, resolve

from battles.models import Battle, Encounter, LogEntry
from battles.rolls.models import Roll, RollRequest
from characters.models import CatalogEntry, Character
from characters.purses.models import Transfer
from pbpsite.accounts.models import User
from pbpsite.appearance.models import Picture
from pbpsite.communities.models import Community
from pbpsite.competitions.models import Ladder, Tournament
from pbpsite.site.moderation import subjects
from pbpsite.site.moderation.subjects import Subject

# By the address's first step. Any page of a thing stands for that thing.
FINDERS: dict[str, Callable[[dict[str, Any]], Subject]] = {
    "r": lambda parts: subjects.of_roll(Roll.objects.get(code=parts["code"])),
    "q": lambda parts: subjects.of_request(RollRequest.objects.get(code=parts["code"])),
    "b": lambda parts: (
        subjects.of_entry(LogEntry.objects.get(battle=parts["battle_id"], number=parts["number"]))
        if "number" in parts
        else subjects.of_battle(Battle.objects.get(pk=parts["battle_id"]))
    ),
    "s": lambda parts: subjects.of_character(Character.objects.get(pk=parts["pk"])),
    "e": lambda parts: subjects.of_catalog_entry(CatalogEntry.objects.get(pk=parts["pk"])),
    "l": lambda parts: subjects.of_transfer(Transfer.objects.get(code=parts["code"])),
    "ladder": lambda parts: subjects.of_ladder(Ladder.objects.get(pk=parts["pk"])),
    "tournament": lambda parts: subjects.of_tournament(Tournament.objects.get(pk=parts["pk"])),
    "p": lambda parts: subjects.of_picture(Picture.objects.get(pk=parts["picture_id"])),
    "c": lambda parts: (
        subjects.of_encounter(Encounter.objects.get(pk=parts["encounter_id"]))
        if "encounter_id" in parts
        else subjects.of_community(Community.objects.get(slug=parts.get("slug")))
    ),
}
# A community's own words, by the page on which its owner writes them.
SETTINGS = {
    "characters:profile_fields": subjects.of_profile_labels,
    "battles:post_style": subjects.of_post_heading,
}


def subject_of(pasted: str) -> Subject | None:
    """A link comes first, or someone could shield a page by taking its address as a name."""
    with suppress(ValueError):
        path = unquote(urlsplit(pasted).path)
        path = path[path.find("/") :]  # a host that was typed without its scheme
        for address in (path, f"{path}/"):
            with suppress(Resolver404, ObjectDoesNotExist):
                page = resolve(address)
                if of_setting := SETTINGS.get(page.view_name):
                    return of_setting(Community.objects.get(slug=page.kwargs["slug"]))
                if find := FINDERS.get(address.split("/")[1]):
                    return find(page.kwargs)
    user = User.objects.named(pasted).first()
    return subjects.of_account(user) if user else None
