from playwright.sync_api import expect

from battles.services.seats import Pick
from characters.models import Character
from tests.battles.room import begin
from tests.browser.conftest import PHONE
from tests.browser.room import press
from tests.characters.cast import make_npc

NEW = "/c/arena/characters/new/"


def approve_what_waits(page):
    page.goto("/c/arena/characters/")
    page.locator("li.row a").click()
    press(page, "Approve")


def test_a_character_goes_from_level_0_to_6(open_page, community, player, gm):
    community.level_questions, community.min_story_words = ["What did you learn?"], 5
    community.save()
    phone, desk = open_page(player, PHONE), open_page(gm)
    phone.goto(NEW)
    phone.get_by_label("Name").fill("Wren")
    phone.get_by_label("Strength").fill("3")
    expect(phone.locator(".strip")).to_contain_text("Points left 2")
    expect(phone.locator("#summary")).to_contain_text("over level 1's cap of 2")
    phone.get_by_label("Strength").fill("2")
    press(phone, "Save and submit")
    expect(phone.locator(".tagline")).to_have_text("Level 0 Citizen")

    for title in ("1 Adventurer", "2 Apprentice", "3 Adept", "4 Master", "5 Legend"):
        approve_what_waits(desk)
        phone.reload()
        expect(phone.locator(".tagline")).to_have_text(f"Level {title}")
        phone.get_by_role("link", name="Apply for level").click()
        if title != "5 Legend":
            phone.get_by_label("What did you learn?").fill("Patience")
            press(phone, "Send the application")

    expect(phone.get_by_text("The trial comes first")).to_be_visible()
    wren, warden = Character.objects.get(), make_npc(gm, "Warden", {"level": 5})
    begin(gm, Pick(wren, "A"), Pick(warden, "B"), gm=gm).play(gm, "Warden", "forfeit")
    phone.reload()
    phone.get_by_label("What did you learn?").fill("Humility")
    phone.get_by_label("The story").fill("Too short")
    press(phone, "Send the application")
    expect(phone.get_by_text("2 of the 5 words")).to_be_visible()
    phone.get_by_label("The story").fill("The warden knelt at dawn.")
    press(phone, "Send the application")
    approve_what_waits(desk)
    phone.reload()
    expect(phone.locator(".tagline")).to_have_text("Level 6 Demi-God")


def test_a_pasted_sheet_is_reviewed_and_saved_without_javascript(open_page, player):
    page = open_page(player, java_script_enabled=False)
    page.goto(NEW)
    page.get_by_text("Paste or import a sheet").click()
    page.get_by_label("Paste a sheet").fill("[b]Name:[/b] Wren\n[b]STR:[/b] 2\nEyes: grey")
    press(page, "Fill in the form")
    expect(page.get_by_label("Other details")).to_have_value("Eyes: grey")
    press(page, "Add weapon")
    page.locator("[name=weapons-0-name]").fill("Sling")
    press(page, "Save and submit")
    sheet = Character.objects.get().edit.sheet
    assert (sheet["strength"], sheet["weapons"][0]["name"]) == (2, "Sling")
