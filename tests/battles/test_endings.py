"""What a battle's ending leaves on the record, and in its characters' other battles."""

import pytest
from django.utils import timezone

from battles.models import Status, Wait
from battles.services import lobby
from battles.services.log.entry_context import EntryContext
from battles.services.seats import Pick
from tests.battles.conftest import IN_JOINING_ORDER
from tests.battles.room import Room, begin, stage
from tests.characters.cast import address, make_character, text, use_system


def test_a_forfeit_is_recorded_even_if_the_party_wins(gm, player, rival, vex, mira, ogre, client):
    room = begin(gm, Pick(vex, "A"), Pick(mira, "A"), Pick(ogre, "B"), gm=gm, settings=IN_JOINING_ORDER)
    room.play(player, "Vex", "forfeit")
    room.power(gm, "end", winner="A")
    assert [each.participations.get().result for each in (vex, mira)] == ["forfeited", "won"]
    assert "Forfeited" in client.get(vex.get_absolute_url()).text


def test_a_flight_ends_once_and_not_after_each_encounter(community, gm, player):
    room = stage(use_system(community, "trainee").demo().battles[2], gm, [player])
    crew = room.state["Tamsin"].side
    for enemy in room.state.enemies(room.state["Tamsin"]):
        room.power(gm, f"set:{enemy.name}", value="pool:hp", to=0)
    record = player.characters.get(name="Tamsin").participations
    assert (room.state.winner, room.battle.status, record.finished().count()) == (crew, Status.RUNNING, 0)
    assert Wait.objects.get(member=gm).text == "Add the next encounter, or end the battle."
    room.power(gm, "end", winner=crew)
    assert (room.battle.status, record.get().result) == (Status.OVER, "won")
    assert player.user.notices.filter(text__contains="is over").count() == 1


def test_a_ticket_spent_in_one_battle_leaves_the_other_which_can_still_end(gm, player, rival, mira):
    tam = make_character(player, "Tam", {"level": 1, "death_tickets": 1}, gm=gm)
    lethal = IN_JOINING_ORDER | {"lethal": True}
    first, second = (begin(gm, Pick(tam, "A"), Pick(mira, "B"), gm=gm, settings=lethal) for _ in range(2))
    first.play(player, "Tam", "forfeit")
    first.play(rival, "Mira", "kill:Tam")
    first.play(player, "Tam", "ticket", wound="A limp")
    assert second.state["Tam"].tickets == 0
    first.undo(gm, 2)
    assert second.state["Tam"].tickets == 1
    first.play(player, "Tam", "ticket", wound="A limp")
    second.play(player, "Tam", "forfeit")
    second.play(rival, "Mira", "kill:Tam")
    assert (second.battle.status, second.state["Tam"].fate) == (Status.OVER, "dead")
    assert second.get(player).status_code == 200


@pytest.mark.parametrize("other", ["under way", "in its lobby", "opened later", "undone"])
@pytest.mark.parametrize("first_ends", [False, True])
def test_one_ticket_never_saves_a_life_in_two_battles(other, first_ends, gm, player, rival, vex, mira):
    tam, now = make_character(player, "Tam", {"level": 1, "death_tickets": 1}, gm=gm), timezone.now()
    lethal, duel = IN_JOINING_ORDER | {"lethal": True}, (Pick(tam, "A"), Pick(mira, "B"))
    first = begin(gm, Pick(vex, "A"), *duel, gm=gm, settings=lethal)
    if other == "in its lobby":
        second = Room(lobby.open_battle(gm, lobby.Terms("Later", lethal, True), now, gm=gm).pk)
        for pick in duel:
            lobby.join(second.battle, pick, "0", EntryContext(pick.character.member), now)
    elif other != "opened later":
        second = begin(gm, *duel, gm=gm, settings=lethal)
        second.play(player, "Tam", "pass")
    for name in ("Vex", "Tam"):
        first.play(player, name, "forfeit")
    first.play(rival, "Mira", "kill:Tam")
    first.play(player, "Tam", "ticket", wound="A limp")
    if first_ends:
        first.play(rival, "Mira", "spare:Vex")
    assert (first.battle.status == Status.OVER) == first_ends
    if other == "in its lobby":
        lobby.start(second.battle, EntryContext(gm), now)
    elif other == "opened later":
        second = begin(gm, *duel, gm=gm, settings=lethal)
    elif other == "undone":
        second.undo(gm, 0)
    assert second.state["Tam"].tickets == 0
    first.undo(gm, 3)
    assert second.state["Tam"].tickets == 1


@pytest.fixture
def handed_on(duel, gm, gm_client, player, vex, make_member):
    """Ash left orders and finished the duel. Vex is now Cedar's."""
    duel.post(player, "/orders/", defence="tank")
    duel.power(gm, "end", winner="A")
    gm_client.post(address(vex, "hand-over"), {"member": make_member(gm.community, "Cedar").pk})
    return duel


def test_a_characters_last_player_leaves_no_orders_for_the_next(handed_on, player, vex):
    vex.refresh_from_db()
    assert vex.orders is None
    handed_on.post(player, "/orders/", defence="dodge")
    vex.refresh_from_db()
    assert vex.orders is None


def test_an_undo_does_not_give_a_character_back_to_its_last_player(handed_on, gm, gm_client, player, vex):
    assert "Vex is now Cedar's" in text(handed_on.undo(gm, 0))
    gm_client.post(address(vex, "hand-over"), {"member": player.pk})
    handed_on.undo(gm, 0)
    assert handed_on.battle.status == Status.RUNNING
