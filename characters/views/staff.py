"""What staff do to players' sheets."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from characters import kit, legality
from characters.access import character_to_rule_on
from characters.forms.staff import HandOverForm, ProfileFieldsForm, gift_form, staff_form
from characters.models import Version
from characters.services import approval, staff
from characters.waiting import MOST_SHOWN
from pbpsite.communities.access import as_gm, as_owner
from pbpsite.rules.battle import stored
from pbpsite.rules.numbers import count
from pbpsite.rules.problems import Refusal
from pbpsite.web.paging import number_in
from pbpsite.web.refusals import based_on, posted, refusals_on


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


def hand_over(request: HttpRequest, pk: str) -> HttpResponse:
    character, gm = character_to_rule_on(request, pk)
    if character.npc:
        raise Http404
    form = HandOverForm(character, posted(request))
    if form.is_valid():
        with refusals_on(form):
            staff.hand_over(character, form.cleaned_data["member"], timezone.now(), gm)
            messages.success(request, f"{character} is now {character.member}'s.")
            return redirect(character)
    return render(request, "characters/hand_over.html", {"character": character, "form": form})


@require_POST
def approve_several(request: HttpRequest, slug: str) -> HttpResponse:
    """Each is named by the version that the GM's page listed, and one that is refused stops no other."""
    gm, approved = as_gm(request, slug), 0
    listed = request.POST.getlist("listed" if "all" in request.POST else "sheet")[:MOST_SHOWN]
    chosen = Version.objects.filter(
        pk__in=filter(None, map(number_in, listed)), character__community=gm.community
    )
    for version in chosen.select_related("character__community"):
        try:
            approval.approve(version.character, gm, timezone.now(), based_on=version.number)
            approved += 1
        except Refusal as refusal:
            messages.error(request, f"{version.name} was not approved. {refusal}")
    if approved:
        messages.success(request, f"You approved {count(approved, 'sheet')}.")
    elif not chosen:
        messages.error(request, "Tick the sheets to approve.")
    return redirect("characters:roster", slug)


def define_profile(request: HttpRequest, slug: str) -> HttpResponse:
    community = as_owner(request, slug).community
    form = ProfileFieldsForm(community, posted(request))
    if form.is_valid():
        with refusals_on(form):
            staff.define_profile(community, form.profile_fields, approval=form.values["approval"])
            messages.success(request, "The profile fields are saved.")
            return redirect("characters:profile_fields", slug)
    return render(request, "characters/profile_fields.html", {"form": form})
