"""What a player does with what is theirs already."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from characters.access import character_to_play
from characters.purses.forms import loadout_form
from characters.purses.services import belongings, growing
from characters.views.submissions import count_save
from pbpsite.web.paging import number_in
from pbpsite.web.refusals import posted, refusals_as_messages, refusals_on


@require_POST
def grow(request: HttpRequest, pk: str) -> HttpResponse:
    character, member = character_to_play(request, pk)
    field, _, price = request.POST.get("stat", "").rpartition(":")
    with refusals_as_messages(request):
        count_save(member)
        if field:
            made = growing.buy_point(character, field, timezone.now(), price=number_in(price) or 0)
        else:
            made = growing.take_level(
                character, number_in(request.POST.get("level", "")) or 0, timezone.now()
            )
        messages.success(request, f"{made.reason}.")
    return redirect(character)


def loadout(request: HttpRequest, pk: str) -> HttpResponse:
    character, member = character_to_play(request, pk)
    if (lists := character.system.sheets.loadout) is None:
        raise Http404
    form = loadout_form(character, lists, posted(request))
    if form.is_valid():
        with refusals_on(form):
            count_save(member)
            belongings.carry(character, lists, form.values["carried"], timezone.now())
            messages.success(request, "The loadout is saved. Battles already joined keep the old one.")
            return redirect(character)
    return render(
        request, "purses/sheet_form.html", {"character": character, "form": form, "title": "Loadout"}
    )
