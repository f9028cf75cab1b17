"""Adding NPCs in numbers."""

from django.utils import timezone

from battles.services import lobby
from tests.battles.room import Room
from tests.characters.cast import make_npc, use_system


def test_several_of_one_kind_join_at_once_and_the_next_stand_with_them(gm):
    room, wolf = Room(lobby.open_battle(gm, lobby.Terms("The Den"), timezone.now()).pk), make_npc(gm)
    room.post(gm, f"/join/?character={wolf.pk}", side="A", copies=3, terms="0")
    assert [seat.name for seat in room.battle.seats.all()] == ["Wolf 1", "Wolf 2", "Wolf 3"]
    assert room.get(gm).context["join_form"].values["side"] == "A"


def test_several_latecomers_each_get_a_name_and_a_turn(duel, gm):
    duel.post(gm, f"/join/?character={make_npc(gm).pk}", side="C", copies=2)
    assert duel.state.order == ["Vex", "Mira", "Wolf 1", "Wolf 2"]


def test_one_form_leaves_orders_for_all_my_npcs(duel, gm):
    duel.post(gm, f"/join/?character={make_npc(gm).pk}", side="C", copies=2)
    duel.post(gm, "/orders/", all="on")
    assert [seat.name for seat in duel.battle.seats.all() if seat.orders] == ["Wolf 1", "Wolf 2"]


def test_an_npc_can_go_by_another_name(duel, gm, player):
    duel.post(gm, f"/join/?character={make_npc(gm).pk}", side="B", copies=2, called="Shadow")
    assert duel.state.order == ["Vex", "Mira", "Shadow 1", "Shadow 2"]
    page = duel.get(player).text
    assert "Shadow 2 joins the battle beside Mira and Shadow 1." in page
    assert "Wolf" not in page


def test_the_lobby_says_whose_stats_will_be_hidden(gm):
    room, wolf = Room(lobby.open_battle(gm, lobby.Terms("The Den"), timezone.now()).pk), make_npc(gm)
    for hidden in (True, False):
        room.post(gm, f"/join/?character={wolf.pk}", side="A", hidden=hidden, terms="0")
    assert room.get(gm).text.count("· Stats hidden") == 1


def test_the_lobby_says_where_an_npc_will_stand(gm, community):
    use_system(community, "shin")
    room = Room(lobby.open_battle(gm, lobby.Terms("The Road", {"field": 100}), timezone.now()).pk)
    wolf = make_npc(gm, "Wolf", {"hp": 50})
    room.post(gm, f"/join/?character={wolf.pk}", side="A", position=40, terms="0")
    assert "· Position in feet: 40\n" in room.get(gm).text
