from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from battles.models import Battle, Kind, Wait
from battles.services.deadlines import check_all
from battles.services.seats import Pick
from pbpsite.communities import services as communities
from tests.battles.conftest import IN_JOINING_ORDER
from tests.battles.room import begin, run_clock_to
from tests.characters.cast import make_npc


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
    communities.set_away(player, None, after(24 * 5).date(), timezone.now())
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
    communities.set_away(player, None, after(24 * 30).date(), timezone.now())
    run_clock_to(after(10))
    communities.set_away(player, None, None, after(10))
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


def due():
    return Wait.objects.get(kind=Wait.For.MOVE).due_at


@pytest.fixture
def set_time(monkeypatch):
    return lambda moment: monkeypatch.setattr(timezone, "now", lambda: moment)


def january(day, hour):
    return datetime(2031, 1, day, hour, tzinfo=UTC)


@pytest.mark.parametrize(
    ("zone", "days", "begun", "expected"),
    [
        ("America/Los_Angeles", (1, 2), january(1, 0), january(4, 0)),  # 8 hours, then 16 from 08:00 UTC
        ("Australia/Sydney", (5, 10), january(4, 0), january(11, 0)),  # 13 hours, then 11 from 13:00 UTC
    ],
)
def test_days_away_are_the_members_own(make_duel, player, set_time, zone, days, begun, expected):
    set_time(begun)
    player.user.time_zone = zone
    communities.set_away(player, *(date(2031, 1, day) for day in days), begun)
    room = make_duel(deadline_hours=24, at_deadline="forfeit")
    run_clock_to(expected - timedelta(seconds=1))
    assert (room.state.winner, told(player, "due soon")) == (None, 1)
    run_clock_to(expected)
    assert room.state.winner == "B"


def test_the_cached_room_follows_a_change_of_away_dates(make_duel, player, set_time, client):
    set_time(january(2, 4))
    room, player.user.time_zone = make_duel(deadline_hours=72), "UTC"
    assert "5 Jan 2031, 04:00" in client.get(room.url).text
    communities.set_away(player, date(2031, 1, 3), date(2031, 1, 5), january(2, 4))
    assert "8 Jan 2031, 04:00" in client.get(room.url).text


def test_the_clock_holds_until_a_dispute_is_decided(make_duel, gm, player, rival, set_time):
    set_time(january(1, 0))
    room = make_duel(deadline_hours=24, at_deadline="forfeit", gm=gm)
    room.play(player, "Vex", "pass")
    set_time(january(1, 4))
    room.post(rival, "/1/challenge/", why="Out of turn")
    run_clock_to(january(9, 0))
    assert "The clock holds" in room.get(rival).text
    set_time(january(9, 0))
    room.post(gm, f"/disputes/{room.battle.disputes.get().pk}/", verdict="reject", why="It was not")
    assert (room.state.winner, due()) == (None, january(9, 20))


def test_a_dispute_that_nobody_decides_does_not_stall_for_ever(make_duel, player, rival):
    room = make_duel(deadline_hours=24, at_deadline="forfeit")
    room.play(player, "Vex", "pass")
    room.post(rival, "/1/challenge/", why="Out of turn")
    run_clock_to(after(24 * 15 + 1))
    assert room.state.winner == "A"


def test_asking_to_skip_someone_does_not_hold_their_clock(make_duel, rival):
    room = make_duel(deadline_hours=24)
    before = due()
    room.power(rival, "skip:Vex")
    assert (room.battle.proposals.count(), due()) == (1, before)


def test_an_extension_outlasts_a_pause(make_duel, gm, player, player_client, set_time):
    set_time(january(1, 0))
    room = make_duel(deadline_hours=24, at_deadline="forfeit")
    extend(room, player)
    set_time(january(1, 6))
    room.power(gm, "pause")
    run_clock_to(january(10, 0))
    assert not Wait.objects.on(player.user_id).exists()
    set_time(january(10, 0))
    room.power(gm, "resume")
    extend(room, player)  # they have had their one
    assert (due(), told(player, "Your move")) == (january(11, 18), 2)


def test_whoever_is_given_more_time_is_told(make_duel, player, rival):
    extend(make_duel(deadline_hours=24), rival)
    assert told(player, "Birch has given you more time") == 1


def test_a_battle_that_fails_holds_up_no_other_and_its_gm_is_told(make_duel, gm):
    broken, sound = (make_duel(deadline_hours=hours, at_deadline="forfeit", gm=gm) for hours in (23, 24))
    Battle.objects.filter(pk=broken.id).update(state="not a state")
    run_clock_to(after(25))
    assert (sound.state.winner, told(gm, "could not play Ash's deadline")) == ("B", 1)


@pytest.mark.parametrize("days", [365, 3])
def test_a_short_jump_of_the_hosts_clock_changes_no_deadline(make_duel, days):
    room = make_duel(deadline_hours=24, at_deadline="forfeit")
    before = due()
    for hours in (24 * days, 24 * days + 0.002, 1):
        check_all(after(hours))
    assert (room.state.winner, due()) == (None, before)


@pytest.mark.parametrize("days", [365, -365])
def test_a_move_made_during_a_jump_leaves_the_usual_time(make_duel, player, set_time, days):
    room = make_duel(deadline_hours=24, at_deadline="forfeit")
    set_time(january(1, 0) + timedelta(days=days))
    room.play(player, "Vex", "pass")
    check_all(january(1, 0))
    assert due() == january(2, 0)


@pytest.mark.parametrize("action", ["skip", "default", "forfeit"])
def test_all_of_a_late_gms_npcs_are_dealt_with_at_one_deadline(gm, vex, action):
    terms = {"settings": IN_JOINING_ORDER, "deadline_hours": 24, "at_deadline": action}
    room = begin(gm, Pick(make_npc(gm), "B", copies=6), Pick(vex, "A"), gm=gm, **terms)
    run_clock_to(after(25))
    assert (room.state.waiting, len(room.entries), told(gm, "overdue")) == (["Vex"], 7, 1)


@pytest.mark.parametrize("comes_back", [False, True])
def test_a_players_turn_between_a_late_gms_npcs_costs_no_new_deadline(
    comes_back, gm, player, rival, vex, mira
):
    terms = {"settings": IN_JOINING_ORDER, "deadline_hours": 24, "at_deadline": "skip"}
    imp, orc = (Pick(make_npc(gm, name), "B") for name in ("Imp", "Orc"))
    room = begin(gm, imp, Pick(vex, "A"), orc, Pick(mira, "A"), gm=gm, **terms)
    run_clock_to(after(25))
    if comes_back:
        room.power(gm, "set:Vex", value="pool:hp", to=9)
    room.play(player, "Vex", "pass")
    run_clock_to(after(1))
    assert (room.state.waiting, told(gm, "overdue")) == (["Orc" if comes_back else "Mira"], 1)
    if not comes_back:
        room.play(rival, "Mira", "pass")
        run_clock_to(after(23))
        assert room.state.waiting == ["Imp"]
