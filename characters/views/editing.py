"""Writing a sheet: a new one, perhaps from a paste, a file or a copy, or an edit."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from characters import levels
from characters.access import character_to_play, character_to_read, character_to_rule_on
from characters.editor import Editor
from characters.forms.sheet import PortraitForm, SheetForm
from characters.forms.uploads import SheetImportForm
from characters.models import Character
from characters.services import sheets, staff
from characters.services.sheets import set_portrait
from characters.views.buttons import saved_message
from characters.views.submissions import count_save
from pbpsite.appearance.services import count_upload
from pbpsite.communities.access import as_gm, as_member
from pbpsite.rules.catalog.wording import describe
from pbpsite.rules.inputs.fields import Values
from pbpsite.web.refusals import posted, refusals_as_messages, refusals_on


def new(request: HttpRequest, slug: str, npc: bool = False) -> HttpResponse:
    member = (as_gm if npc else as_member)(request, slug)
    editor = Editor(member, npc=npc)
    if "import" in request.POST:
        importer = SheetImportForm(request.POST, request.FILES)
        reading = importer.reading(editor)
        typed = SheetForm(editor, request.POST, {}).typed if "name" in request.POST else {}
        form = SheetForm(editor, None, reading.over(typed) if reading else typed)
        return _page(request, form, importer=importer, reading=reading)
    form = SheetForm(editor, posted(request), _copied(request, editor))
    if _may_save(request, form):
        with refusals_on(form):
            count_save(member)
            content = editor.content(form.values)
            character = sheets.create(member, content, timezone.now(), npc=npc, submit=_submitting(request))
            messages.success(request, saved_message(character))
            return redirect(character)
    return _page(request, form, importer=SheetImportForm())


def edit(request: HttpRequest, pk: str) -> HttpResponse:
    if "community" in request.POST and not Character.objects.filter(pk=pk).exists():
        return _deleted_meanwhile(request)
    visit = character_to_read(request, pk)
    if visit.is_gm and (not visit.is_player or visit.is_unclaimed):
        return _edit_as_gm(request, pk)
    character, member = character_to_play(request, pk)
    editor = Editor(member, npc=character.npc, character=character)
    form = SheetForm(editor, posted(request), editor.initial(editor.saved))
    if _may_save(request, form):
        content, submit = editor.content(form.values), _submitting(request)
        with refusals_on(form):
            count_save(member)
            sheets.save(
                character, member, content, timezone.now(), based_on=character.revision, submit=submit
            )
            messages.success(request, saved_message(character))
            return redirect(character)
    return _page(request, form, character=character)


def _edit_as_gm(request: HttpRequest, pk: str) -> HttpResponse:
    character, gm = character_to_rule_on(request, pk)
    editor = Editor(gm, npc=False, character=character, as_gm=True)
    form = SheetForm(editor, posted(request), editor.initial(editor.saved))
    if form.is_valid():
        with refusals_on(form):
            count_save(gm)
            content = editor.content(form.values)
            staff.rewrite(character, gm, content, timezone.now(), based_on=character.revision)
            messages.success(request, f"{character}'s sheet is saved.")
            return redirect(character)
    return _page(request, form, character=character, as_gm=True)


def _deleted_meanwhile(request: HttpRequest) -> HttpResponse:
    """The draft was deleted in another tab. What was typed comes back as a new character's form."""
    editor = Editor(as_member(request, request.POST["community"]), npc=False)
    return _page(request, SheetForm(editor, request.POST, {}), deleted=True)


def _submitting(request: HttpRequest) -> bool:
    """Enter sends no button's name, and must not take a waiting sheet back to a draft."""
    return "draft" not in request.POST


def _may_save(request: HttpRequest, form: SheetForm) -> bool:
    """If a field stops a sheet that must be legal, the rules' objections are marked at the same time."""
    if form.is_valid():
        return True
    if form.errors and not form.previewing and (_submitting(request) or form.editor.npc):
        form.add_problems(form.editor.rule_problems(form.values))
    return False


def _copied(request: HttpRequest, editor: Editor) -> Values:
    if "copy" not in request.GET:
        return {}
    original = character_to_read(request, request.GET["copy"]).character
    if original.community_id != editor.member.community_id:
        raise Http404
    return editor.initial(replace(original.current.content, name=f"{original.name[:53]} (copy)"))


def _page(request: HttpRequest, form: SheetForm, **context: Any) -> HttpResponse:
    editor, values = form.editor, form.values
    step = None if editor.npc else levels.next_step(editor.system, editor.content(values).sheet)
    context |= {
        "form": form,
        "npc": editor.npc,
        "granted": step if step and step.reached_by == "approval" else None,
        "figures": editor.figures(values),
        "kit": [(each, describe(editor.system, each.entry.ability)) for each in editor.holdings(values)],
    }
    template = "characters/summary.html" if form.previewing else "characters/edit.html"
    return render(request, template, context)


def portrait(request: HttpRequest, pk: str) -> HttpResponse:
    visit = character_to_read(request, pk)
    character, removing = visit.character, "remove" in request.POST
    member = (as_member if visit.is_player else as_gm)(request, character.community)
    form = PortraitForm(posted(request), request.FILES or None)
    if request.FILES:
        count_upload(member, timezone.now())
    if removing or form.is_valid():
        with refusals_as_messages(request):
            set_portrait(character, False if removing else form.cleaned_data["picture"])
            messages.success(request, "The portrait is removed." if removing else "The portrait is saved.")
        return redirect(character)
    return render(request, "characters/portrait.html", {"character": character, "form": form})
