"""From an empty site to a finished battle under each starter, as its owner does it alone on a phone."""

import pytest
from playwright.sync_api import expect

from battles.models import Battle
from pbpsite.accounts.services import setup_path
from tests.browser.conftest import PHONE
from tests.browser.room import copy_post, press, submit, unfolded
from tests.integration.test_journeys import follow, sign_up

SCORES = "Level: 1\nMight: 16\nAgility: 8\nGrit: 8\nWits: 8\nWeapons: Maul (Dice: 4d6; Stat: Might)"
BRAWLER = "Fight: 95\nDodge: 5\nSpeed: 5\nBuild: 1"
BEAST = "Level: 1\nPower: 9\nShell: 1\nSpeed: 5\nMoves: Tackle (Strength: 40; Accuracy: 100; Uses: 9)"
GAMES = {
    "Open table": ("Body: 3\nMax HP: 9", "Max HP: 9"),
    "Skirmish": (SCORES, SCORES),
    "Moves": ("Vigour: 20\nBold: 2", "Harm: 1"),
    "Percentile": (BRAWLER, BRAWLER),
    "Creatures": (BEAST, BEAST),
}


def paste_sheet(page, address, text):
    page.goto(address)
    page.get_by_text("Paste or import").click()
    page.get_by_label("Paste a sheet").fill(text)
    press(page, "Fill in the form")


@pytest.mark.parametrize("game", GAMES)
def test_from_an_empty_site_to_a_finished_battle(game, open_page):
    page, (hero, foe) = open_page(device=PHONE), GAMES[game]
    page.goto(setup_path())
    sign_up(page, "Olive", "Create account")
    follow(page, game)
    page.get_by_label("Name", exact=True).fill("Arena")
    unfolded(page.get_by_label("A GM must approve")).uncheck()
    press(page, "Create community")
    paste_sheet(page, "/c/arena/characters/new/", f"Name: Vex\n{hero}")
    press(page, "Save")
    paste_sheet(page, "/c/arena/bestiary/new/", f"Name: Ogre\n{foe}")
    press(page, "Save")
    page.goto("/c/arena/battles/new/")
    page.get_by_label("Fight as").select_option(label="Vex")
    press(page, "Open the battle")
    press(page, "Add Ogre")
    press(page, "Start the battle")
    expect(page.locator("#room")).to_be_visible()
    while not Battle.objects.get().read_state().over:
        if page.locator("#action h2").inner_text() == "Act":
            page.get_by_label("What you do").fill("A mighty blow")
            page.locator("#action").get_by_label("Body").check()
            page.get_by_role("button", name="Add change").click()
            page.locator("#action").get_by_label("Ogre").check()
            page.get_by_label("Loses").first.fill("9")
        submit(page)
    expect(page.locator(".prompt")).to_contain_text("Won by")
    assert "view battle" in copy_post(page)
