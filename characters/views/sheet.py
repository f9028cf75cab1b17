"""A community's characters, and the page of each."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from characters import kit, legality, levels
from characters.access import CharacterViewer, character_to_read
from characters.exchange.forum_text import forum_texts
from characters.exchange.sheet_file import write_sheet
from characters.forms.staff import ApproveForm
from characters.models import Character, Version, profiles
from characters.paging import by_name
from characters.presenters import outline
from characters.waiting import waiting_for_gms
from pbpsite.communities.access import as_reader
from pbpsite.rules.catalog.wording import describe
from pbpsite.web.downloads import download
from pbpsite.web.text import absolute_url

BATTLES_SHOWN = 10


@require_safe
def sheet(request: HttpRequest, pk: str) -> HttpResponse:
    visit = character_to_read(request, pk)
    character = visit.character
    context = {
        "visit": visit,
        "address": absolute_url(character.get_absolute_url()),
        "battles": character.participations.finished()[:BATTLES_SHOWN],
        "tally": character.participations.tally(),
        "rolls": _roll_links(character) if visit.is_player and character.approved else (),
        "has_staff_fields": bool(legality.staff_keys(character.system)),
        **_ladder(visit),
        **contents(visit, character.current),
    }
    context["texts"] = forum_texts(character, [row["holding"] for row in context["kit"]])
    return render(request, "characters/sheet.html", context)


@require_safe
def export(request: HttpRequest, pk: str) -> HttpResponse:
    visit = character_to_read(request, pk)
    character = visit.character
    body = write_sheet(character.community, visit.content_of(character.current))
    return download(body, f"{slugify(character.name) or 'sheet'}.json")


def _roll_links(character: Character) -> list[tuple[str, str, str]]:
    return [
        (label, dice, urlencode({"character": character.pk, "expression": dice, "label": label}))
        for label, dice in character.stat_rolls().items()
    ]


def _ladder(visit: CharacterViewer) -> dict[str, Any]:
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


def contents(visit: CharacterViewer, version: Version) -> dict[str, Any]:
    """What the pages of a sheet and of one of its versions both show."""
    character = visit.character
    system, values = character.system, character.sheet_as_approved(version)
    then = system if version in (character.approved, character.edit) else version.system
    held = kit.holdings(character.community, visit.content_of(version).kit)
    away = kit.reserved(character) if held and version == character.approved else {}
    return {
        "character": character,
        "version": version,
        "profile": profiles.filled_in(character.community, version.profile),
        "sections": outline.sections(character.community, then, values, npc=character.npc),
        "problems": legality.problems(system, values, held, npc=character.npc) if then is system else [],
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
def roster(request: HttpRequest, slug: str) -> HttpResponse:
    reader, retired = as_reader(request, slug), "retired" in request.GET
    characters = reader.community.characters
    players = (characters.retired() if retired else characters.active()).players().with_sheets()
    page = by_name(request, players.filter(approved__isnull=False))
    whole = not (page.search or page.first)
    waiting = waiting_for_gms([reader.community]) if reader.is_gm and whole and not retired else []
    context = {
        "page": page,
        "retired": retired,
        "mine": players.filter(member=reader.member, claim=None) if reader.member and whole else (),
        "waiting": [(each, each.sheet and ApproveForm(each.sheet)) for each in waiting],
        "sheets_waiting": sum(each.sheet is not None for each in waiting),
        "unclaimed": reader.is_gm and players.filter(claim__isnull=False).count(),
    }
    return render(request, "characters/roster.html", context)
