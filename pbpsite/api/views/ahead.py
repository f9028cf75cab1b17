"""Saying beforehand what a fighter is to do: orders, tactics, and a move left in advance."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from battles.access import MemberViewer
from battles.forms.instructions import PLAYS, TACTICS
from battles.models import Seat
from battles.policy import npcs
from battles.services.automatic import instructions
from battles.services.log.entry_context import EntryContext
from pbpsite.api.bodies import Arguments, Nonce, problems_under, read_body, read_query
from pbpsite.api.endpoint import endpoint, reply
from pbpsite.api.offers import fields_json, offer_json
from pbpsite.api.views.rooms import viewer_of
from pbpsite.communities.models import Member
from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.inputs.fields import Choice, Flag, Number, Text, clean
from pbpsite.rules.problems import Refusal
from pbpsite.rules.tactics import left_moves
from pbpsite.rules.tactics.left_moves import LeftMove

FIGHTER = {"fighter": Text("fighter", 200)}
TICKET = {"based_on": Number("based_on", 0, 10**9), "nonce": Nonce("nonce")}
LEFT_MOVE = {
    "action": Text("action"),
    "args": Arguments("args"),
    "fallback": Text("fallback", 200, optional=True),
    "or_any_enemy": Flag("or_any_enemy"),
}


@endpoint("GET")
def read(request: HttpRequest, member: Member, battle_id: str) -> HttpResponse:
    return _instructions(request, member, battle_id, read_query(request, FIGHTER)["fighter"])


@endpoint("POST")
def orders(request: HttpRequest, member: Member, battle_id: str) -> HttpResponse:
    battle = _started(request, member, battle_id).battle
    sent = read_body(request, {**FIGHTER, "orders": Arguments("orders")})
    with problems_under("orders"):
        values = clean(fields_of(battle.system.Orders), sent["orders"])
    instructions.set_orders(battle, member, sent["fighter"], values, timezone.now())
    return _instructions(request, member, battle_id, sent["fighter"])


@endpoint("POST")
def tactics(request: HttpRequest, member: Member, battle_id: str) -> HttpResponse:
    battle, sent = _started(request, member, battle_id).battle, read_body(request, {**FIGHTER, **TACTICS})
    name, play = sent.pop("fighter"), sent.pop("play") or ""
    instructions.set_tactics(battle, member, [name], play, sent, timezone.now())
    return _instructions(request, member, battle_id, name)


@endpoint("POST")
def npc_play(request: HttpRequest, member: Member, battle_id: str) -> HttpResponse:
    battle = viewer_of(request, member, battle_id).battle
    play = read_body(request, {"npc_play": Choice("npc_play", PLAYS)})["npc_play"]
    instructions.set_npc_play(battle, member, play, timezone.now())
    return reply({"npc_play": play, "head": viewer_of(request, member, battle_id).battle.head})


@endpoint("POST")
def advance(request: HttpRequest, member: Member, battle_id: str) -> HttpResponse:
    battle = _started(request, member, battle_id).battle
    sent = read_body(request, {**FIGHTER, **LEFT_MOVE, **TICKET, "for_copies": Flag("for_copies")})
    move = LeftMove(sent["action"], sent["args"], sent["fallback"], sent["or_any_enemy"])
    entry_context = EntryContext(member, nonce=sent["nonce"])
    with problems_under("args"):
        instructions.leave_move(
            battle,
            sent["fighter"],
            move,
            sent["based_on"],
            entry_context,
            timezone.now(),
            for_copies=sent["for_copies"],
        )
    return _instructions(request, member, battle_id, sent["fighter"])


@endpoint("POST")
def take_back(request: HttpRequest, member: Member, battle_id: str) -> HttpResponse:
    battle, name = _started(request, member, battle_id).battle, read_body(request, FIGHTER)["fighter"]
    instructions.take_back(battle, member, name, timezone.now())
    return _instructions(request, member, battle_id, name)


@endpoint("POST")
def play_round(request: HttpRequest, member: Member, battle_id: str) -> HttpResponse:
    battle = _started(request, member, battle_id).battle
    sent = read_body(request, {"target": Text("target", 200, optional=True), **TICKET})
    entry_context = EntryContext(member, nonce=sent["nonce"])
    instructions.play_round(battle, sent["target"], sent["based_on"], entry_context, timezone.now())
    return reply({"head": viewer_of(request, member, battle_id).battle.head})


@endpoint("POST")
def carry_on(request: HttpRequest, member: Member, battle_id: str) -> HttpResponse:
    battle, sent = _started(request, member, battle_id).battle, read_body(request, TICKET)
    instructions.carry_on(battle, sent["based_on"], EntryContext(member, nonce=sent["nonce"]), timezone.now())
    return reply({"head": viewer_of(request, member, battle_id).battle.head})


def _started(request: HttpRequest, member: Member, battle_id: str) -> MemberViewer:
    viewer = viewer_of(request, member, battle_id)
    if not viewer.battle.started:
        raise Refusal("The battle has not begun.")
    return viewer


def _instructions(request: HttpRequest, member: Member, battle_id: str, name: str) -> HttpResponse:
    viewer = _started(request, member, battle_id)
    battle, state = viewer.battle, viewer.state
    seat = next((each for each in viewer.roster.seats_of(member) if each.name == name), None)
    if seat is None:
        raise PermissionDenied(f"You do not play {name}.")
    return reply(
        {
            "head": battle.head,
            "orders": npcs.orders_in_force(battle, seat, state),
            "order_fields": fields_json(fields_of(battle.system.Orders)),
            "play": npcs.play_of(battle, seat) if seat.npc else None,
            "tactics": seat.read_tactics() if seat.npc else None,
            "left_move": _left_move(viewer, seat),
            "offers": [offer_json(each) for each in left_moves.offers(battle.system, state, name)],
        }
    )


def _left_move(viewer: MemberViewer, seat: Seat) -> dict[str, Any] | None:
    kept = seat.read_kept_move(viewer.state)
    if not (kept and kept.move) or kept.turn is not None:
        return None
    move = {"action": kept.move.do, "args": kept.move.args, "fallback": kept.move.fallback}
    return move | {"or_any_enemy": kept.move.or_any_enemy, "summary": kept.summary, "problem": kept.problem}
