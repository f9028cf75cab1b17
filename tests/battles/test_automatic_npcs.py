"""Two wolves, with Mira between them in the order, after Vex."""

import re
from functools import partial

import pytest
from django.utils import timezone

from battles.models import AutomaticRun, Battle, Kind, Wait
from battles.presenters.posts import post_with
from battles.services import forum
from battles.services.automatic import chain, instructions
from battles.services.log.entry_context import EntryContext
from battles.services.seats import Pick
from pbpsite.rules.rulesets import library
from pbpsite.rules.tactics import choosing
from pbpsite.rules.tactics.left_moves import LeftMove
from tests.battles.conftest import IN_JOINING_ORDER
from tests.battles.party import finish_chains
from tests.battles.room import begin, stage
from tests.characters.cast import address, make_npc, use_system
from tests.competitions.test_tournaments import at_once
from tests.conftest import signed_in_client


@pytest.fixture(autouse=True)
def in_one_request(monkeypatch):
    monkeypatch.setattr(chain, "CPU_SECONDS", 60)


@pytest.fixture
def wolf(gm):
    return make_npc(gm, "Wolf", {"level": 1})


@pytest.fixture
def make_room(gm, vex, mira, wolf, player, rival, faces):
    def make(npc_play):
        faces.extend([10] * 200)  # every blow is evenly met, so nobody falls
        picks = Pick(vex, "A"), Pick(wolf, "B", name="Fang"), Pick(mira, "A"), Pick(wolf, "B", name="Claw")
        room = begin(gm, *picks, gm=gm, settings=IN_JOINING_ORDER, npc_play=npc_play)
        for member in (player, rival):
            room.post(member, "/orders/", usual="on")
        return room

    return make


def automatic(room):
    return [entry for entry in room.entries if entry.kind == Kind.AUTO]


def test_their_round_is_one_post_of_the_gms_whoever_acts_between(make_room, player, rival, gm):
    room = make_room("automatic")
    room.play(player, "Vex", "pass")
    assert "More NPCs have yet to move" in room.get(gm).text
    room.play(rival, "Mira", "pass")
    first, second = automatic(room)
    assert (first.poster, second.poster, second.post) == (gm, gm, first.number)
    assert '"automatic"' in first.roll.body
    post = post_with(room.battle, first)["plain"]
    assert (post.count("Automatic:"), post.count("view battle")) == (2, 1)
    assert Wait.objects.get().member == player
    room.play(player, "Vex", "pass")
    assert automatic(room)[2].post == automatic(room)[2].number


def test_with_no_gm_present_their_moves_are_in_the_players_posts(make_room, player, rival):
    room = make_room("unattended")
    room.play(player, "Vex", "pass")
    room.play(rival, "Mira", "pass")
    assert [each.poster for each in automatic(room)] == [player, rival]
    assert "Automatic:" in room.get(player).text


def test_a_proposed_move_waits_for_one_press_that_covers_the_round(make_room, player, rival, gm):
    room = make_room("proposed")
    room.play(player, "Vex", "melee", targets=["Fang"])
    assert (room.state.waiting, automatic(room)) == (["Fang"], [])
    assert "Proposed for the NPCs" not in room.get(player).text
    proposal = room.get(gm).context["ahead"].proposals["Fang"]
    room.post(gm, "/round/")
    assert proposal == f"{automatic(room)[0].read_words().label} on {room.entries[-1].fighter}"
    room.play(rival, "Mira", "pass")
    room.play(player, "Vex", "pass")
    assert ([each.fighter for each in automatic(room)], room.state.waiting) == (["Fang", "Claw"], ["Fang"])


@pytest.mark.parametrize("target", ["Vex", "Mira"])
def test_all_attack_one_target_on_one_submit(make_room, player, rival, gm, target):
    room = make_room("by_hand")
    room.post(gm, "/round/", target=target)
    room.play(player, "Vex", "pass")
    room.play(rival, "Mira", "pass")
    assert [f"on {target}" in each.roll.body for each in automatic(room)] == [True, True]


def test_one_npc_can_be_played_by_hand_among_automatic_ones(make_room, player, gm):
    room = make_room("automatic")
    room.post(gm, "/tactics/?as=Fang", play="by_hand", heal_at=25, flee_at=0)
    room.play(player, "Vex", "pass")
    assert room.state.waiting == ["Fang"]
    assert room.get(player, "/tactics/").status_code == room.post(player, "/round/").status_code == 403


def test_a_bestiary_npc_brings_its_tactics(make_room, wolf, gm):
    signed_in_client(gm).post(address(wolf, "orders"), {"target": "strongest", "heal_at": 0, "flee_at": 10})
    tactics = make_room("automatic").battle.seats.get(name="Fang").read_tactics()
    assert (tactics.target, tactics.flee_at) == ("strongest", 10)


def test_after_an_undo_they_wait_for_the_gm(make_room, player, rival, gm):
    room = make_room("automatic")
    room.play(player, "Vex", "pass")
    room.undo(gm, 1)
    room.post(rival, "/advance/?do=pass")
    room.post(player, "/carry-on/")
    finish_chains()
    assert (room.entries[-1].kind, Wait.objects.get().member) == (Kind.UNDO, gm)
    room.post(gm, "/carry-on/")
    assert [each.fighter for each in automatic(room) if each.in_force] == ["Fang", "Claw"]


