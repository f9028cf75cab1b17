"""A GM prepares an encounter and weighs it, and a player fights it alone."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE, assert_accessible
from tests.browser.room import press
from tests.characters.cast import make_character, make_npc


def test_from_a_gms_idea_to_a_players_first_move(open_page, gm, player, monkeypatch):
    monkeypatch.setattr("pbpsite.rulesets.simulations.BATTLES", 40)
    make_npc(gm)
    make_character(player, "Vex", {"level": 1, "strength": 2, "resolve": 2})
    page = open_page(gm)
    page.goto("/c/arena/encounters/new/")
    page.get_by_label("Title").fill("Wolves at the ford")
    press(page, "Save and add NPCs")
    press(page, "Add Wolf")
    press(page, "Publish to players")
    expect(page.locator(".eyebrow")).to_have_text("Published")
    assert_accessible(page)
    page.get_by_role("link", name="Who would win?").click()
    press(page, "Try this party")
    expect(page.locator("#simulation")).to_contain_text("From 40 fights")
    assert_accessible(page)

    phone = open_page(player, PHONE)
    phone.goto("/c/arena/encounters/")
    phone.get_by_role("link", name="Wolves at the ford").click()
    assert_accessible(phone)
    press(phone, "Fight it alone")
    expect(phone.locator("#action")).to_be_visible()
    expect(phone.locator("#status")).to_contain_text("Vex")
