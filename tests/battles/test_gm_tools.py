"""Private notes, changing sides, and saying why a request is turned down."""

import pytest

from battles.models import Proposal
from battles.services.seats import Pick
from pbpsite.rules import systems
from tests.battles.conftest import IN_JOINING_ORDER
from tests.battles.room import begin, stage
from tests.characters.cast import make_character, use_system


@pytest.fixture
def ambush(gm, vex, mira, ogre):
    picks = Pick(vex, "A"), Pick(mira, "A"), Pick(ogre, "B")
    return begin(gm, *picks, gm=gm, settings=IN_JOINING_ORDER)


def sides_of(room):
    seated = {seat.name: seat.side for seat in room.battle.seats.all()}
    assert seated == {each.name: each.side for each in room.state.fighters if not each.owner}
    return seated


def test_notes_reach_only_the_gms(hunt, gm, player):
    version = hunt.battle.version
    hunt.post(gm, "/notes/", notes="The ogre is her brother")
    assert "her brother" in hunt.get(gm).text
    for path in ("", "/tools/", "/news/0/", ".json", "/log/1/", "/0/", "/notes/"):
        assert b"her brother" not in hunt.get(player, path).getvalue()
    assert hunt.post(player, "/notes/", notes="Mine").status_code == 403
    assert hunt.battle.version == version


def test_a_gm_who_only_fights_cannot_read_the_notes(gm, owner, ogre):
    room = begin(gm, Pick(make_character(owner, "Rook"), "A"), Pick(ogre, "B"), gm=gm)
    room.post(gm, "/notes/", notes="The ogre is her brother")
    assert "her brother" not in room.get(owner).text
    assert room.get(owner, "/notes/").status_code == 403


def test_a_turncoat_is_an_enemy_until_it_is_undone(ambush, gm, player):
    ambush.power(gm, "change_side:Mira", side="B")
    assert sides_of(ambush) == {"Vex": "A", "Mira": "B", "Ogre": "B"}
    assert [each.name for each in ambush.state.enemies(ambush.state["Vex"])] == ["Mira", "Ogre"]
    ambush.undo(gm, 0)
    assert sides_of(ambush) == {"Vex": "A", "Mira": "A", "Ogre": "B"}


def test_the_last_enemy_going_over_ends_the_battle(ambush, gm):
    ambush.power(gm, "change_side:Ogre", side="A")
    assert (ambush.state.winner, ambush.battle.status) == ("A", "over")


def test_a_player_must_ask_to_change_sides(ambush, rival):
    ambush.power(rival, "change_side:Mira", side="C")
    assert sides_of(ambush)["Mira"] == "A"
    assert Proposal.objects.get().open


@pytest.mark.parametrize("key", systems.MODULES)
def test_sides_can_change_in_every_system(key, community, gm, player, rival):
    planned = use_system(community, key).demo().battles[1]
    room, first, last = stage(planned, gm, [player, rival]), planned.entrants[0], planned.entrants[-1]
    room.power(gm, f"change_side:{first.name}", side=last.side)
    assert sides_of(room)[first.name] == last.side
    assert room.state.waiting


def test_whoever_asked_is_told_why_not(duel, player, rival):
    duel.power(player, "pause")
    turn_down = f"/requests/{Proposal.objects.get().pk}/turn-down/"
    assert "x" * 451 in duel.post(rival, turn_down, why="x" * 451).text
    duel.post(rival, turn_down, why="We are nearly done")
    assert "We are nearly done" in player.user.notices.latest("pk").text
    assert "Reason: We are nearly done" in duel.get(player).text
