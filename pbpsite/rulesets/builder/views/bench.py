"""The test bench: odds, a fight by hand, and automatic fights. None of it changes anything."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from pbpsite.rules.commands import Command
from pbpsite.rules.odds import odds as odds_of
from pbpsite.rules.presenters import scene
from pbpsite.rules.problems import Refusal
from pbpsite.rulesets import simulations
from pbpsite.rulesets.builder.access import OpenDraft, View, on_the_draft
from pbpsite.rulesets.builder.bench import Bench, BenchFight
from pbpsite.rulesets.builder.draft import reading, spots
from pbpsite.rulesets.builder.forms.bench import FightersForm
from pbpsite.web.forms.declared import DeclaredForm
from pbpsite.web.forms.once import safe_to_repeat
from pbpsite.web.limits import ODDS
from pbpsite.web.paging import number_in
from pbpsite.web.refusals import refusals_on

Page = dict[str, Any]


def on_the_bench(view: Callable[[HttpRequest, Bench, Page], HttpResponse]) -> View:
    """While the draft has faults or the samples cannot fight, every page of the bench says why."""

    @wraps(view)
    def opening(request: HttpRequest, opened: OpenDraft) -> HttpResponse:
        system = opened.system()
        page: Page = {"opened": opened, "faults": reading.placed_faults(opened.program)}
        if system:
            chosen = (number_in(request.GET.get(name, "")) for name in ("one", "other"))
            bench = Bench(system, *chosen)
            samples = spots.top(opened.ruleset, "samples")
            page["fighters"], page["query"] = FightersForm(bench), "?one={}&other={}".format(*bench.places)
            page["samples"] = [row for row in samples.rows() if row.path[-1] in bench.places]
            page["address"] = reverse("builder:bench", args=[opened.slug]) + page["query"]
            try:
                return view(request, bench, page)
            except Refusal as refusal:
                page["refusal"] = refusal
        response = render(request, "builder/bench.html", page)
        if request.method == "POST":  # htmx wanted one part of a page that no longer has it
            response["HX-Refresh"] = "true"
        return response

    return safe_to_repeat(on_the_draft(opening))


@on_the_bench
def front(request: HttpRequest, bench: Bench, page: Page) -> HttpResponse:
    if request.method == "POST":
        page["progress"] = simulations.carry_on(request, bench.system, bench.key, bench.simulation)
        if "HX-Request" in request.headers:
            return render(request, "rulesets/simulation.html", page)
    page["scene"] = scene.see(bench.system, bench.start().state, gm=True)
    page["attacks"] = list(bench.attacks())
    page["unread"] = reading.unread_stats(bench.system.program) if bench.system.ruleset.actions else []
    return render(request, "builder/bench.html", page)


@require_safe
@on_the_bench
def odds(request: HttpRequest, bench: Bench, page: Page) -> HttpResponse:
    """Of one attack, as each takes up to thousands of plays."""
    attacks, number = list(bench.attacks()), number_in(request.GET.get("attack", "")) or 0
    if number >= len(attacks):
        raise Refusal("There is no such attack now.")
    ODDS.hit(request.user.pk, timezone.now())
    attack = attacks[number]
    found = cache.get_or_set(
        f"odds:{bench.key}:{number}", lambda: odds_of(bench.system, attack.state, attack.command)
    )
    return render(request, "builder/odds.html", page | {"attack": attack, "odds": found})


@on_the_bench
def fight(request: HttpRequest, bench: Bench, page: Page) -> HttpResponse:
    key = f"fight {bench.key}"
    carried = simulations.unpacked(request.POST.get("fight", ""), key, BenchFight)
    now, page["restarted"] = carried or bench.start(), request.method == "POST" and not carried
    moves = _moves(bench, now, request if carried else None)
    for name, offer, form in moves:
        if form.prefix == request.POST.get("play") and form.is_valid():
            with refusals_on(form):
                now = bench.play(now, Command(name, offer.key, {**form.values, **offer.fixed}))
                moves = _moves(bench, now, None)
    page |= {"fight": now, "moves": moves, "carried": simulations.packed(now, key)}
    return render(
        request, "builder/fight.html", page | {"scene": scene.see(bench.system, now.state, gm=True)}
    )


def _moves(bench: Bench, now: BenchFight, request: HttpRequest | None) -> list[tuple[str, Any, DeclaredForm]]:
    """Only the form whose button was pressed is checked, unless a row is being added or removed."""
    moves = []
    for index, (name, offer) in enumerate(bench.offers(now.state)):
        prefix = f"move{index}"
        sent = request.POST if request and request.POST.get("play", prefix) == prefix else None
        moves.append((name, offer, DeclaredForm(offer.fields, sent, offer.first_arguments, prefix=prefix)))
    return moves
