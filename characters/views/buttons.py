"""The buttons on a character's page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from characters.access import character_to_play, character_to_read, character_to_rule_on
from characters.models import Character
from characters.services import approval, sheets
from pbpsite.web.refusals import based_on, refusals_as_messages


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
    character, member = load(request, pk)
    with refusals_as_messages(request):
        sheets.set_retired(character, member, retired=retired)
        messages.success(request, f"{character} is {'retired' if retired else 'back'}.")
    return redirect(character)


def saved_message(character: Character) -> str:
    if character.edit is None:
        return f"{character} is saved{'' if character.is_dead else ' and ready to fight'}."
    return "Sent to the GMs. You will get a notice." if character.edit.is_waiting else "The draft is saved."
