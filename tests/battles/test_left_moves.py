"""Vex, then Mira, against two wolves whom the GM plays by hand."""

import pytest
from django.utils import timezone

from battles.models import Kind, Wait
from battles.presenters.posts import post_with
from battles.rolls.models import Roll
from battles.services.seats import Pick
from pbpsite.communities import services as communities
from pbpsite.communities.models import Standing
from tests.battles.conftest import IN_JOINING_ORDER
from tests.battles.room import begin
from tests.characters.cast import make_character, make_npc, use_system

MELEE = "/advance/?as=Mira&do=melee"


@pytest.fixture
def room(gm, vex, mira):
    wolves = Pick(make_npc(gm, "Wolf", {"level": 1}), "B", copies=2)
    room = begin(gm, Pick(vex, "A"), Pick(mira, "A"), wolves, gm=gm, settings=IN_JOINING_ORDER)
    room.post(gm, "/orders/", all="on", defence="tank")
    return room


def leave(room, rival, **values):
    assert room.post(rival, MELEE, targets=["Wolf 1"], **values).status_code == 302


def test_it_draws_no_die_until_its_turn_and_then_is_its_players_post(room, player, rival):
    rolls = Roll.objects.exclude(body="").count()
    leave(room, rival)
    assert (len(room.entries), Roll.objects.exclude(body="").count()) == (1, rolls)
    room.play(player, "Vex", "pass")
    move = room.entries[2]
    assert (move.kind, move.fighter, move.poster, move.post) == (Kind.ADVANCE, "Mira", rival, 2)
    assert move.roll.stream.member == rival
    assert "Left in advance" in post_with(room.battle, move)["plain"]
    assert 'data-post="2"' in room.get(rival).text
    assert "Your post is ready" in rival.user.notices.get().text


def test_its_dice_use_the_nonce_that_brings_the_turn_and_never_one_kept_since(room, player, rival):
    room.post(rival, MELEE, room.ticket() | {"nonce": "cd" * 16}, targets=["Wolf 1"])
    room.play(player, "Vex", "pass")
    assert f'"{"ab" * 16}"' in room.entries[2].roll.body


def test_a_secret_made_after_the_nonce_arrived_does_not_claim_it(room, player, rival):
    leave(room, rival)
    room.play(player, "Vex", "melee", targets=["Wolf 1"])
    first, second = (each.roll.body for each in room.entries if each.kind == Kind.ORDER)
    assert ("ab" * 16 in first, "ab" * 16 in second) == (True, False)


def test_nobody_else_can_see_it(room, player, rival, gm):
    leave(room, rival, fallback_target="Wolf 2")
    assert " on Wolf 1, or else on Wolf 2" in room.get(rival).text
    for other in (player, gm):
        assert room.get(other, MELEE).status_code == 403
        assert "or else on" not in room.get(other).text
        assert b"or else on" not in room.get(other, ".json").getvalue()


def test_it_can_be_changed_or_taken_back(room, player, rival):
    leave(room, rival)
    room.post(rival, MELEE, targets=["Wolf 2"])
    assert "on Wolf 2" in room.get(rival).text
    room.post(rival, "/advance/", take_back="on")
    room.play(player, "Vex", "pass")
    assert room.state.waiting == ["Mira"]


@pytest.mark.parametrize("fallback", [{"fallback_target": "on:Wolf 2"}, {}], ids=["named", "as offered"])
def test_it_turns_to_the_fallback_when_its_target_is_gone(room, player, rival, gm, fallback):
    leave(room, rival, **fallback)
    room.play(gm, "Wolf 1", "forfeit")
    room.play(player, "Vex", "pass")
    assert [each.fighter for each in room.entries[-2:]] == ["Mira", "Wolf 2"]


