"""The roller, for members and for practice."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from battles.rolls.forms import DiceForm, RollForm
from battles.rolls.models import Roll, RollRequest
from battles.rolls.playable import stat_rolls, usual_character
from battles.rolls.presenters.outcome import outcomes_of
from battles.rolls.presenters.trays import trays
from battles.rolls.services.free_rolls import forget_roll, roll_freely, save_roll
from battles.rolls.services.streams import current_stream, nonce_from
from battles.rolls.views.preview import reading
from pbpsite.communities.access import as_member, as_reader
from pbpsite.communities.ids import new_id
from pbpsite.communities.models import Community, Member
from pbpsite.dice import rolling
from pbpsite.dice.sources import practice_dice
from pbpsite.rules.problems import Refusal
from pbpsite.web.forms.once import safe_to_repeat
from pbpsite.web.limits import TooFast
from pbpsite.web.paging import number_in
from pbpsite.web.refusals import posted

RECENT = 8
KEPT = ("character", "label", "expression", "sealed")
RESENT = "That form had been sent already. This is the roll that it made."
COMMON_DICE = ["d4", "d6", "d8", "d10", "d12", "d20", "d100", "2d6", "4d6kh3", "d20 adv"]


@safe_to_repeat
@require_http_methods(["GET", "HEAD", "POST"])
def roller(request: HttpRequest, slug: str) -> HttpResponse:
    if request.method == "POST":
        return _act(request, as_member(request, slug))
    reader = as_reader(request, slug)
    if reader.member is None:
        return render(request, "rolls/members_only.html")
    initial = {"character": usual_character(reader.member)} | request.GET.dict()
    return _page(request, reader.member, RollForm(reader.member, initial=initial))


@safe_to_repeat
@require_http_methods(["GET", "HEAD", "POST"])
def practice(request: HttpRequest) -> HttpResponse:
    form = DiceForm(posted(request), initial=request.GET.dict())
    context = {"form": form, "common": COMMON_DICE, **reading(request, form["expression"].value() or "")}
    if form.is_valid() and "explain" not in request.POST:
        roll = rolling.roll(form.cleaned_data["expression"], practice_dice)
        context["trays"] = trays(roll)
    if request.user.is_authenticated:
        mine = Member.objects.active().filter(user=request.user)
        context["communities"] = Community.objects.filter(members__in=mine).order_by("name")
    return render(request, "rolls/practice.html", context, status=400 if form.errors else 200)


def _act(request: HttpRequest, member: Member) -> HttpResponse:
    if saved := number_in(request.POST.get("forget", "")):
        forget_roll(member, saved)
        return _back(request)
    if "pick" in request.POST:
        return _back(request, _picked(request, member))
    form = RollForm(member, request.POST)
    status = 400
    try:
        if form.is_valid() and "explain" not in request.POST:
            return (_save if "save" in request.POST else _roll)(request, member, form.cleaned_data)
    except (Refusal, TooFast) as refusal:
        form.add_error(None, str(refusal))
        status = 429 if isinstance(refusal, TooFast) else 400
    form.offer_characters(member)
    return _page(request, member, form, status if form.errors else 200)


def _roll(request: HttpRequest, member: Member, data: dict[str, Any]) -> HttpResponse:
    rolled = roll_freely(
        member,
        data["expression"],
        timezone.now(),
        label=data["label"],
        character=data["character"],
        nonce=nonce_from(request.POST),
        key=request.POST.get("key", ""),
        sealed=data["sealed"],
    )
    if rolled.resent:
        messages.info(request, RESENT)
    return HttpResponseRedirect(rolled.roll.get_absolute_url())


def _save(request: HttpRequest, member: Member, data: dict[str, Any]) -> HttpResponse:
    save_roll(member, data["expression"], request.POST["expression"], data["label"], data["character"])
    messages.success(request, "Saved. Nothing was rolled.")
    return _back(request)


def _picked(request: HttpRequest, member: Member) -> dict[str, str]:
    """What a saved roll's or a stat's button fills in. A stat's name does not replace a typed label."""
    picked, typed = QueryDict(request.POST["pick"].removeprefix("?")), request.POST.get("label", "")
    values = {name: picked.get(name, "") for name in ("character", "label", "expression")}
    if not typed:
        return values
    stats = {name for _, rolls in stat_rolls(member, values["character"]) for name in rolls}
    return values | {"label": typed} if typed not in stats and values["label"] in stats else values


def _back(request: HttpRequest, picked: dict[str, str] | None = None) -> HttpResponse:
    """To the form as it was left. Losing Seal would make a secret roll public."""
    typed = {name: request.POST[name][:600] for name in KEPT if name in request.POST}
    return HttpResponseRedirect(f"{request.path}?{urlencode(typed | (picked or {}))}".removesuffix("?"))


def _page(request: HttpRequest, member: Member, form: RollForm, status: int = 200) -> HttpResponse:
    stream = current_stream(member)
    recent = Roll.objects.rolled().filter(stream=stream).order_by("-number")[:RECENT]
    asked = RollRequest.objects.waiting_on(member.user).filter(community=member.community)
    context = {
        "form": form,
        "key": new_id(),
        "stream": stream,
        "common": COMMON_DICE,
        "recent": outcomes_of(recent, gm=member.is_gm),
        "saved": member.saved_rolls.select_related("character").order_by("label", "pk"),
        "stat_rolls": stat_rolls(member, request.GET.get("character", "")),
        "requests": asked.order_by("-pk")[:RECENT],
        **reading(request, form["expression"].value() or "", form["character"].value()),
    }
    response = render(request, "rolls/roller.html", context, status=status)
    response["Cache-Control"] = "private, no-store"  # Going back must fetch a fresh key and commitment.
    return response
