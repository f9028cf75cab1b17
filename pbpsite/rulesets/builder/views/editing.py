"""The draft's front page, its lists, and the page of each part."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from pbpsite.rules.problems import Invalid
from pbpsite.rules.rulesets.format.fields import FormulaText, PartKey, Sentence
from pbpsite.rules.rulesets.format.ruleset import RuleSet
from pbpsite.rulesets.builder.access import OpenDraft, on_the_draft
from pbpsite.rulesets.builder.draft import changing, reading, sections, spots
from pbpsite.rulesets.builder.draft.spots import Spot
from pbpsite.rulesets.builder.forms import fields
from pbpsite.rulesets.builder.forms.part import ExampleForm, PartForm, SampleForm
from pbpsite.web.forms.edits import OPENED_WITH
from pbpsite.web.refusals import posted, refusals_as_messages, refusals_on

GONE = "That has been changed or removed since the page was opened. This is the draft as it is now."
NEEDS_A_GAME = {"samples": SampleForm, "examples": ExampleForm}
NAMES_SHOWN = 8


@require_safe
@on_the_draft
def home(request: HttpRequest, opened: OpenDraft) -> HttpResponse:
    groups = {
        title: [_summary(spots.top(opened.ruleset, name)) for name in group]
        for title, group in sections.GROUPS.items()
    }
    context = {"opened": opened, "groups": groups, "faults": reading.placed_faults(opened.program)}
    return render(request, "builder/home.html", context)


def _summary(spot: Spot) -> tuple[Spot, list[str], int]:
    names = [row.title for row in spot.rows()] if spot.is_list else []
    return spot, names[:NAMES_SHOWN], len(names[NAMES_SHOWN:])


@on_the_draft
def part(request: HttpRequest, opened: OpenDraft, address: str) -> HttpResponse:
    system = opened.system() if address.startswith(tuple(NEEDS_A_GAME)) else None
    spot, found = spots.find(opened.ruleset, address)
    if spot is None:
        raise Http404
    if not found:
        return _gone(request, opened, spot, address)
    if spot.is_list:
        if spot.parent or request.method == "POST":
            return redirect(opened.url(spot))
        return render(request, "builder/list.html", {"opened": opened, "spot": spot} | _listing(opened, spot))
    if spot.name in NEEDS_A_GAME and system is None:
        messages.warning(
            request, f"{spot.section.title} follow the rest of the rules. Put those right first."
        )
        return (
            _gone(request, opened, None, address) if request.method == "POST" else redirect(opened.url(None))
        )
    form = _form(request, opened, spot)
    if form.previewing and (box := form.box(request.POST["preview"])):
        return render(request, "builder/reading.html", {"reading": vars(box)["reading"]})
    if form.is_valid():
        with refusals_on(form):
            opened.save(form.changed)
            return _after_saving(request, opened, spot, form.changed)
    return render(request, "builder/part.html", _page(opened, spot, form))


def _form(request: HttpRequest, opened: OpenDraft, spot: Spot) -> PartForm:
    if special := NEEDS_A_GAME.get(spot.name):
        return special(opened.draft.build(), spot, posted(request))
    wanted = [request.GET.get("kind"), getattr(spot.value, spot.kind_key, None), *spot.kinds]
    kind = next((each for each in wanted if each in spot.kinds), "")
    return PartForm(opened.program, spot, kind or "", posted(request))


def _after_saving(request: HttpRequest, opened: OpenDraft, spot: Spot, changed: RuleSet) -> HttpResponse:
    saved = spots.holding(changed, spot.path)
    messages.success(request, f"Saved in the draft: {saved.title}.")
    elsewhere = [each for each in reading.broken_by(opened.program, changed) if each.path != saved.path]
    if elsewhere:
        messages.warning(
            request, f"Now to put right: {'; '.join(each.full_title for each in elsewhere[:5])}."
        )
    if spot.value is None and saved.inner:
        return redirect(opened.url(saved))
    if spot.name == "samples" and "bench" in request.GET:
        return redirect("builder:bench", opened.slug)
    return redirect(opened.url(saved.parent))


def _page(opened: OpenDraft, spot: Spot, form: PartForm) -> dict[str, Any]:
    context = {"opened": opened, "spot": spot, "form": form, "kind": spot.kinds.get(form.kind)}
    context["back"] = opened.url(spot.parent)
    if spot.inner:
        context |= _listing(opened, spot.inner)
    if spot.name == "tables" and spot.value and (read := opened.program.names.look_ups.get(spot.value.key)):
        context["grid"] = [read.headings, *read.rows]
    lacking = (spot.fields.get(key) for key, each in form.declared.items() if not each.optional)
    context["lacking"] = [
        spots.top(opened.ruleset, each.among[0])
        for each in lacking
        if isinstance(each, PartKey) and not fields.parts_for(opened.ruleset, each)
    ]
    if spot.name == "checks" or any(
        isinstance(each, FormulaText | Sentence) for each in form.declared.values()
    ):
        context["names"] = form.help.names() if spot.name != "tables" else {}
    return context


def _listing(opened: OpenDraft, spot: Spot) -> dict[str, Any]:
    return {
        "list": spot,
        "rows": [reading.row(opened.program, row) for row in spot.rows()],
        "kinds": [(key, label, sections.KIND_HINTS.get(key, "")) for key, label in spot.kinds.items()],
        "list_faults": [each.message for each in opened.program.problems if each.path == spot.path],
    }


def _gone(request: HttpRequest, opened: OpenDraft, nearest: Spot | None, address: str) -> HttpResponse:
    """What was typed for a part that is no longer there can be saved as a new one, or at least copied."""
    if request.method != "POST":
        messages.info(request, GONE)
        return redirect(opened.url(nearest))
    if "preview" in request.POST:
        return render(request, "builder/reading.html")
    unseen = ("csrfmiddlewaretoken", OPENED_WITH)
    typed = [text for name, text in request.POST.items() if text and name not in unseen]
    context = {"opened": opened, "typed": typed, "back": opened.url(nearest)}
    if nearest and nearest.is_list and nearest.address == address.rpartition("/")[0]:
        with suppress(Invalid):
            new = nearest.new_row()
            context = _page(opened, new, _form(request, opened, new)) | {"again": opened.url(new)}
            return render(request, "builder/part.html", context)
    return render(request, "builder/gone.html", context)


@require_POST
@on_the_draft
def arrange(request: HttpRequest, opened: OpenDraft) -> HttpResponse:
    how = next((name for name in ("up", "down", "duplicate") if name in request.POST), "")
    spot, found = spots.find(opened.ruleset, request.POST.get(how, ""))
    if not (spot and found and spot.parent and spot.parent.is_list and spot.value):
        messages.info(request, GONE)
        return redirect(opened.url(spot))
    with refusals_as_messages(request):
        if how == "duplicate":
            opened.save(changing.duplicated(opened.ruleset, spot.parent, spot))
        else:
            opened.save(changing.moved(opened.ruleset, spot, -1 if how == "up" else 1))
    return redirect(f"{opened.url(spot.parent)}#rows")


@on_the_draft
def remove(request: HttpRequest, opened: OpenDraft, address: str) -> HttpResponse:
    spot, found = spots.find(opened.ruleset, address)
    if not (spot and found and spot.value) or spot.is_list or not (spot.parent or spot.name == "levels"):
        messages.info(request, GONE)
        return redirect(opened.url(spot))
    if request.method == "POST":
        with refusals_as_messages(request):
            if request.POST.get("seen") == spots.fingerprint(spot.value):
                opened.save(changing.removed(opened.ruleset, spot))
                messages.success(request, f"Removed from the draft: {spot.title}.")
                return redirect(opened.url(spot.parent))
            messages.warning(request, "Someone has changed this since you opened the page. Look at it again.")
    context = {
        "opened": opened,
        "spot": spot,
        "row": reading.row(opened.program, spot),
        "users": reading.broken_by(opened.program, changing.removed(opened.ruleset, spot)),
        "seen": spots.fingerprint(spot.value),
        "back": opened.url(spot.parent),
    }
    return render(request, "builder/remove.html", context)
