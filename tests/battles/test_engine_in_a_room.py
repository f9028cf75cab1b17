"""What the engine promises every system, seen through the site."""

import json

import pytest

from battles.rolls.keys import public_keys
from pbpsite.dice.proof.verification import verify
from pbpsite.rules import systems
from pbpsite.rules.commands import Entrant
from pbpsite.rules.descriptions.demo import DemoBattle
from tests.battles.room import stage
from tests.rules import brawl


@pytest.fixture
def room(community, gm, player, monkeypatch):
    monkeypatch.setitem(systems.MODULES, "brawl", "tests.rules.brawl")
    community.system_key = "brawl"
    community.save()
    mir = Entrant(name="Mir", side="B", npc=True, hidden=True, sheet={"brawn": 3})
    return stage(
        DemoBattle("Last orders", [Entrant(name="Mira", side="A", sheet={"brawn": 2}), mir]), gm, [player]
    )


def test_hiding_mir_leaves_miras_working_in_the_signed_receipt(room, player, faces):
    faces += [3]
    room.play(player, "Mira", "punch", targets=["Mir"])
    lines = json.loads(room.entries[-1].roll.receipt().body)["lines"]
    assert [line.get("working") for line in lines] == ["3 + 2 Brawn = 5", None]


def test_a_command_that_never_ends_keeps_its_dice_and_waits_for_the_gm(room, gm, player, monkeypatch):
    def flail(play, *_):
        while True:
            play.roll(6)

    monkeypatch.setattr(brawl, "swing", flail)
    room.play(player, "Mira", "punch", targets=["Mir"])
    assert verify(room.get(gm, ".json").getvalue(), public_keys()).verdict == "verified"
    assert "waits for a GM" in room.get(player).text
    assert "Carry on" in room.get(gm, "/tools/").text
    assert room.power(gm, "carry_on").status_code == 302
    assert room.state.waiting == ["Mira"]
