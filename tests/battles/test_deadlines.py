from datetime import timedelta

import pytest
from django.utils import timezone

from battles.models import Kind, Wait
from battles.services.deadlines import check_all
from battles.services.seats import Pick
from pbpsite.communities.models import Member
from tests.battles.conftest import IN_JOINING_ORDER
from tests.battles.room import begin, run_clock_to


def after(hours):
    return timezone.now() + timedelta(hours=hours)


def told(member, words):
    return member.user.notices.filter(text__contains=words).count()


def extend(room, member):
    wait = Wait.objects.get()
    return room.post(member, f"/waits/{wait.pk}/extend/", due=wait.due_at.isoformat())


def test_one_reminder_comes_before_the_deadline(make_duel, player):
    make_duel(deadline_hours=24)
    for hours, reminders in [(17, 0), (19, 1), (20, 1)]:
        run_clock_to(after(hours))
        assert told(player, "due soon") == reminders


def test_by_default_the_gm_is_told_once_and_nothing_is_played(make_duel, gm, gm_client):
    room = make_duel(deadline_hours=24)
    run_clock_to(after(25))
    run_clock_to(after(26))
    assert (told(gm, "overdue"), len(room.entries)) == (1, 1)
    assert "Waiting for Ash" in gm_client.get("/desk/").text


@pytest.mark.parametrize(
    ("action", "waiting", "winner"),
    [("default", ["Mira"], None), ("skip", ["Mira"], None), ("forfeit", [], "B")],
)
def test_the_battle_does_what_it_was_set_to_once(make_duel, action, waiting, winner):
    room = make_duel(deadline_hours=24, at_deadline=action)
    run_clock_to(after(25))
    check_all(after(25))
    assert (room.state.waiting, room.state.winner) == (waiting, winner)
    assert [entry.kind for entry in room.entries] == [Kind.START, Kind.DEADLINE]


def test_a_default_defence_rolls_on_the_communitys_own_stream(make_duel, player):
    room = make_duel(deadline_hours=24, at_deadline="default")
    room.play(player, "Vex", "melee", targets=["Mira"])
    run_clock_to(after(25))
    assert room.entries[2].roll.stream.member is None
    assert room.state.waiting == ["Vex"]


def test_away_dates_hold_the_deadline(make_duel, player):
    room = make_duel(deadline_hours=24, at_deadline="forfeit")
    player.away_until = after(24 * 5).date()
    player.save()
    run_clock_to(after(25))
    run_clock_to(after(24 * 6 - 1))
    assert room.state.winner is None
    run_clock_to(after(24 * 8))
    assert room.state.winner == "B"


@pytest.mark.parametrize("down_from", [1, 20], ids=["before the reminder", "after it"])
def test_nobody_loses_a_move_to_the_site_being_down(make_duel, down_from):
    room = make_duel(deadline_hours=24, at_deadline="forfeit")
    run_clock_to(after(down_from))
    check_all(after(72))
    run_clock_to(after(77))
    assert room.state.winner is None
    run_clock_to(after(79))
    assert room.state.winner == "B"


def test_a_player_takes_more_time_once_and_an_opponent_gives_it_freely(make_duel, player, rival):
    room = make_duel(deadline_hours=24)
    due = Wait.objects.get().due_at
    for member, days in [(player, 1), (player, 1), (rival, 2), (rival, 3)]:
        extend(room, member)
        assert Wait.objects.get().due_at == due + timedelta(days=days)


def test_deadlines_can_be_set_mid_fight(duel, gm):
    duel.post(gm, "/tools/deadlines/", deadline_hours="48", at_deadline="skip", why="Too slow")
    assert after(47) < Wait.objects.get().due_at < after(49)


def test_the_desk_shows_when_each_of_my_battles_is_due(make_duel, gm, gm_client):
    make_duel(deadline_hours=24, gm=gm)
    assert [battle.due_at for battle in gm_client.get("/desk/").context["running"]] == [
        Wait.objects.get().due_at
    ]


def test_away_dates_that_are_cleared_hold_nothing_up(make_duel, player):
    room = make_duel(deadline_hours=12, at_deadline="forfeit")
    Member.objects.filter(pk=player.pk).update(away_until=after(24 * 30).date())
    run_clock_to(after(10))
    Member.objects.filter(pk=player.pk).update(away_until=None)
    run_clock_to(after(48))
    assert room.state.winner == "B"


def test_the_room_and_the_notice_say_what_the_deadline_does(make_duel, player):
    room = make_duel(deadline_hours=24, at_deadline="skip")
    assert "After that, the move is skipped." in room.get(player).text
    run_clock_to(after(25))
    assert (told(player, "so you were skipped"), room.entries[-1].fighter) == (1, "Vex")


def test_a_late_gms_npc_plays_on_instead_of_forfeiting(gm, vex, ogre):
    terms = {"settings": IN_JOINING_ORDER, "deadline_hours": 24, "at_deadline": "forfeit"}
    room = begin(gm, Pick(ogre, "B"), Pick(vex, "A"), gm=gm, **terms)
    run_clock_to(after(25))
    assert (room.state.winner, room.state.waiting) == (None, ["Vex"])
