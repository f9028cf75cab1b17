"""Applications for a level."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from characters import levels
from characters.access import character_to_play, character_to_read, character_to_rule_on, insiders_only
from characters.forms.application import ApplicationForm
from characters.forms.staff import DecisionForm
from characters.services import applications
from characters.views.submissions import after_deciding, count_save
from pbpsite.rules.problems import Refusal
from pbpsite.web.refusals import posted, refusals_as_messages, refusals_on


def apply(request: HttpRequest, pk: str) -> HttpResponse:
    character, member = character_to_play(request, pk)
    try:
        step = applications.step_to_apply_for(character)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(character)
    form = ApplicationForm(
        character, step, posted(request), character.applications.filter(level=step.level).last()
    )
    if form.is_valid():
        story, trial = form.values.get("story", ""), form.trials.get(form.values.get("trial", ""))
        with refusals_on(form):
            count_save(member)
            applications.apply(character, form.answers, timezone.now(), story=story, trial=trial)
            messages.success(request, "Your application is with the GMs. You will get a notice.")
            return redirect(character)
    context = {"character": character, "step": step, "form": form}
    return render(request, "characters/apply.html", context)


def application(request: HttpRequest, pk: str, number: int) -> HttpResponse:
    visit, form = character_to_read(request, pk), DecisionForm(posted(request))
    insiders_only(request, visit)
    character = visit.character
    shown = get_object_or_404(character.applications, pk=number)
    if form.is_bound:
        _, gm = character_to_rule_on(request, pk)
        if form.is_valid():
            with refusals_on(form):
                applications.decide(shown, gm, form.status, timezone.now(), comment=form.values["comment"])
                messages.success(request, f"The application is {form.status}.")
                return after_deciding(gm, character)
    context = {
        "character": character,
        "visit": visit,
        "application": shown,
        "step": next((each for each in levels.steps(character.system) if each.level == shown.level), None),
        "form": form,
    }
    return render(request, "characters/application.html", context)


@require_POST
def withdraw(request: HttpRequest, pk: str, number: int) -> HttpResponse:
    character, _ = character_to_play(request, pk)
    with refusals_as_messages(request):
        applications.withdraw(get_object_or_404(character.applications, pk=number))
        messages.success(request, "The application is withdrawn.")
    return redirect(character)
