"""With no impartial GM, a request to get round someone who has vanished can go ahead after a week."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from battles.models import Proposal, Wait
from battles.services.seats import Pick
from tests.battles.conftest import IN_JOINING_ORDER
from tests.battles.room import begin
from tests.characters.cast import make_character

GO_AHEAD = "Go ahead without them"


@pytest.fixture
def stalled(gm, mira):
    """The only GM fights as Kit, and Mira is awaited."""
    kit = make_character(gm, "Kit", {"level": 1})
    return begin(gm, Pick(mira, "A"), Pick(kit, "B"), settings=IN_JOINING_ORDER)


def go_ahead(room, member, days):
    """Whether it was carried out, that many days after asking."""
    Proposal.objects.update(time=F("time") - timedelta(days=days))
    head, offered = room.battle.head, GO_AHEAD in room.get(member).text
    room.post(member, f"/requests/{Proposal.objects.latest('pk').pk}/agree/")
    assert offered == (room.battle.head > head)
    return offered


def test_a_vanished_opponent_is_warned_and_can_be_skipped_after_a_week(stalled, gm, rival):
    stalled.power(gm, "skip:Mira", why="Gone quiet.")
    assert "can go ahead if you do not answer" in Wait.objects.get(member=rival, kind="answer").text
    assert not go_ahead(stalled, gm, 6)
    assert go_ahead(stalled, gm, 1)
    words = stalled.entries[-1].read_words()
    assert stalled.state.waiting == ["Kit"]
    assert (words.reason, words.agreed) == ("Gone quiet. (No answer from Birch in 7 days.)", [])


def test_the_battle_can_be_ended_as_a_draw(stalled, gm):
    stalled.power(gm, "end", winner="draw")
    assert go_ahead(stalled, gm, 7)
    assert (stalled.battle.status, stalled.state.winner) == ("over", "draw")


@pytest.mark.parametrize(
    ("power", "values"),
    [("end", {"winner": "B"}), ("remove:Mira", {}), ("set:Mira", {"value": "pool:hp", "to": 1})],
)
def test_silence_hands_nobody_a_win_or_a_number(power, values, stalled, gm):
    stalled.power(gm, power, **values)
    assert not go_ahead(stalled, gm, 100)


def test_nobody_escapes_a_battle_that_is_waiting_for_them(stalled, rival):
    stalled.power(rival, "end", winner="draw")
    assert not go_ahead(stalled, rival, 100)


def test_days_away_do_not_count(stalled, gm, rival):
    stalled.power(gm, "skip:Mira")
    now = timezone.now()
    rival.absences.create(starts_at=now - timedelta(days=4), ends_at=now - timedelta(days=1))
    assert not go_ahead(stalled, gm, 9)
    assert go_ahead(stalled, gm, 1)


def test_a_longer_deadline_is_not_cut_short(make_duel, rival):
    duel = make_duel(deadline_hours=14 * 24)
    duel.power(rival, "skip:Vex")
    assert not go_ahead(duel, rival, 8)


def test_a_battles_own_gm_is_never_gone_round(make_duel, gm, rival):
    duel = make_duel(gm=gm)
    duel.power(rival, "skip:Vex")
    assert not go_ahead(duel, rival, 100)


def test_a_fighter_can_be_removed_while_the_battle_goes_on(gm, vex, mira):
    picks = Pick(mira, "A"), Pick(vex, "B"), Pick(make_character(gm, "Kit", {"level": 1}), "C")
    room = begin(gm, *picks, settings=IN_JOINING_ORDER)
    room.power(gm, "remove:Mira")
    assert go_ahead(room, gm, 7)
    assert room.state["Mira"].gone
