"""A GM's hand on a player's sheet."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from characters import kit, legality
from characters.access import character_to_rule_on
from characters.forms.staff import gift_form, staff_form
from characters.services import staff
from characters.views.submissions import based_on
from pbpsite.rules.battle import stored
from pbpsite.web.refusals import posted, refusals_on


def set_values(request: HttpRequest, pk: str) -> HttpResponse:
    character, gm = character_to_rule_on(request, pk)
    if not legality.staff_keys(character.system):
        raise Http404
    form = staff_form(character, posted(request))
    if form.is_valid():
        values = stored.plain(form.values)
        reason = values.pop("reason")
        with refusals_on(form):
            staff.set_values(
                character, gm, values, timezone.now(), based_on=character.revision, reason=reason
            )
            messages.success(request, f"{character}'s sheet is saved.")
            return redirect(character)
    return render(request, "characters/staff.html", {"character": character, "form": form})


def give(request: HttpRequest, pk: str) -> HttpResponse:
    character, gm = character_to_rule_on(request, pk)
    form = gift_form(character, posted(request))
    if form.is_valid():
        entry = get_object_or_404(gm.community.catalog, pk=form.values["entry"])
        quantity = form.values["quantity"] * (-1 if "take" in request.POST else 1)
        with refusals_on(form):
            staff.give(character, gm, entry, quantity, timezone.now(), based_on=based_on(request))
            messages.success(request, f"{character}'s sheet is saved.")
            return redirect(character)
    held = kit.holdings(gm.community, character.current.kit)
    context = {"character": character, "form": form, "held": held}
    return render(request, "characters/give.html", context)
