"""Purses, their ledgers and counters, and what a player does with what they have."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from characters.access import character_to_play, character_to_rule_on
from characters.purses import assets, presenters
from characters.purses.access import purse_to_read, transfer_to_read
from characters.purses.assets import Asset, AssetChange
from characters.purses.forms import (
    adjustment_form,
    counter_form,
    gear_form,
    growth_form,
    loadout_form,
    reversal_form,
)
from characters.purses.models import Line
from characters.purses.services import belongings, growing
from characters.purses.services import ledger as ledgers
from characters.purses.signals import notes_on
from characters.views.submissions import count_save
from pbpsite.communities.access import as_gm, as_owner, as_reader
from pbpsite.rules.battle import stored
from pbpsite.rules.problems import Invalid, Refusal
from pbpsite.web.downloads import long_download
from pbpsite.web.paging import newest_first, number_in
from pbpsite.web.refusals import posted, refusals_as_messages, refusals_on

TRANSFERS_SHOWN = 25


@require_safe
def home(request: HttpRequest, slug: str) -> HttpResponse:
    reader = as_reader(request, slug)
    transfers = reader.community.transfers.select_related("author__user", "reversal")
    context = {
        "counters": reader.community.counters.all(),
        "page": newest_first(request, transfers, TRANSFERS_SHOWN),
    }
    return render(request, "purses/home.html", context)


def counter(request: HttpRequest, slug: str, number: int | None = None) -> HttpResponse:
    community = as_owner(request, slug).community
    old = None if number is None else get_object_or_404(community.counters, pk=number)
    form, title = counter_form(old, posted(request)), old.name if old else "New counter"
    if form.is_valid():
        with refusals_on(form):
            messages.success(request, f"{growing.save_counter(community, old, form.values)} is saved.")
            return redirect("purses:home", slug)
    return render(request, "purses/form.html", {"form": form, "title": title})


def growth_table(request: HttpRequest, slug: str) -> HttpResponse:
    community = as_owner(request, slug).community
    if (experience := community.counters.experience()) is None:
        messages.error(request, "Add a counter for experience first.")
        return redirect("purses:home", slug)
    form = growth_form(community, experience, posted(request))
    if form.is_valid():
        levels, stats = (
            {key: amount for key, amount in form.values.get(part, {}).items() if amount}
            for part in ("levels", "stats")
        )
        growing.save_growth(community, levels, stats)
        messages.success(request, "The growth table is saved.")
        return redirect("purses:home", slug)
    return render(request, "purses/form.html", {"form": form, "title": "Growth table"})


LINES_SHOWN = 50


@require_safe
def ledger(request: HttpRequest, pk: str) -> HttpResponse:
    visit = purse_to_read(request, pk)
    page = newest_first(request, visit.character.ledger.in_full(), LINES_SHOWN)
    context = {
        "character": visit.character,
        "visit": visit,
        "purses": presenters.purses_of(visit.character),
        "page": page,
        "lines": [(line, presenters.name_on(line, visit.member)) for line in page.items],
    }
    return render(request, "purses/ledger.html", context)


@require_safe
def export(request: HttpRequest, pk: str) -> HttpResponseBase:
    visit = purse_to_read(request, pk)
    name = f"{slugify(visit.character.name) or 'character'}-ledger.csv"
    return long_download(presenters.as_csv(visit.character.ledger.all(), visit.member), name)


@require_safe
def export_all(request: HttpRequest, slug: str) -> HttpResponseBase:
    reader = as_reader(request, slug)
    lines = Line.objects.filter(transfer__community=reader.community)
    return long_download(presenters.as_csv(lines, reader.member), f"{slug}-ledger.csv")


def transfer(request: HttpRequest, code: str) -> HttpResponse:
    shown, reader = transfer_to_read(request, code)
    form = reversal_form(posted(request))
    if form.is_bound:
        gm = as_gm(request, reader.community)
        if form.is_valid():
            with refusals_on(form):
                reversal = ledgers.reverse(shown, gm, timezone.now(), reason=form.values["reason"])
                messages.success(request, "It is reversed.")
                return redirect(reversal)
    notes = notes_on(shown)
    context = {
        "transfer": shown,
        "shares": presenters.shares(shown, reader.member).items(),
        "notes": notes,
        "texts": presenters.forum_texts(shown, [note.line for note in notes]),
        "form": form,
    }
    return render(request, "purses/transfer.html", context)


def adjust(request: HttpRequest, pk: str) -> HttpResponse:
    character, gm = character_to_rule_on(request, pk)
    form = adjustment_form(gm.community, posted(request))
    if form.is_valid():
        values = form.values
        with refusals_on(form):
            count_save(gm)
            change = AssetChange(character, assets.named(gm.community, values["what"]), values["amount"])
            try:
                ledgers.adjust(gm, change, timezone.now(), reason=values["reason"], link=values["link"])
            except Refusal as refusal:
                raise Invalid.because(str(refusal), "amount") from refusal
            return redirect("purses:ledger", pk)
    return render(
        request,
        "characters/form_page.html",
        {"character": character, "form": form, "title": "Change the purse"},
    )


def give_gear(request: HttpRequest, pk: str, key: str) -> HttpResponse:
    character, gm = character_to_rule_on(request, pk)
    if key not in character.system.sheets.gear:
        raise Http404
    form = gear_form(character, key, posted(request))
    if form.is_valid():
        piece = stored.plain(form.values)
        reason, link = piece.pop("reason"), piece.pop("link")
        change = AssetChange(character, Asset(field=key, row=piece, label=piece["name"]), 1)
        with refusals_on(form):
            count_save(gm)
            return redirect(ledgers.adjust(gm, change, timezone.now(), reason=reason, link=link))
    context = {"character": character, "form": form, "title": f"Give {key}", "button": "Give it"}
    return render(request, "characters/form_page.html", context)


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
        request, "characters/form_page.html", {"character": character, "form": form, "title": "Loadout"}
    )
