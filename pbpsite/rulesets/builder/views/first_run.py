"""The first run: a few plain questions, which give a game to refine."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from pbpsite.rules.problems import Refusal
from pbpsite.rules.rulesets.format.ruleset import FORMAT, RuleSet
from pbpsite.rulesets.builder.access import OpenDraft, on_the_draft
from pbpsite.rulesets.builder.forms.questions import QuestionsForm, StatsForm
from pbpsite.web.refusals import posted, refusals_on

CHANGED = (
    "The draft has changed since you opened these questions. Send this again to replace it all the same."
)


@on_the_draft
def questions(request: HttpRequest, opened: OpenDraft) -> HttpResponse:
    stats = StatsForm(posted(request))
    name, context = opened.draft.community.name[:60], {"opened": opened, "stats": stats}
    if stats.is_valid() and "nothing" in request.POST:
        with refusals_on(stats):
            _replace(request, opened, RuleSet(format=FORMAT, name=name))
            return redirect("builder:home", opened.slug)
    if not stats.is_valid():
        return render(request, "builder/stats.html", context)
    form = QuestionsForm(name, stats.cleaned_data["stats"], request.POST if "pool" in request.POST else None)
    if form.previewing and (box := form.box(request.POST["preview"])):
        return render(request, "builder/reading.html", {"reading": vars(box)["reading"]})
    if form.is_valid():
        with refusals_on(form):
            _replace(request, opened, form.ruleset)
            messages.success(request, "Your game is ready to try. Publish it when you like it.")
            return redirect("builder:bench", opened.slug)
    return render(request, "builder/questions.html", context | {"form": form, "names": form.help.names()})


def _replace(request: HttpRequest, opened: OpenDraft, ruleset: RuleSet) -> None:
    if request.POST.get("revision") != str(opened.draft.revision):
        raise Refusal(CHANGED)
    opened.save(ruleset)
