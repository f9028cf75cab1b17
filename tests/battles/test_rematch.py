import pytest

from battles.models import Battle, Status
from tests.battles.room import Room


def rematch(room, who):
    room.post(who, "/rematch/")
    return Room(Battle.objects.exclude(pk=room.id).get().pk)


def test_a_rematch_keeps_the_terms_and_challenges_the_opponent(make_duel, player, rival, vex):
    duel = make_duel(settings={"lethal": True}, deadline_hours=24)
    duel.power(player, "end", winner="A")
    duel.post(rival, f"/requests/{duel.battle.proposals.get().pk}/agree/")
    battle = rematch(duel, rival).battle
    assert (battle.title, battle.status) == ("The Bridge: the rematch", Status.GATHERING)
    assert (battle.settings["lethal"], battle.deadline_hours) == (True, 24)
    assert [(seat.name, seat.side) for seat in battle.seats.all()] == [("Mira", "B")]
    assert battle.challenges.get().member == player


def test_a_gms_rematch_brings_the_npcs_back_still_hidden(hunt, gm):
    hunt.power(gm, "end", winner="A")
    battle = rematch(hunt, gm).battle
    assert battle.gm == gm
    assert battle.seats.get().read_entrant().hidden


def test_there_is_no_rematch_before_the_end(duel, player):
    duel.post(player, "/rematch/")
    assert Battle.objects.count() == 1


@pytest.mark.parametrize(
    ("old", "new"), [("Duel: the rematch", "Duel: rematch 2"), ("Duel: rematch 9", "Duel: rematch 10")]
)
def test_later_rematches_are_numbered(make_duel, player, old, new):
    room = make_duel(title=old)
    room.play(player, "Vex", "forfeit")
    room.post(player, "/rematch/")
    assert Battle.objects.exclude(pk=room.id).get().title == new
