"""Battles: listing them, reading one, asking the odds and making a move."""

from collections.abc import Iterable
from itertools import takewhile
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone

from battles.access import MemberViewer, battle_to_join
from battles.models import Battle, LogEntry, Status
from battles.models.log_entry import UNATTENDED
from battles.presenters import forecast, posts
from battles.presenters.visible_entries import visible
from battles.rolls.services.streams import current_stream
from battles.services import moves
from battles.services.log.entry_context import EntryContext
from pbpsite.api.bodies import Arguments, Nonce, problems_under, read_body, read_query
from pbpsite.api.endpoint import endpoint, next_url, reply
from pbpsite.api.offers import offer_json
from pbpsite.communities.models import Member
from pbpsite.rules import engine
from pbpsite.rules.battle import stored
from pbpsite.rules.commands import Command
from pbpsite.rules.inputs.fields import Flag, Number, Text, Values
from pbpsite.rules.joining import entrants
from pbpsite.rules.presenters import scene
from pbpsite.rules.problems import Invalid, Refusal
from pbpsite.web.limits import ODDS
from pbpsite.web.paging import page_of, query_after
from pbpsite.web.text import absolute_url

PAGE = 50
LISTING = {"finished": Flag("finished"), "mine": Flag("mine"), "after": Text("after", optional=True)}
LOG = {"after": Number("after", -1, 10**9, default=-1)}
COMMAND = {"fighter": Text("fighter", 200), "action": Text("action"), "args": Arguments("args")}
MOVE = {**COMMAND, "based_on": Number("based_on", 0, 10**9), "key": Text("key", 64), "nonce": Nonce("nonce")}


@endpoint("GET")
def listing(request: HttpRequest, member: Member) -> HttpResponse:
    asked, battles = read_query(request, LISTING), member.community.battles
    found = (battles.filter(status=Status.OVER) if asked["finished"] else battles.live()).listed()
    if asked["mine"]:
        found = found.fought_by(member.user)
    if asked["after"]:
        last = battles.defer("state").filter(pk=asked["after"]).first()
        if last is None:
            raise Invalid.because("after must be the id of a battle in this community.", "after")
        found = found.after(last)
    page = page_of(request, found, PAGE)
    return reply({"battles": [_heading(each) for each in page.items], "next": next_url(request, page.next)})


@endpoint("GET")
def room(request: HttpRequest, member: Member, battle_id: str) -> HttpResponse:
    viewer = viewer_of(request, member, battle_id)
    battle = viewer.battle
    return reply(
        {
            **_heading(battle),
            "settings": stored.plain(battle.settings_in_force),
            "npc_play": battle.npc_play,
            "chain": battle.chain,
            "players": {seat.name: seat.member.name for seat in viewer.roster.seats},
            "scene": scene.see(battle.system, viewer.state, gm=not viewer.hidden) if battle.started else None,
            "offers": {
                fighter.name: [
                    offer_json(each) for each in engine.offers(battle.system, viewer.state, fighter)
                ]
                for fighter in (viewer.fighters if battle.started else ())
            },
            "commitment": current_stream(member).commitment,
        }
    )


@endpoint("GET")
def log(request: HttpRequest, member: Member, battle_id: str) -> HttpResponse:
    viewer, after = viewer_of(request, member, battle_id), read_query(request, LOG)["after"]
    following = query_after(request, after + PAGE) if after + PAGE < viewer.battle.head else ""
    entries = _entries_json(viewer, _entries_after(viewer.battle, after))
    return reply({"entries": entries, "next": next_url(request, following)})


@endpoint("POST")
def odds(request: HttpRequest, member: Member, battle_id: str) -> HttpResponse:
    viewer = viewer_of(request, member, battle_id)
    command = _command(viewer, read_body(request, COMMAND))
    if not viewer.roster.controls(member, entrants.named(viewer.state, command.by or "")):
        raise PermissionDenied(f"You do not play {command.by}.")
    ODDS.hit(member.pk, timezone.now())
    found = forecast.of_command(viewer, command)
    with problems_under("args"):
        if found.refusal:
            raise found.refusal
    return reply({"chances": found.chances, "preview": found.lines})


@endpoint("POST")
def act(request: HttpRequest, member: Member, battle_id: str) -> HttpResponse:
    viewer, sent, now = viewer_of(request, member, battle_id), read_body(request, MOVE), timezone.now()
    command, entry_context = _command(viewer, sent), EntryContext(member, sent["key"], sent["nonce"])
    with problems_under("args"):
        made = moves.act(viewer, command, sent["based_on"], entry_context, now)
    viewer = battle_to_join(request, battle_id)  # as the move has left it
    entry, *later = _entries_after(viewer.battle, made.number - 1)
    move, *answers = _entries_json(viewer, [entry, *takewhile(lambda each: each.kind in UNATTENDED, later)])
    content = {
        "entry": move,
        "answers": answers,
        "post": posts.post_with(viewer.battle, made),
        "battle": _heading(viewer.battle),
        "commitment": current_stream(member).commitment,
    }
    return reply(content, 201 if made.time == now else 200)


def viewer_of(request: HttpRequest, member: Member, battle_id: str) -> MemberViewer:
    """The token's holder may belong to other communities, but the token does not."""
    if not member.community.battles.filter(pk=battle_id).exists():
        raise Http404
    return battle_to_join(request, battle_id)


def _command(viewer: MemberViewer, sent: Values) -> Command:
    if not viewer.battle.started:
        raise Refusal("The battle has not begun.")
    return Command(sent["fighter"], sent["action"], sent["args"])


def _heading(battle: Battle) -> dict[str, Any]:
    return {
        "id": battle.pk,
        "title": battle.title,
        "status": battle.status,
        "summary": battle.summary,
        "head": battle.head,
        "url": absolute_url(battle.get_absolute_url()),
    }


def _entries_after(battle: Battle, number: int) -> list[LogEntry]:
    numbers = (number + 1, min(number + PAGE, battle.head))
    return list(battle.entries.to_read().filter(number__range=numbers).order_by("number"))


def _entries_json(viewer: MemberViewer, entries: Iterable[LogEntry]) -> list[dict[str, Any]]:
    return [
        {
            "number": each.entry.number,
            "kind": each.entry.kind,
            "time": each.entry.time,
            "author": each.entry.author and each.entry.author.name,
            "fighter": each.entry.fighter,
            "label": each.words.label,
            "lines": [
                {"text": line.text, "working": line.working, "dice": line.dice} for line in each.words.lines
            ],
            "reason": each.words.reason,
            "undone_by": each.entry.undone_by,
            "withheld": each.entry.is_withheld,
            "url": absolute_url(each.entry.get_absolute_url()),
            "post": each.entry.post,
            "permalink": each.entry.roll and each.entry.roll.permalink,
        }
        for each in visible(entries, viewer.hidden)
    ]
