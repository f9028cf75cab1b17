from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.conftest import PASSWORD


def test_a_newcomer_on_a_phone_joins_from_a_link_without_javascript(open_page, private_community, owner):
    desk = open_page(owner)
    desk.goto("/c/arena/members/")
    desk.get_by_role("button", name="Make an invitation link").click()
    desk.get_by_role("button", name="Copy").click()

    phone = open_page(device=PHONE, java_script_enabled=False)
    phone.goto(desk.evaluate("navigator.clipboard.readText()"))
    phone.get_by_label("Name").fill("Rowan")
    phone.get_by_label("Password").fill(PASSWORD)
    phone.get_by_role("button", name="Create account and join").click()
    expect(phone.get_by_text("Welcome to Arena.")).to_be_visible()

    desk.reload()
    desk.get_by_role("link", name="Manage Rowan").click()
    desk.once("dialog", lambda dialog: dialog.accept())
    desk.get_by_role("button", name="Ban").click()
    expect(desk.get_by_text("Rowan is banned.")).to_be_visible()
    assert phone.reload().status == 403


def test_the_browsers_time_zone_is_offered_but_never_replaces_a_chosen_one(open_page, player):
    page = open_page(player, timezone_id="Australia/Sydney")
    page.goto("/c/arena/members/away/")
    expect(page.get_by_label("Your time zone")).to_have_value("Australia/Sydney")
    page.get_by_label("Your time zone").select_option("Europe/Paris")
    page.get_by_role("button", name="Save").click()
    page.goto("/account/time-zone/")
    expect(page.get_by_label("Your time zone")).to_have_value("Europe/Paris")
