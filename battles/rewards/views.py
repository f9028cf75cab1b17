"""The rewards form, loot tables and drops."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from battles.access import battle_to_join
from battles.models import Battle, Status
from battles.rewards import services
from battles.rewards.forms import RewardsForm, drops_form, table_form
from characters.access import character_to_rule_on
from characters.views.submissions import count_save
from pbpsite.communities.access import as_gm
from pbpsite.communities.models import Member
from pbpsite.web.refusals import posted, refusals_on


def for_battle(request: HttpRequest, battle_id: str) -> HttpResponse:
    battle = battle_to_join(request, battle_id).battle
    gm = as_gm(request, battle.community)
    if request.method != "POST" and (given := battle.rewards.standing().first()):
        return redirect(given.transfer)
    if battle.status != Status.OVER:
        messages.error(request, "Rewards are for a battle that has ended.")
        return redirect(battle)
    return _give(request, gm, battle)


def for_thread(request: HttpRequest, slug: str) -> HttpResponse:
    return _give(request, as_gm(request, slug), None)


def _give(request: HttpRequest, gm: Member, battle: Battle | None) -> HttpResponse:
    form = RewardsForm(gm.community, battle, posted(request))
    if form.is_valid():
        reason, link, now = form.values["reason"], form.values.get("link", ""), timezone.now()
        with refusals_on(form):
            count_save(gm)
            return redirect(
                services.give(gm, form.changes, form.rolls, now, reason=reason, link=link, battle=battle)
            )
    context = {"title": "Rewards" if battle else "Reward a thread", "battle": battle, "form": form}
    return render(request, "rewards/give.html", context | {"button": "Give the rewards"})


@require_safe
def table_list(request: HttpRequest, slug: str) -> HttpResponse:
    context = {"title": "Loot tables", "tables": as_gm(request, slug).community.loot_tables.all()}
    return render(request, "rewards/tables.html", context)


def table(request: HttpRequest, slug: str, number: int | None = None) -> HttpResponse:
    community = as_gm(request, slug).community
    old = None if number is None else get_object_or_404(community.loot_tables, pk=number)
    form = table_form(community, old, posted(request))
    if old and "remove" in request.POST:
        services.delete_table(old)
        return redirect("rewards:tables", slug)
    if form.is_valid():
        with refusals_on(form):
            services.save_table(community, old, form.values["name"], form.values["rows"])
            messages.success(request, "The loot table is saved.")
            return redirect("rewards:tables", slug)
    return render(
        request, "rewards/table.html", {"title": str(old or "New loot table"), "table": old, "form": form}
    )


def drops(request: HttpRequest, pk: str) -> HttpResponse:
    npc, _ = character_to_rule_on(request, pk)
    if not npc.npc:
        raise Http404
    form = drops_form(npc, posted(request))
    if form.is_valid():
        services.save_drops(npc, form.values["rows"], form.values["table"])
        messages.success(request, f"{npc}'s drops are saved.")
        return redirect(npc)
    return render(request, "characters/form_page.html", {"title": "Drops", "character": npc, "form": form})
