import pytest

from battles.models import Status
from battles.rolls.keys import public_keys
from battles.rolls.models import Roll
from battles.services.seats import Pick
from pbpsite.dice.proof.verification import verify
from tests.battles.conftest import IN_JOINING_ORDER
from tests.battles.room import begin
from tests.characters.cast import ability, make_character


def rolls():
    return Roll.objects.exclude(body="").filter(code__isnull=False).count()


def test_an_attack_and_its_defence_deal_the_difference(exchange):
    assert exchange.state["Mira"].hp == 15
    assert exchange.state.waiting == ["Mira"]


def test_a_roll_has_a_permalink_that_verifies_signed_out(duel, player, client):
    duel.play(player, "Vex", "melee", targets=["Mira"])
    address = duel.entries[1].roll.get_absolute_url()
    page = client.get(address).text
    assert "Vex" in page
    assert duel.url in page
    assert verify(client.get(f"{address}.json").content, public_keys()).verdict == "verified"


def test_resent_form_rolls_once(duel, player):
    ticket = duel.ticket()
    answers = [duel.act(player, "Vex", "melee", ticket, targets=["Mira"]) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [302, 302]
    assert (len(duel.entries), rolls()) == (2, 1)


def test_a_stale_form_rolls_nothing_and_keeps_what_was_typed(duel, player, gm):
    ticket = duel.ticket()
    duel.power(gm, "set:Mira", value="pool:hp", to=3)
    response = duel.act(player, "Vex", "melee", ticket, targets=["Mira"])
    assert response.status_code == 409
    assert "The battle moved on" in response.text
    assert rolls() == 0


def test_answers_to_one_attack_do_not_make_each_other_stale(player, rival, gm, mira, faces):
    blast = {"name": "Blast", "mana": 1, "damage": 3, "most_targets": 2}
    mage = make_character(player, "Sol", {"level": 1, "spells": [blast]})
    picks = [Pick(mage, "A"), Pick(mira, "B"), Pick(make_character(gm, "Tam"), "B")]
    room = begin(player, *picks, settings=IN_JOINING_ORDER)
    faces += [20, 2, 2]
    room.play(player, "Sol", "cast:Blast", targets=["Mira", "Tam"])
    first, second = room.ticket(), room.ticket()
    room.act(gm, "Tam", "tank", first)
    room.act(rival, "Mira", "dodge", second)
    assert (room.state["Mira"].hp, room.state["Tam"].hp) == (17, 17)


def test_an_illegal_action_says_why_and_rolls_nothing(duel, player, rival):
    assert "cannot be “Vex”" in duel.act(player, "Vex", "melee", targets=["Vex"]).text
    assert duel.act(rival, "Mira", "melee", targets=["Vex"]).status_code == 409
    assert (len(duel.entries), rolls()) == (1, 0)


def test_nobody_acts_alone_for_a_fighter_that_they_do_not_play(duel, rival, community, make_member):
    assert duel.act(make_member(community, "Cedar"), "Vex", "pass").status_code == 403
    duel.act(rival, "Vex", "pass", why="Too slow")
    assert len(duel.entries) == 1


@pytest.mark.parametrize("broken", [{"based_on": "x"}, {"form_key": ""}, {"nonce": "zz"}])
def test_a_form_without_its_ticket_is_a_bad_request(duel, player, broken):
    assert duel.act(player, "Vex", "pass", duel.ticket() | broken).status_code == 400


def test_a_knockout_ends_the_battle_and_goes_on_both_sheets(duel, player, rival, gm, faces, vex, mira):
    duel.power(gm, "set:Mira", value="pool:hp", to=4)
    faces += [20, 2]
    duel.play(player, "Vex", "melee", targets=["Mira"])
    duel.play(rival, "Mira", "dodge")
    assert (duel.battle.status, duel.battle.summary) == (Status.OVER, "Won by Vex")
    assert (vex.participations.get().result, mira.participations.get().result) == ("won", "lost")
    assert not duel.battle.waits.exists()


def test_a_potion_leaves_the_sheet_when_the_battle_ends_and_returns_with_an_undo(player, gm, mira, community):
    potion = ability(community, 2, name="Potion", consumed=True, targets="self", healing=[{"amount": "5"}])
    drinker = make_character(player, "Tam", abilities=[potion])
    room = begin(player, Pick(drinker, "A"), Pick(mira, "B"), settings=IN_JOINING_ORDER)

    def potions():
        drinker.refresh_from_db()
        return list(drinker.current.kit.values())

    room.play(player, "Tam", "use:Potion", targets=["Tam"])
    assert potions() == [2]
    room.power(gm, "end", winner="A")
    assert potions() == [1]
    room.undo(gm, 1)
    assert (potions(), room.battle.status) == ([2], Status.RUNNING)
