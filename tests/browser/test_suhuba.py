"""Suhuba on a phone: a duel from the sheet form to a knockout, and a 2v2 with a thrown spear."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from battles.services.seats import Pick
from characters.models import Character
from tests.battles.room import begin
from tests.browser.conftest import PHONE, assert_accessible
from tests.browser.room import choose, copy_post, play, submit
from tests.characters.cast import make_character

# The dice are real, so these sheets leave them nothing to decide: every attack hits, and no dodge works.
SURE = {"hp": 500, "attack": 40, "magic": 40, "speed": -40, "base_speed": 1}


@pytest.fixture
def enter(community, gm):
    community.system_key = "suhuba"
    community.save()

    def enter_(member, name, side, position="melee", **sheet):
        return Pick(make_character(member, name, SURE | sheet, gm=gm), side, options={"position": position})

    return enter_


def test_a_mage_is_made_with_the_form(open_page, enter, community, player):
    page = open_page(player, PHONE)
    page.goto(reverse("characters:new", args=[community.slug]))
    for label, value in {"Name": "Ila", "Maximum HP": "24", "Base Speed": "22"}.items():
        page.get_by_label(label, exact=True).fill(value)
    page.get_by_label("Weapon").select_option("offensive magic")
    page.get_by_role("button", name="Add spell").click()
    page.get_by_role("combobox", name="Spell 1").select_option("fire 2")
    page.get_by_role("button", name="Save and submit").click()
    expect(page.get_by_text("7 uses")).to_be_visible()
    assert Character.objects.get().name == "Ila"


def test_a_duel_is_played_to_a_knockout(open_page, enter, player, rival):
    ila = enter(player, "Ila", "A", weapon="offensive magic", spells=["fire 1"], initiative=9)
    room = begin(player, ila, enter(rival, "Tor", "B", hp=20))
    ours, theirs = open_page(player, PHONE), open_page(rival, PHONE)
    ours.goto(room.url)
    play(ours, "Fire 1")
    assert "Spell uses: Fire 1 4/5" in copy_post(ours)
    theirs.goto(room.url)
    choose(theirs, "Dodge")
    expect(theirs.get_by_text("Ila's Fire is incoming").first).to_be_visible()
    expect(theirs.get_by_text("Knocks you out")).to_be_visible()
    assert_accessible(theirs)
    submit(theirs)
    assert (room.state.winner, room.state["Tor"].hp) == ("A", 0)


def test_a_team_throws_a_spear_aids_and_fetches(open_page, enter, player, rival):
    room = begin(
        player,
        enter(player, "Oda", "A", weapon="spear", initiative=9),
        enter(rival, "Tor", "B", initiative=6),
        enter(rival, "Tavo", "B", "long", weapon="bow", initiative=3),
        enter(player, "Ila", "A", weapon="offensive magic", spells=["ice 2"]),
    )
    ours, theirs = open_page(player, PHONE), open_page(rival)
    ours.goto(room.url)
    choose(ours, "Attack").get_by_label("Tavo").check()
    submit(ours)
    theirs.goto(room.url)
    play(theirs, "Aid Another")
    choose(theirs, "Attack").get_by_label("Oda").check()
    submit(theirs)
    assert room.state["Tor"].hp < 500
    assert room.state["Oda"].thrown
    ours.goto(room.url)
    play(ours, "Power Up")
    play(ours, "Fetch your weapon")
    assert (room.state["Oda"].thrown, room.state.waiting) == (False, ["Tor"])
