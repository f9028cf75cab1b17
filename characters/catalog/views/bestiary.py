"""The NPCs that a community's GMs keep. Only they see it, since a battle can hide an NPC's numbers."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from characters.catalog.forms import NpcImportForm
from characters.editor import Editor
from characters.exchange.npc_table import MOST_ROWS, read_npcs, write_npcs
from characters.paging import by_name
from characters.services import sheets
from pbpsite.communities.access import as_gm
from pbpsite.rules.numbers import count
from pbpsite.rules.problems import Refusal
from pbpsite.web.downloads import download
from pbpsite.web.refusals import posted


@require_safe
def bestiary(request: HttpRequest, slug: str) -> HttpResponse:
    gm, retired = as_gm(request, slug), "retired" in request.GET
    npcs = gm.community.characters.npcs().with_sheets()
    page = by_name(request, npcs.retired() if retired else npcs.active())
    context = {"page": page, "retired": retired, "has_retired": npcs.retired().exists}
    return render(request, "catalog/bestiary.html", context)


def import_file(request: HttpRequest, slug: str) -> HttpResponse:
    gm, form = as_gm(request, slug), NpcImportForm(posted(request), request.FILES or None)
    editor = Editor(gm, npc=True)
    if form.is_valid():
        try:
            table = read_npcs(editor, form.cleaned_data["file"].read())
            sheets.create_npcs(gm, table.npcs, timezone.now())
        except Refusal as refusal:
            form.refuse(refusal)
        else:
            messages.success(request, f"{count(len(table.npcs), 'NPC')} joined the bestiary.")
            if table.note:
                messages.warning(request, table.note)
            if table.ignored:
                messages.warning(
                    request, f"These columns match no field, and were left out: {', '.join(table.ignored)}."
                )
            return redirect("catalog:bestiary", slug)
    context = {"npc": True, "form": form, "columns": editor.fields.values(), "most": MOST_ROWS}
    return render(request, "catalog/import_npcs.html", context)


@require_safe
def export(request: HttpRequest, slug: str, blank: bool = False) -> HttpResponse:
    gm = as_gm(request, slug)
    npcs = () if blank else gm.community.characters.npcs().active().with_sheets().iterator(200)
    table = write_npcs(Editor(gm, npc=True), (npc.current.content for npc in npcs))
    return download(b"".join(table), f"{slug}-npcs.csv")
