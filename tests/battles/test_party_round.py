"""Four players against six goblins: a round takes one visit from each person, in any order."""

from random import Random
from urllib.parse import urlencode

import pytest

from battles.models import Kind, Status
from battles.rolls.services import streams
from pbpsite.rules import systems
from pbpsite.rules.battle import stored
from pbpsite.rules.rulesets import library
from pbpsite.rules.tactics import left_moves
from tests.battles.party import PLAYERS, finish_chains, gather
from tests.characters.cast import use_system

ORDERS = {"gm first": (4, 0, 1, 2, 3), "gm last": (3, 2, 1, 0, 4), "shuffled": (2, 0, 4, 3, 1)}


def leave_or_play(room, member, name):
    """What the page offers first: the move itself if it is their turn, and otherwise one to leave."""
    system, query = room.battle.system, urlencode({"as": name})
    if not room.state[name].standing:
        return
    turn = room.state[name].turns
    if left_moves.is_turn_of(system, room.state, name):
        while left_moves.is_turn_of(system, room.state, name) and room.state[name].turns == turn:
            offer = room.get(member, f"?{query}").context["panel"].offer
            room.play(member, name, offer.id, **arguments_for(offer))
            finish_chains()
    else:
        offer = room.get(member, f"/advance/?{query}").context["offer"]
        path = f"/advance/?{query}&{urlencode({'do': offer.id})}"
        response = room.post(member, path, **arguments_for(offer))
        assert response.status_code == 302, response.context["form"].errors


def arguments_for(offer):
    return stored.plain(offer.first_arguments) | ({"words": "Swings"} if "words" in offer.fields else {})


def visit(room, member):
    """One sitting at the site, in which nobody else does anything."""
    page = room.get(member)
    if not member.is_gm:
        leave_or_play(room, member, member.seats.get().name)
    elif "Say what your NPCs do" in page.text:  # at an open table
        assert room.post(member, "/advance/?as=Goblin 1&do=act", words="Swings", all="on").status_code == 302
    elif "Play their round" in page.text:
        assert room.post(member, "/round/").status_code == 302
    finish_chains()


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    chance = Random(1)
    monkeypatch.setattr(streams, "proof_dice", lambda *_: lambda sides: chance.randint(1, sides))


@pytest.mark.parametrize(
    ("npc_play", "order"), [("automatic", "gm first"), ("automatic", "gm last"), ("proposed", "shuffled")]
)
@pytest.mark.parametrize("key", [*systems.MODULES, *library.starter_keys()])
def test_a_round_takes_five_visits(key, npc_play, order, community, gm, make_member):
    use_system(community, key)
    gm.community = community
    people = [*(make_member(community, name) for name in PLAYERS), gm]
    room = gather(gm, people[:4], npc_play)

    for place in ORDERS[order]:
        visit(room, people[place])

    state = room.state
    assert room.battle.status == Status.RUNNING
    assert [each.name for each in state.standing() if not (each.turns or each.owner)] == []
    moved = {entry.fighter for entry in room.entries if entry.kind in (Kind.MOVE, Kind.ADVANCE, Kind.AUTO)}
    assert moved >= {name for name in PLAYERS if state[name].standing}
