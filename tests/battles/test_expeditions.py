from fractions import Fraction

import pytest
from django.utils import timezone

from battles.models import Battle
from battles.services import lobby
from battles.services.log.entry_context import EntryContext
from battles.services.seats import Pick
from pbpsite.api import services
from tests.battles.room import Room, begin
from tests.characters.cast import text
from tests.conftest import signed_in_client


@pytest.fixture
def first(community, gm, vex, mira, ogre):
    """Vex and Mira have beaten an Ogre. Vex is left with 9 HP of 24."""
    community.has_expeditions = True
    community.save()
    room = begin(gm, Pick(vex, "A"), Pick(mira, "A"), Pick(ogre, "B"), gm=gm, settings={"order": "agreed"})
    set_hp(room, gm, "Vex", 9)
    room.power(gm, "end", winner="A")
    return room


def set_hp(room, gm, name, hp):
    room.power(gm, f"set:{name}", value="pool:hp", to=hp)
    assert room.state[name].hp == Fraction(hp)


def press_on(room, who):
    return Room(room.post(who, "/press-on/").url.removeprefix("/b/"))


def refusal(room, who, path):
    return text(signed_in_client(who).post(room.url + path, follow=True))


def start(room, gm, ogre):
    lobby.join(room.battle, Pick(ogre, "B"), "0", EntryContext(gm), timezone.now())
    lobby.start(room.battle, EntryContext(gm), timezone.now())
    return room


def test_wounds_are_shown_carried_and_put_on_the_record(first, gm, ogre, vex, client):
    second = press_on(first, gm)
    assert press_on(first, gm).id == second.id
    assert "HP at 9" in text(client.get(second.url))
    assert "HP at 9" in text(client.get(vex.get_absolute_url()))
    start(second, gm, ogre)
    assert (second.state["Vex"].hp, second.state["Mira"].hp) == (9, 20)
    assert "Vex carries from the last battle: HP at 9." in [
        each.text for each in second.entries[0].read_words().lines
    ]


def test_the_party_is_told_why_someone_stays_behind(first, gm, player, vex):
    vex.versions.update(sheet=vex.approved.sheet | {"strength": 99})
    assert [seat.name for seat in press_on(first, gm).battle.seats.all()] == ["Mira"]
    for member in (gm, player):
        assert "Vex's sheet is not legal." in member.user.notices.latest("pk").text


def test_a_community_without_expeditions_sees_none(duel, gm):
    duel.power(gm, "end", winner="A")
    assert "Press on" not in text(duel.get(gm))
    assert "has no expeditions" in refusal(duel, gm, "/press-on/")


def test_leaving_sitting_out_or_fighting_elsewhere_heals_nothing(first, gm, player, vex, ogre):
    second = press_on(first, gm)
    second.post(player, f"/seats/{second.battle.seats.get(name='Vex').pk}/leave/")
    start(second, gm, ogre).power(gm, "end", winner="A")
    aside = begin(gm, Pick(vex, "A"), Pick(ogre, "B"), gm=gm)
    aside.power(gm, "end", winner="A")
    assert "is on another expedition" in refusal(aside, player, "/press-on/")
    third = press_on(second, gm)
    lobby.challenge(third.battle, gm, player, timezone.now())
    lobby.join(third.battle, Pick(vex, "A"), "0", EntryContext(player), timezone.now())
    assert start(third, gm, ogre).state["Vex"].hp == 9


def test_whoever_was_out_stays_behind_until_a_rest(first, gm, player, vex, ogre):
    first.undo(gm, 0)
    set_hp(first, gm, "Vex", 0)
    first.power(gm, "end", winner="A")
    second = press_on(first, gm)
    assert [seat.name for seat in second.battle.seats.all()] == ["Mira"]
    lobby.challenge(second.battle, gm, player, timezone.now())
    join = f"/join/?character={vex.pk}"
    assert "until the party rests" in text(second.post(player, join, terms=0, side="A"))
    second.post(gm, "/rest/")
    assert second.post(player, join, terms=0, side="A").status_code == 302


def test_only_its_gm_gives_a_rest_which_reaches_the_lobby(first, gm, player, rival, ogre):
    second = press_on(first, gm)
    for member in (player, rival):
        assert "needs the word of Gale" in refusal(second, member, "/rest/")
    assert "has rested" in refusal(second, gm, "/rest/")
    assert start(second, gm, ogre).state["Vex"].hp == 24


def test_with_no_gm_a_rest_takes_the_whole_party(first, player, rival):
    Battle.objects.update(gm=None)
    second = press_on(first, player)
    assert [seat.accepts_terms for seat in second.battle.seats.all()] == [True, False]
    assert "needs the word of Birch" in refusal(second, player, "/rest/")
    assert "has rested" in refusal(second, rival, "/rest/")


def test_there_is_no_rest_during_a_battle(first, gm, ogre):
    assert "cannot rest until" in refusal(start(press_on(first, gm), gm, ogre), gm, "/rest/")


def test_undoing_the_ending_calls_off_a_lobby_but_not_a_battle_under_way(first, gm, ogre):
    second = press_on(first, gm)
    first.undo(gm, 0)
    assert second.battle.status == "cancelled"
    set_hp(first, gm, "Vex", 5)
    first.power(gm, "end", winner="A")
    assert start(press_on(first, gm), gm, ogre).state["Vex"].hp == 5
    assert "has begun with what this battle left" in text(first.undo(gm, 0))


def test_a_bot_reads_what_is_carried(first, gm, vex, client):
    press_on(first, gm)
    token = services.issue_token(gm, "Bot", timezone.now())
    reply = client.get("/api/v1/expeditions/", headers={"Authorization": f"Bearer {token}"}).json()
    assert reply["expeditions"][0]["party"][0] == {"character": vex.pk, "name": "Vex", "carries": "HP at 9"}


def test_the_gm_who_must_add_the_foes_hears_that_a_player_has_pressed_on(first, gm, player):
    second = press_on(first, player)
    assert gm.user.notices.filter(url=second.url, text__startswith="Ash presses on").exists()
