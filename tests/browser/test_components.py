import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP, PHONE, assert_accessible

pytestmark = pytest.mark.urls("tests.look.specimen_site")


@pytest.fixture
def specimen(open_page):
    def open_(**options):
        page = open_page(**options)
        page.goto("/specimen/")
        return page

    return open_


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_every_component_is_accessible_even_when_refused(specimen, device):
    page = specimen(device=device)
    page.get_by_label("Strength").fill("lots")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_label("Strength")).to_be_focused()
    assert_accessible(page)


@pytest.mark.parametrize("scripts", [True, False])
def test_rows_are_added_and_removed_and_enter_saves(specimen, scripts):
    page = specimen(java_script_enabled=scripts)
    page.get_by_label("Strength").fill("9")
    page.get_by_role("button", name="Add weapon").click()
    expect(page.get_by_role("group", name="Weapon 3")).to_be_focused()
    page.get_by_role("group", name="Weapon 3").get_by_label("Name").fill("Club")
    page.get_by_role("button", name="Remove weapon 1").click()
    expect(page.get_by_role("group", name="Weapon 2").get_by_label("Name")).to_have_value("Club")
    expect(page.get_by_text("Saved")).to_have_count(0)
    expect(page.get_by_label("Strength")).to_have_value("9")
    page.get_by_label("Strength").press("Enter")
    expect(page.get_by_text("Saved")).to_be_visible()


def test_the_summary_follows_the_form_and_leaves_the_focus_alone(specimen):
    page = specimen()
    page.get_by_label("Strength").fill("12")
    expect(page.get_by_text("Strength is 12, with 2 weapons")).to_be_visible()
    expect(page.get_by_label("Strength")).to_be_focused()
    page.get_by_role("button", name="Remove weapon 1").click()
    expect(page.get_by_text("Strength is 12, with 1 weapons")).to_be_visible()


def test_targets_are_picked_in_order_one_menu_at_a_time(specimen):
    page = specimen(device=PHONE)
    page.get_by_label("2nd").select_option("")
    expect(page.get_by_label("3rd")).to_be_hidden()
    page.get_by_label("2nd").select_option("b")
    page.get_by_label("3rd").select_option("a")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved c,b,a")).to_be_visible()


def test_copying_works_without_the_clipboard_api_as_on_plain_http(specimen):
    page = specimen()
    page.evaluate("window.board = navigator.clipboard; delete Navigator.prototype.clipboard")
    page.get_by_role("button", name="Copy post").click()
    expect(page.locator("#announcer")).to_have_text("Copied")
    assert page.evaluate("board.readText()") == "**Ash** hits\n& wins"


def test_without_scripts_the_text_is_there_to_select(specimen):
    page = specimen(java_script_enabled=False)
    expect(page.get_by_role("button", name="Copy post")).to_be_hidden()
    expect(page.get_by_label("The text as Markdown")).to_be_visible()


def test_times_are_in_the_readers_zone(specimen):
    page = specimen(timezone_id="Asia/Tokyo", locale="en-GB")
    page.clock.set_fixed_time("2031-01-01")
    page.reload()
    expect(page.locator("time")).to_have_text("2 Mar 2030, 08:05")


def test_a_failed_request_says_so(specimen):
    page = specimen()
    page.evaluate("() => { console.error = () => {} }")  # htmx logs the failure too
    page.route("/specimen/", lambda route: route.fulfill(status=403, content_type="text/plain", body="No."))
    page.get_by_role("button", name="Add weapon").click()
    expect(page.get_by_role("alert")).to_have_text("No.")


def test_a_double_click_sends_a_form_once(specimen):
    page, sent = specimen(), []
    page.route("/specimen/", lambda route: (sent.append(route.request), route.fulfill(status=204)))
    for _ in range(2):
        page.get_by_role("button", name="Save").click(no_wait_after=True)
    page.goto("/keys.json")
    assert len(sent) == 1
