from playwright.sync_api import expect

from battles.services.seats import Pick
from tests.battles.room import begin
from tests.browser.conftest import PHONE
from tests.browser.room import press
from tests.characters.cast import make_character


def test_two_players_give_time_and_pause_without_a_gm(open_page, player, rival):
    pair = [Pick(make_character(player, "Vex"), "A"), Pick(make_character(rival, "Mira"), "B")]
    room = begin(player, *pair, settings={"order": "agreed"}, deadline_hours=24)
    ash, birch = open_page(player, PHONE), open_page(rival, PHONE)
    ash.goto(room.url)
    ash.get_by_role("link", name="Fix a mistake").click()
    ash.get_by_role("link", name="Pause").click()
    ash.get_by_label("Reason").fill("Exams")
    press(ash, "Ask for this")

    birch.goto(room.url)
    press(birch, "Give Ash more time")
    expect(birch.locator("#log")).to_contain_text("Ash is given more time.")
    press(birch, "Agree")
    expect(birch.locator("#log")).to_contain_text("Agreed by Birch.")
    expect(birch.locator("#status")).to_contain_text("Paused")
