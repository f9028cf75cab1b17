from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from battles.models import Kind, Wait
from battles.presenters.posts import post_with
from battles.services.lobby import Terms, open_battle
from characters.models import Character
from tests.battles.room import Room


def test_an_attack_takes_one_visit(duel, player, rival, faces):
    duel.post(rival, "/orders/", defence="dodge")
    faces += [13, 8]
    duel.play(player, "Vex", "melee", targets=["Mira"])
    defence = duel.entries[-1]
    assert (duel.state["Mira"].hp, defence.kind, defence.roll.stream.member) == (15, Kind.ORDER, rival)
    assert Wait.objects.get().text == "Your move as Mira."
    assert rival.user.notices.get().text == "The Bridge: Your move as Mira."
    assert "Standing order" in post_with(duel.battle, duel.entries[1])["plain"]


def test_new_orders_answer_what_is_already_waiting(duel, player, rival):
    duel.play(player, "Vex", "melee", targets=["Mira"])
    duel.post(rival, "/orders/", defence="tank")
    assert duel.entries[-1].kind == Kind.ORDER


def test_orders_are_seen_by_their_owner_alone(duel, player, rival, gm):
    duel.post(rival, "/orders/", defence="dodge", luck=737)
    assert 'value="737"' in duel.get(rival, "/orders/").text
    for other in (player, gm):
        assert duel.get(other, "/orders/?as=Mira").status_code == 403
        assert b"737}" not in duel.get(other, ".json").getvalue()
    assert len(duel.entries) == 1


def test_an_undo_does_not_set_them_off_again(duel, player, rival, gm):
    duel.post(rival, "/orders/", defence="dodge")
    duel.play(player, "Vex", "melee", targets=["Mira"])
    duel.undo(gm, 1)
    assert duel.entries[-1].kind == Kind.UNDO


def test_they_belong_to_the_character_and_carry_into_its_next_battle(make_duel, player, rival, mira):
    make_duel().post(rival, "/orders/", defence="dodge")
    second = make_duel()
    second.play(player, "Vex", "melee", targets=["Mira"])
    assert (second.entries[-1].kind, second.entries[-1].read_words().label) == (Kind.ORDER, "Dodge")


@pytest.mark.parametrize(("answer", "defence"), [("usual", "best"), ("ask", None)])
def test_joining_asks_once(answer, defence, player, rival, mira):
    first, second = (Room(open_battle(player, Terms("Open", {}, True), timezone.now()).pk) for _ in range(2))
    assert first.get(rival).context["join_form"].typed["answering"] == "usual"
    first.post(rival, f"/join/?character={mira.pk}", terms=0, answering=answer)
    assert first.battle.seats.get().orders.get("defence") == defence
    assert "When I have to react" not in second.get(rival).text


def test_the_upgrade_gives_a_character_the_orders_of_its_last_battle(make_duel, mira, vex):
    for defence in ("tank", "dodge", None):
        make_duel().battle.seats.filter(name="Mira").update(orders=defence and {"defence": defence})
    import_module("battles.migrations.0015_orders_of_old_seats").give_to_characters(apps, None)
    assert dict(Character.objects.values_list("name", "orders")) == {
        "Mira": {"defence": "dodge"},
        "Vex": None,
    }
