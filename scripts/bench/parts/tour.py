"""Every other request. Each stop makes a fresh call to the site whose database is the current one."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import urlencode

from django.urls import NoReverseMatch, URLResolver, get_resolver, reverse

from battles.models import Battle
from battles.models.log_entry import SNAPSHOT_EVERY
from battles.rolls.models import Roll, RollRequest
from battles.rolls.presenters import snippets
from battles.rolls.presenters.outcome import outcome_of
from characters.shop.models import Price
from pbpsite.communities.models import Community
from pbpsite.rules import systems
from pbpsite.rules.battle import stored
from scripts.bench import features, seeding
from scripts.bench.calls import Call
from scripts.bench.visits import Visits

Stop = Callable[[Visits], Call]

# Their size is that of the data, so they are timed apart.
EXPORTS = (
    *("rolls:csv", "rolls:json", "rolls:stream", "battles:export", "battles:transcript", "personal_data"),
    *("catalog:export", "catalog:export_npcs", "purses:export", "purses:export_all"),
)
IN_THE_LOBBY = ("battles:terms",)
FOR_A_PLAYER = (
    "battles:orders",
    "battles:advance",
    "battles:character_orders",
    "battles:odds",
    "characters:apply",
    "characters:edit",
)
FOR_THE_CUSTOMER = ("shop:shop", "shop:buy", "shop:offer", "battles:encounter", "personal_data")
FOR_A_VISITOR = ("accounts:sign_in", "accounts:sign_up")
STORY = "The rain had not let up since dawn, and the bridge was slick underfoot. " * 4


def pages() -> dict[str, Stop]:
    """A GET of every named address. Those that take only a POST, or a secret token, will not answer 200."""
    return {name: partial(_page, name, parts) for name, parts in _named(get_resolver(), "", ())}


def others() -> dict[str, Stop]:
    """What writes, what is new to the caches, and what is large."""
    return {
        "A permalink, first view": lambda v: Call(f"/r/{v.codes(1)[0]}"),
        "A badge, first view": lambda v: Call(f"/r/{v.codes(1)[0]}.png"),
        "A preview card, first view": lambda v: Call(f"/r/{v.codes(1)[0]}/card.png"),
        "Odds of dice not seen before": lambda v: Call(
            f"/roll/preview/?expression=4d6kh3%2B{v.chance.randrange(999)}"
        ),
        "Search the roll log in vain": lambda v: Call(f"/c/{seeding.MAIN}/rolls/?text=dragon"),
        "Search the roster in vain": lambda v: Call(f"/c/{seeding.MAIN}/characters/?q=dragon"),
        "The front page, as a player": lambda v: Call("/", v.signed_in(v.players[0])),
        "A free roll": Visits.free_roll,
        "A move": lambda v: _move(v, _long(v)),
        "The room just after a move": lambda v: v.room_to_act(v.moved(_long(v))),
        "Its odds just after a move": lambda v: _odds(v, v.moved(_long(v))),
        "An update check that has news": lambda v: Call(f"/b/{v.moved(_long(v)).pk}/news/0/"),
        "Confirm: a move, and the room in its reply": _confirm,
        "Buy in the shop": _purchase,
        "A GM sets a value": _ruling,
        "API: a roll": lambda v: Call("/api/v1/rolls/", v.bot(v.owner), '{"expression": "1d20+5"}', 201),
        "API: odds": lambda v: v.bot_move(_long(v), "odds", 200),
        "API: a move": lambda v: v.bot_move(_long(v), "act", 201),
        "Check a post with 3 rolls": partial(_thread, 3),
        "Check a thread with 1,000 rolls": partial(_thread, 1000),
        "Verify a receipt": _receipt,
    }


def crowds() -> dict[str, Stop]:
    stops: dict[str, Stop] = {}
    for system in systems.registered():
        for what, stop in (("a move", _move), ("the room after it", Visits.room_to_act), ("its odds", _odds)):
            stops[f"{system.name}, 20 fighters: {what}"] = partial(_in_a_crowd, system.key, stop)
    return stops


def _named(
    resolver: URLResolver, prefix: str, parts: tuple[str, ...]
) -> Iterator[tuple[str, tuple[str, ...]]]:
    for each in resolver.url_patterns:
        known = (*parts, *each.pattern.regex.groupindex)
        if isinstance(each, URLResolver):
            yield from _named(each, f"{prefix}{each.namespace}:" if each.namespace else prefix, known)
        elif each.name:
            yield prefix + each.name, known


def _page(name: str, parts: tuple[str, ...], visits: Visits) -> Call:
    member, path = visits.owner, "/nowhere"
    if name in FOR_THE_CUSTOMER:
        member = features.customer().member
    elif name in FOR_A_PLAYER:
        member = visits.awaited(_long(visits))
    with suppress(KeyError, NoReverseMatch):
        path = reverse(name, kwargs={part: _part(name, part, visits) for part in parts})
    if name in FOR_A_VISITOR:
        return Call(path)
    is_api = path.startswith("/api/")
    return Call(path, visits.bot(member) if is_api else visits.signed_in(member))


def _part(name: str, part: str, visits: Visits) -> Any:
    community, area = visits.owner.community, name.partition(":")[0]
    if found := _feature_part(name, part, community):
        return found
    match part, area:
        case "battle_id", _:
            return visits.battle(seeding.LOBBY if name in IN_THE_LOBBY else seeding.LONG).pk
        case "number", "battles":
            return (
                _long(visits).head // SNAPSHOT_EVERY * SNAPSHOT_EVERY - 1
            )  # as far as can be from a snapshot
        case "code", "rolls" if name == "rolls:request":
            return RollRequest.objects.earliest("pk").code
        case "code", "rolls":
            return Roll.objects.rolled().filter(battle="").earliest("pk").code
        case "id", "rolls":
            return visits.players[0].stream.pk
        case "pk", "characters" | "api":
            return _long(visits).seats.get(member=visits.awaited(_long(visits))).character_id
        case "pk", "catalog":
            return community.catalog.earliest("name").pk
        case "pk", "communities":
            return visits.players[0].pk
    fixed = {
        "number": 1,
        "page": 2,
        "before": 999,
        "dialect": "bbcode",
        "name": "players",
        "address": "basics",
    }
    return (fixed | {"slug": seeding.MAIN, "key": seeding.MAIN})[part]


def _feature_part(name: str, part: str, community: Community) -> Any:
    match part, name.partition(":")[0]:
        case "slug", "builder" | "rulesets":
            return features.OWN_RULES
        case "encounter_id", _:
            return community.encounters.earliest("pk").pk
        case "pk", _ if name.endswith(":ladder"):
            return community.ladders.get().pk
        case "pk", area if area == "competitions" or name == "api:tournament":
            return community.tournaments.latest("created_at").pk
        case "pk", area if area in ("purses", "shop", "cards") or name == "api:ledger":
            return features.customer().pk
        case "pk", "rewards":
            return community.characters.filter(npc=True).earliest("name").pk
        case "code", "purses":
            return features.customer().ledger.earliest("pk").transfer.code
        case "number", "shop" | "rewards" as area:
            return (Price.objects if area == "shop" else community.loot_tables).earliest("pk").pk
        case "picture_id", _:
            return features.customer().portrait
    return None


def _long(visits: Visits) -> Battle:
    return visits.battle(seeding.LONG)


def _move(visits: Visits, battle: Battle) -> Call:
    return visits.form(battle, *visits.next_move(battle))


def _confirm(visits: Visits) -> Call:
    call = _move(visits, _long(visits))
    return replace(call, headers={**call.headers, "HX-Request": "true", "HX-Target": "room"}, status=200)


def _purchase(visits: Visits) -> Call:
    buyer, price = features.customer(), Price.objects.earliest("pk")
    values = {"buyer": buyer.pk, "quantity": 1, "quoted": str(price)}
    return visits.post(buyer.member, price.get_absolute_url(), values)


def _odds(visits: Visits, battle: Battle) -> Call:
    return Call(f"/b/{battle.pk}/odds/", visits.signed_in(visits.awaited(battle)))


def _in_a_crowd(system: str, stop: Callable[[Visits, Battle], Call], visits: Visits) -> Call:
    return stop(visits, visits.moved(visits.battle(seeding.CROWD, system)))


def _ruling(visits: Visits) -> Call:
    battle = _long(visits)
    query = urlencode({"do": f"set:{battle.read_state().fighters[0].name}"})
    values = {"value": "pool:hp", "to": 900 + secrets.randbelow(99), "why": "A slip", **visits.ticket(battle)}
    return visits.post(visits.owner, f"/b/{battle.pk}/tools/power/?{query}", values)


def _thread(rolls: int, visits: Visits) -> Call:
    latest = Roll.objects.rolled().filter(battle="", community=visits.owner.community).order_by("-pk")[:rolls]
    posts = (STORY + snippets.as_text(outcome_of(roll), roll.permalink)["bbcode"] for roll in latest)
    return visits.paste(f"/c/{seeding.MAIN}/roll/check/", "\n\n".join(posts))


def _receipt(visits: Visits) -> Call:
    receipt = Roll.objects.get(code=visits.codes(1)[0]).receipt()
    return visits.paste("/verify/", stored.dumps(receipt))
