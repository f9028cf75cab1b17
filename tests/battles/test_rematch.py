import pytest

from battles.models import Battle, Status
from battles.services.seats import Pick
from tests.battles.room import Room, begin
from tests.characters.cast import make_character, make_npc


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


def test_there_is_one_rematch_and_the_old_room_leads_to_it(duel, player, rival, client):
    duel.play(player, "Vex", "forfeit")
    client.get(duel.url)
    [url] = {duel.post(who, "/rematch/").url for who in (player, player, rival)}
    assert f'href="{url}">Go to the rematch' in client.get(duel.url).text


def test_a_rematch_that_is_called_off_can_be_asked_for_again(duel, player):
    duel.play(player, "Vex", "forfeit")
    first = rematch(duel, player)
    first.post(player, "/call-off/")
    assert duel.post(player, "/rematch/").url not in (first.url, duel.url)


def test_accepting_offers_the_same_fighter_on_the_same_side(duel, player, rival, vex):
    make_character(player, "Aaron")
    duel.play(player, "Vex", "forfeit")
    form = rematch(duel, rival).get(player).context["join_form"]
    assert (form.character, form.values["side"]) == (vex, "A")


def test_a_gm_who_accepts_brings_every_npc_back(gm, player, vex):
    wolf = make_npc(gm)
    old = begin(gm, Pick(vex, "A"), Pick(wolf, "B", hidden=True, copies=2), gm=gm)
    old.power(gm, "end", winner="B")
    room = rematch(old, player)
    offered = room.get(gm).context["join_form"].values
    room.post(gm, f"/join/?character={wolf.pk}", terms="0", **offered)
    seated = [(seat.name, seat.side, seat.read_entrant().hidden) for seat in room.battle.seats.all()]
    assert seated == [("Vex", "A", False), ("Wolf 1", "B", True), ("Wolf 2", "B", True)]
