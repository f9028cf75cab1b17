"""What was typed survives, and a double tap does one thing."""

import re

import pytest
from playwright.sync_api import expect

from tests.battles.room import stage
from tests.browser.conftest import PHONE
from tests.browser.room import choose, submit
from tests.characters.cast import use_system
from tests.conftest import PASSWORD

NEW_SHEET = "/c/arena/characters/new/"
POLL = "document.getElementById('poller').dispatchEvent(new Event('shown'))"


@pytest.fixture
def in_room(open_page, community, gm, player, rival):
    def enter(system, number=0):
        room = stage(use_system(community, system).demo().battles[number], gm, [player, rival])
        page = open_page(player if room.state.waiting[0] == room.state.fighters[0].name else rival)
        page.goto(room.url)
        return page, room

    return enter


def slow_down(page):
    conditions = {"offline": False, "latency": 300, "downloadThroughput": -1, "uploadThroughput": -1}
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", conditions)


def tap(form, move):
    form.get_by_role("button", name=re.compile(f"^{move} ")).click()


def test_quick_taps_build_a_combo_that_comes_back_with_its_preview_after_the_rule(in_room):
    page, room = in_room("shin")
    form = choose(page, "Combo")
    slow_down(page)
    tap(form, "Slash")
    tap(form, "Slash")
    expect(form.get_by_label("Move 2", exact=True)).to_have_value("Slash")
    expect(page.locator("#forecast")).to_contain_text("Slash 2 times. 84 damage")
    preview = page.locator("#forecast").text_content()
    form.get_by_role("link", name="Rule").click()
    page.wait_for_url("**/rules/**")
    page.go_back()
    expect(form.get_by_label("Move 2", exact=True)).to_have_value("Slash")
    expect(page.locator("#forecast")).to_have_text(preview)
    submit(page)
    assert 480 - room.state["Jory"].hp in (84, 168)  # without or with a critical


def test_movement_follows_a_change_of_action_and_both_survive_back(in_room):
    page, _ = in_room("trainee")
    choose(page, "Attack").get_by_label("Movement").fill("vaults the bench")
    form = choose(page, "Guard")
    expect(form.get_by_label("Movement")).to_have_value("vaults the bench")
    form.get_by_role("link", name="Rule").click()
    page.wait_for_url("**/rules/**")
    page.go_back()
    expect(form.locator("h2")).to_have_text("Guard")
    expect(form.get_by_label("Movement")).to_have_value("vaults the bench")


def test_typing_while_a_polls_news_is_on_its_way_is_kept(in_room, gm):
    page, room = in_room("trainee")
    movement = choose(page, "Attack").get_by_label("Movement")
    movement.fill("vaults")
    slow_down(page)
    with page.expect_request("**/refresh/**"):
        room.power(gm, "add_effect:Tamsin", name="Burn", turns=3, damage=1)
        page.evaluate(POLL)
    movement.fill("vaults the bench")
    expect(page.locator("[name=based_on]")).to_have_value(str(room.battle.head))
    expect(movement).to_have_value("vaults the bench")


def test_a_form_whose_reply_was_lost_is_done_once_after_back(open_page, player):
    page = open_page(player)
    page.goto("/c/arena/members/tokens/")
    page.get_by_label("Name").fill("Bot")

    def lose_the_reply(route):
        route.fetch()
        route.fulfill(status=502, body="Bad gateway")

    page.route("**/tokens/", lose_the_reply, times=1)
    page.locator("form.card button").click()
    expect(page.get_by_text("Bad gateway")).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Name")).to_have_value("Bot")
    with page.expect_navigation():
        page.locator("form.card button").click()
    assert player.api_tokens.count() == 1


def test_a_double_tap_on_confirm_plays_one_action(in_room):
    page, room = in_room("suhuba")
    head = room.battle.head
    choose(page, "Move out" if page.get_by_text("Move out", exact=True).count() else "Move in")
    submit(page)
    # Wherever the reply puts its Confirm, the second tap is aimed there.
    box = page.locator("#action button.primary").bounding_box()
    page.mouse.click(box["x"] + 20, box["y"] + 10)
    page.wait_for_timeout(400)
    assert room.battle.entries.filter(number__gt=head, author__isnull=False).count() == 1


def test_without_scripts_a_button_that_has_just_arrived_lets_a_tap_pass(open_page, gm):
    page = open_page(gm, java_script_enabled=False)
    page.goto("/c/arena/members/tokens/")
    button = page.locator("form.card button")
    # A copy arrives now, however long the page took to load.
    at_first = """(button) => {
      button.replaceWith((button = button.cloneNode(true)));
      return getComputedStyle(button).pointerEvents;
    }"""
    assert button.evaluate(at_first) == "none"
    page.get_by_label("Name").fill("Bot")
    button.click()
    expect(page.get_by_role("button", name="Revoke Bot")).to_be_visible()


def test_typing_while_rows_are_on_their_way_is_kept_and_so_is_a_sheet_through_a_sign_in(open_page, player):
    page = open_page(player)
    page.goto(NEW_SHEET)
    page.locator("[name=name]").fill("Wren")
    add, names = (
        page.get_by_role("button", name="Add weapon"),
        page.locator("[name=weapons-0-name], [name=weapons-1-name]"),
    )
    add.click()
    names.first.fill("Club")
    slow_down(page)
    add.click()
    names.first.fill("Axe")
    names.nth(1).fill("Bow")
    page.get_by_role("button", name="Remove weapon 1").click()
    expect(names.first).to_have_value("Axe")
    names.nth(1).fill("Longbow")
    expect(names).to_have_count(1)
    expect(names).to_have_value("Longbow")
    page.context.clear_cookies(name="sessionid")
    page.get_by_role("button", name="Save as a draft").click()
    page.get_by_label("Name").fill("Ash")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.locator("[name=name]")).to_have_value("Wren")
    expect(names).to_have_value("Longbow")
    assert PASSWORD not in page.evaluate("JSON.stringify(sessionStorage)")
    page.goto("/c/arena/")
    page.goto(NEW_SHEET)
    expect(page.locator("[name=name]")).to_have_value("")


def test_a_proxys_error_clears_once_the_site_is_back(in_room):
    page, _ = in_room("trainee")
    page.wait_for_load_state("networkidle")
    page.evaluate("console.error = () => {}")  # htmx logs the failure that is being asked for
    page.route("**/news/**", lambda route: route.fulfill(status=502), times=1)
    page.evaluate(POLL)
    expect(page.locator("#toast")).to_contain_text("not answering")
    page.evaluate(POLL)
    expect(page.locator("#toast")).to_be_empty()


def test_large_text_does_not_push_the_header_or_the_stats_off_a_phone(open_page, in_room, gm, player):
    in_room("ezarion")
    page = open_page(gm, PHONE, bypass_csp=True)
    page.goto(player.characters.first().get_absolute_url())
    page.add_style_tag(content="html { font-size: 200% }")
    too_wide = (
        "(all) => all.filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.outerHTML)"
    )
    assert page.locator(".masthead, .figures, .figures > div").evaluate_all(too_wide) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
