"""What the dice field says as it is typed in: how the notation is understood, and its odds."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from battles.rolls.forms import pointed
from battles.rolls.playable import stats_of
from battles.rolls.presenters.charts import Distribution, distribution
from characters.models import Character
from pbpsite.communities.access import membership
from pbpsite.dice.notation import NotationError, parse
from pbpsite.dice.odds import MAX_STEPS, NoOdds, TooBig
from pbpsite.dice.wording import explain
from pbpsite.web.limits import RateLimit, TooFast, client_address

QUICK_STEPS = 100_000
LARGE_ODDS = RateLimit("charts of very large rolls", times=60, per=timedelta(minutes=10))


@require_safe
def fragment(request: HttpRequest) -> HttpResponse:
    context = reading(request, request.GET.get("expression", ""), request.GET.get("character")) | {
        "live": True
    }
    return render(request, "rolls/reading.html", context)


def reading(request: HttpRequest, text: str, character: str | None = None) -> dict[str, Any]:
    """How some notation is understood, and its odds."""
    if not text.strip():
        return {}
    try:
        stats = stats_of(_own_character(request, character))
        notation = parse(text, names=stats) if stats else parse(text)
    except NotationError as error:
        return {"misread": pointed(error, text)}
    found = {"notation": notation, "steps": explain(notation)}
    try:
        return found | {"odds": _distribution(request, notation.understood)}
    except (NoOdds, TooFast) as reason:
        return found | {"no_odds": str(reason)}


def _own_character(request: HttpRequest, pk: str | None) -> Character | None:
    """Anyone else's stats may be secret."""
    found = (
        Character.objects.filter(pk=pk).select_related("community").first() if pk and pk.isalnum() else None
    )
    return found if found and found.is_played_by(membership(request, found.community)) else None


def _distribution(request: HttpRequest, understood: str) -> Distribution:
    """Anyone may ask, and the largest take half a second, so those are counted."""
    with suppress(TooBig):
        return distribution(understood, QUICK_STEPS)
    LARGE_ODDS.hit(client_address(request), timezone.now())
    return distribution(understood, MAX_STEPS)
