"""A character's page, and the buttons on it."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from characters import kit, legality, levels, outline
from characters.access import Visit, character_to_play, character_to_read, character_to_rule_on
from characters.exchange.forum_text import forum_texts
from characters.exchange.sheet_file import write_sheet
from characters.models import Character, Version
from characters.services import approval, sheets
from characters.views.submissions import based_on
from pbpsite.communities.downloads import download
from pbpsite.communities.links import absolute_url
from pbpsite.communities.views.refusals import refusals_as_messages
from pbpsite.rules.catalog.wording import describe

BATTLES_SHOWN = 10


@require_safe
def sheet(request: HttpRequest, pk: str) -> HttpResponse:
    visit = character_to_read(request, pk)
    character = visit.character
    context = {
        "visit": visit,
        "address": absolute_url(character.get_absolute_url()),
        "battles": character.outings.finished()[:BATTLES_SHOWN],
        "tally": character.outings.tally(),
        "rolls": _roll_links(character) if visit.is_player and character.approved else (),
        "has_staff_fields": bool(legality.staff_keys(character.system)),
        **_ladder(visit),
        **contents(character, character.current),
    }
    context["texts"] = forum_texts(character, [row["holding"] for row in context["kit"]])
    return render(request, "characters/sheet.html", context)


def contents(character: Character, version: Version) -> dict[str, Any]:
    """For `characters/contents.html`. An unapproved version is shown as approval would leave it."""
    system, values = character.system, version.sheet
    if not version.is_approved:
        values = levels.once_approved(system, values, npc=character.npc)
    held = kit.holdings(character.community, version.kit)
    away = kit.reserved(character) if held and version == character.approved else {}
    return {
        "tab": "catalog" if character.npc else "characters",
        "character": character,
        "version": version,
        "sections": outline.sections(character.community, values),
        "problems": legality.problems(system, values, held, npc=character.npc),
        "kit": [
            {
                "holding": holding,
                "kind": system.catalog.kinds.get(holding.entry.kind),
                "words": describe(system, holding.entry.ability),
                "away": away.get(holding.entry.pk),
            }
            for holding in held
        ],
    }


@require_safe
def export(request: HttpRequest, pk: str) -> HttpResponse:
    character = character_to_read(request, pk).character
    body = write_sheet(character.community, character.current.content)
    return download(body, f"{slugify(character.name) or 'sheet'}.json")


@require_POST
def submit(request: HttpRequest, pk: str) -> HttpResponse:
    character, _ = character_to_play(request, pk)
    with refusals_as_messages(request):
        approval.submit(character, timezone.now(), based_on=based_on(request))
        messages.success(request, saved_message(character))
    return redirect(character)


@require_POST
def discard(request: HttpRequest, pk: str) -> HttpResponse:
    character, _ = character_to_play(request, pk)
    with refusals_as_messages(request):
        sheets.discard_edit(character, based_on=based_on(request))
        messages.success(request, "The edit is discarded. It stays in the history.")
    return redirect(character)


@require_POST
def delete(request: HttpRequest, pk: str) -> HttpResponse:
    character, member = character_to_play(request, pk)
    with refusals_as_messages(request):
        sheets.delete_draft(character, based_on=based_on(request))
        messages.success(request, f"{character} is deleted.")
        return redirect("characters:roster", member.community.slug)
    return redirect(character)


@require_POST
def retire(request: HttpRequest, pk: str, retired: bool) -> HttpResponse:
    load = character_to_play if character_to_read(request, pk).is_player else character_to_rule_on
    character, _ = load(request, pk)
    sheets.set_retired(character, retired=retired)
    messages.success(request, f"{character} is {'retired' if retired else 'back'}.")
    return redirect(character)


def saved_message(character: Character) -> str:
    if character.edit is None:
        return f"{character} is saved and ready to fight."
    return "Sent to the GMs. You will get a notice." if character.edit.is_waiting else "The draft is saved."


def _roll_links(character: Character) -> list[tuple[str, str, str]]:
    return [
        (label, dice, urlencode({"character": character.pk, "expression": dice, "label": label}))
        for label, dice in character.stat_rolls().items()
    ]


def _ladder(visit: Visit) -> dict[str, Any]:
    character = visit.character
    system, values = character.system, character.current.sheet
    if character.npc or system.sheets.ladder is None:
        return {}
    step = levels.next_step(system, values)
    last = character.applications.filter(level=step.level).last() if step and visit.is_insider else None
    return {
        "steps": levels.steps(system),
        "level": levels.level_of(system, values),
        "step": step,
        "application": last,
    }