def test_npcs_left_to_themselves_stop_and_hand_over(gm, wolf, faces):
    faces.extend([10] * 200)
    room = begin(gm, Pick(wolf, "A"), Pick(wolf, "B"), gm=gm, settings=IN_JOINING_ORDER, npc_play="automatic")
    assert (room.battle.chain, room.battle.head, Wait.objects.get().member) == (AutomaticRun.RESTING, 40, gm)
    assert "Let the NPCs go on" in room.get(gm).text


def test_a_long_chain_is_finished_by_the_job_and_nobody_is_asked_meanwhile(make_room, player, monkeypatch):
    room = make_room("automatic")
    monkeypatch.setattr(chain, "CPU_SECONDS", -1)
    room.play(player, "Vex", "pass")
    assert (room.battle.chain, automatic(room), Wait.objects.count()) == (AutomaticRun.BUSY, [], 0)
    monkeypatch.setattr(chain, "CPU_SECONDS", 60)
    chain.finish_all(timezone.now())
    assert (room.battle.chain, room.state.waiting) == (AutomaticRun.IDLE, ["Mira"])


def test_a_fault_keeps_the_players_dice_and_tells_the_gm(make_room, player, gm, monkeypatch):
    room = make_room("automatic")
    monkeypatch.setattr(choosing, "choose", lambda *_, **__: 1 / 0)
    room.play(player, "Vex", "melee", targets=["Fang"])
    assert (room.entries[1].fighter, room.battle.chain) == ("Vex", AutomaticRun.HELD)
    assert gm.user.notices.filter(text__contains="could not play an automatic move").exists()
    assert Wait.objects.get().member == gm


def test_where_all_may_act_at_any_time_an_npc_takes_one_turn_a_round(community, gm, player, monkeypatch):
    text = re.sub(r"(?m)^order = .*", 'order = { kind = "free" }', library.starter_text("skirmish"))
    monkeypatch.setattr(library, "starter", lambda _: library.from_text(text))
    planned = use_system(community, "skirmish").demo().battles[-1]
    room = stage(planned, gm, [player], npc_play="automatic")
    assert [each.kind for each in room.entries if each.fighter == "Bridge Troll"] == [Kind.AUTO]
    assert not Wait.objects.filter(member=gm).exists()


def test_a_hidden_npc_that_plays_itself_shows_no_numbers(gm, vex, ogre, player):
    picks = Pick(vex, "A"), Pick(ogre, "B", hidden=True)
    room = begin(gm, *picks, gm=gm, settings=IN_JOINING_ORDER, npc_play="unattended")
    room.play(player, "Vex", "melee", targets=["Ogre"])
    assert automatic(room)
    receipts = " ".join(each.roll.body for each in room.entries if each.roll)
    seen = room.get(player).text + room.get(player, "/advance/").text + receipts
    assert not re.search(r"(?<![\w-])(717|307|419|634)(?![\w-])", seen)


def test_with_no_gm_present_a_player_who_has_copied_their_post_still_gets_the_rest(
    make_room, player, monkeypatch
):
    room = make_room("unattended")
    monkeypatch.setattr(chain, "CPU_SECONDS", -1)
    room.play(player, "Vex", "pass")
    forum.mark_copied(room.battle, room.battle.gm, 0, timezone.now())
    forum.mark_copied(room.battle, player, 1, timezone.now())
    monkeypatch.setattr(chain, "CPU_SECONDS", 60)
    finish_chains()
    assert [each.poster for each in automatic(room)] == [player]


def test_with_no_gm_present_what_follows_an_undo_goes_to_a_player(make_room, player, gm):
    room = make_room("unattended")
    room.play(player, "Vex", "pass")
    room.undo(gm, 1)
    room.post(player, "/carry-on/")
    assert [each.poster for each in automatic(room) if each.in_force] == [player]
    assert "Automatic:" in post_with(room.battle, automatic(room)[1])["plain"]


def test_with_no_gm_present_a_chain_that_rests_waits_on_the_players(make_room, player, rival, monkeypatch):
    room = make_room("unattended")
    monkeypatch.setattr(chain, "UNATTENDED_AT_LEAST", 0)
    monkeypatch.setattr(chain, "UNATTENDED_FOR_EACH_FIGHTER", 0)
    room.play(player, "Vex", "pass")
    assert room.battle.chain == AutomaticRun.RESTING
    assert {each.member for each in Wait.objects.all()} == {player, rival}


def test_npcs_that_were_playing_when_a_battle_was_withheld_go_on_once_it_is_restored(
    make_room, player, monkeypatch
):
    room = make_room("unattended")
    monkeypatch.setattr(chain, "CPU_SECONDS", -1)
    room.play(player, "Vex", "pass")
    monkeypatch.setattr(chain, "CPU_SECONDS", 60)
    Battle.objects.update(withheld=True)
    chain.finish_all(timezone.now())
    Battle.objects.update(withheld=False)
    finish_chains()
    assert room.state.waiting == ["Mira"]


@pytest.mark.django_db(transaction=True)
def test_racing_presses_jobs_and_left_moves_play_each_turn_once(make_room, player, rival, gm):
    room, now = make_room("by_hand"), timezone.now()
    room.play(player, "Vex", "pass")
    press = partial(instructions.play_round, room.battle, "", 1, EntryContext(gm), now)
    leave = partial(
        instructions.leave_move, room.battle, "Mira", LeftMove("pass"), 1, EntryContext(rival), now
    )
    at_once(press, press, leave, leave, partial(chain.finish_all, now))
    moves = [each.fighter for each in room.entries if each.kind in (Kind.AUTO, Kind.ADVANCE)]
    assert (moves, room.state.waiting) == (["Fang", "Mira", "Claw"], ["Vex"])
    assert not room.battle.seats.get(name="Mira").read_kept_move(room.state)
