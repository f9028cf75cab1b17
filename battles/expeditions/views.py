"""Pressing on, and resting."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from battles.access import battle_to_join, battle_to_play
from battles.expeditions import services
from pbpsite.rules.battle.sides import some_of
from pbpsite.web.refusals import refusals_as_messages


@require_POST
def press_on(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer = battle_to_play(request, battle_id)
    with refusals_as_messages(request):
        return redirect(services.press_on(viewer.battle, viewer.member, timezone.now()))
    return redirect(viewer.battle)


@require_POST
def rest(request: HttpRequest, battle_id: str) -> HttpResponse:
    viewer = battle_to_join(request, battle_id)
    with refusals_as_messages(request):
        if needed := services.rest(viewer.battle, viewer.member, timezone.now()):
            messages.info(request, f"A rest still needs the word of {some_of([m.name for m in needed])}.")
        else:
            messages.success(request, "The party has rested, and carries nothing into its next battle.")
    return redirect(viewer.battle)