def test_one_that_is_no_longer_legal_waits_and_says_why(room, player, rival, gm):
    leave(room, rival, fallback_target="wait")
    room.play(gm, "Wolf 1", "forfeit")
    room.play(player, "Vex", "pass")
    assert Wait.objects.get().text == "Your move as Mira."
    assert "is not played. Wolf 1 is out" in room.get(rival).text
    assert rival.user.notices.filter(text__contains="Wolf 1 is out").exists()
    room.play(rival, "Mira", "pass")
    assert "is not played" not in room.get(rival).text


def test_an_old_form_does_not_leave_it_a_second_time(room, player, rival):
    ticket = room.ticket()
    leave(room, rival)
    room.play(player, "Vex", "pass")
    assert "moved on" in room.post(rival, MELEE, ticket, targets=["Wolf 1"]).text


def test_once_undone_it_is_not_played_again(room, player, rival, gm):
    leave(room, rival)
    room.play(player, "Vex", "pass")
    room.undo(gm, 0)
    room.play(player, "Vex", "pass")
    assert room.state.waiting == ["Mira"]


def test_an_undo_does_not_bring_it_forward_to_an_earlier_turn(room, player, rival, gm):
    room.play(player, "Vex", "pass")
    room.play(rival, "Mira", "pass")
    leave(room, rival)
    room.undo(gm, 0)
    room.play(player, "Vex", "pass")
    assert room.state.waiting == ["Mira"]


def test_nor_does_undoing_the_move_that_was_still_being_answered(room, player, rival, gm):
    room.post(gm, "/orders/", all="on", defence="ask")
    room.play(player, "Vex", "pass")
    room.play(rival, "Mira", "melee", targets=["Wolf 2"])
    leave(room, rival)
    room.undo(gm, 1)
    room.post(rival, "/orders/", usual="on")
    assert (room.entries[-1].kind, room.state.waiting) == (Kind.UNDO, ["Mira"])


@pytest.mark.parametrize(("turncoat", "side"), [("Wolf 1", "A"), ("Mira", "B")])
def test_it_waits_once_its_fighter_or_target_has_changed_sides(room, player, rival, gm, turncoat, side):
    leave(room, rival, fallback_target="any")
    room.power(gm, f"change_side:{turncoat}", side=side)
    room.play(player, "Vex", "pass")
    assert (room.entries[-1].fighter, room.state.waiting) == ("Vex", ["Mira"])
    assert f"{turncoat} has changed sides." in room.get(rival).text


@pytest.fixture
def table(community, gm, player):
    """At the open table, Ash and then three goblins who are said to play themselves."""
    use_system(community, "open")
    picks = Pick(make_character(player, sheet={}), "A"), Pick(make_npc(gm, "Goblin", {}), "B", copies=3)
    return begin(gm, *picks, gm=gm, npc_play="automatic")


def test_one_submit_leaves_a_move_for_every_copy_of_an_npc(table, player, gm):
    page = table.get(gm).text
    assert "by themselves" not in page
    assert "Play their round" not in page
    table.post(gm, "/advance/?as=Goblin 2&do=act", words="Throws a stone", roll="1d6", all="on")
    table.play(player, "Ash", "pass")
    moves = table.entries[2:]
    assert [each.fighter for each in moves] == ["Goblin 1", "Goblin 2", "Goblin 3"]
    assert (len({each.roll for each in moves}), {each.post for each in moves}) == (3, {2})


def test_a_turn_that_was_asked_to_go_on_is_not_passed(table, player, gm):
    table.post(gm, "/advance/?as=Goblin 1&do=act", words="Aims", roll="1d6", more="on")
    table.play(player, "Ash", "pass")
    assert (table.entries[-1].read_words().label, table.state.waiting) == ("Act", ["Goblin 1"])


def test_someone_who_is_banned_hears_no_more_of_the_move_that_they_left(room, gm, player, rival):
    room.play(player, "Vex", "pass")
    room.play(rival, "Mira", "pass")
    leave(room, rival)
    communities.depart(rival, Standing.BANNED, timezone.now())
    room.undo(gm, 0)
    assert "You are banned" in rival.user.notices.latest("pk").text
