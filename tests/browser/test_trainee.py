"""Trainee d20 on a phone: a duel, a party against NPCs, and a Gummi flight."""

import pytest
from playwright.sync_api import expect

from tests.battles.conftest import faces  # noqa: F401 (a fixture)
from tests.battles.room import stage
from tests.browser.conftest import PHONE, assert_accessible
from tests.browser.room import choose, copy_post, press, submit
from tests.characters.cast import make_npc, use_system


@pytest.fixture
def staged(community, gm, player, rival, request):
    """A demo battle, with these faces loaded."""

    def stage_(number, *loaded):
        request.getfixturevalue("faces").extend(loaded)
        return stage(use_system(community, "trainee").demo().battles[number], gm, [player, rival])

    return stage_


def act(page, room, label, target=None):
    page.goto(room.url)
    form = choose(page, label)
    if target:
        form.get_by_label(target).check()
    submit(page)


def test_a_duel_is_played_to_a_flight(open_page, staged, player, rival):
    room = staged(0, 20, 6, 20, 6, 9)
    tamsin, orrin = open_page(player, PHONE), open_page(rival, PHONE)
    tamsin.goto(room.url)
    choose(tamsin, "Attack").get_by_label("Movement").fill("vaults the bench")
    assert_accessible(tamsin)
    submit(tamsin)
    expect(tamsin.get_by_text("Tamsin moves: vaults the bench.").first).to_be_visible()
    assert copy_post(tamsin).splitlines()[1].endswith("26 / 26")
    act(orrin, room, "Chain spark")
    act(tamsin, room, "Attack")  # leaves 2 HP, and halves 14 Stamina
    act(orrin, room, "Chain spark")  # leaves 3 Stamina, and no adrenaline comes
    act(tamsin, room, "Guard")
    act(orrin, room, "Flee")
    assert (room.state.winner, room.state["Orrin"].hp, room.state["Orrin"].out) == ("A", 2, "fled")


def test_a_party_fights_npcs(open_page, staged, gm, player):
    room = staged(1, 1, 11, 12, 10, 1, 17)
    party, staff = open_page(player, PHONE), open_page(gm)
    act(party, room, "Attack", "Gutter Shade")  # strays onto Orrin, whose Defense stops it
    act(party, room, "Rust", "Bell Brute")
    act(party, room, "Warm hands", "Orrin")
    act(staff, room, "Attack", "Pia")
    state = room.state
    assert (state["Orrin"].hp, state["Bell Brute"].stat("defense"), state["Pia"].hp) == (22, 12, 13)


def test_a_gummi_flight_goes_on_to_a_second_encounter(open_page, staged, gm, player):
    room = staged(2, 20, 1, 9, 14, 20)
    crew, staff = open_page(player, PHONE), open_page(gm)
    act(crew, room, "Fire cannon", "Thorn Skiff")
    act(crew, room, "Charged shot")
    act(crew, room, "Repair")
    act(staff, room, "Fire cannon")
    crew.goto(room.url)
    expect(crew.get_by_text("Cannon 1: Tamsin · Cannon 2: dead · Repairs: Pia", exact=True)).to_be_visible()
    assert_accessible(crew)
    act(crew, room, "Fire cannon")
    assert (room.state.winner, room.state["Marzipan"].hp) == ("Crew", 34)
    make_npc(gm, "Dart", {"ship": True, "hp": 9})
    staff.goto(room.url)
    staff.get_by_role("link", name="Add the next encounter").click()
    staff.get_by_label("Fighter").select_option(label="Dart (NPC)")
    press(staff, "Add Dart")
    expect(staff.get_by_text("Encounter 2", exact=True)).to_be_visible()
    crew.goto(room.url)
    expect(crew.get_by_text("Encounter 2", exact=True)).to_be_visible()
    assert (room.state.waiting, room.state["Marzipan"].hp) == (["Tamsin"], 34)
