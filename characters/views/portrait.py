"""The page where a character's player, or a GM, changes the portrait."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from characters.access import character_to_read
from characters.forms.portrait import PortraitForm
from characters.services.portraits import set_portrait
from pbpsite.appearance.services import count_upload
from pbpsite.communities.access import as_gm, as_member
from pbpsite.web.refusals import posted, refusals_as_messages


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
