"""What only a browser shows of a room: its polling, its focus and its lobby."""

from playwright.sync_api import expect

from battles.services.seats import Pick
from tests.battles.conftest import IN_JOINING_ORDER
from tests.battles.room import begin
from tests.browser.conftest import assert_accessible
from tests.browser.room import choose, play, press, submit
from tests.characters.cast import make_character, make_npc


def duel(player, rival):
    picks = Pick(make_character(player), "A"), Pick(make_character(rival), "B")
    return begin(player, *picks, settings=IN_JOINING_ORDER)


def test_a_hidden_tab_stops_asking_and_catches_up_when_shown(open_page, gm, player, rival):
    room, page, asked = duel(player, rival), open_page(gm), []
    page.clock.install()
    page.goto(room.url)
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    page.wait_for_load_state("networkidle")
    page.on("request", lambda request: asked.append(request.url))
    room.play(player, "Ash", "pass")
    page.clock.run_for(60_000)
    assert asked == []
    page.evaluate("delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#log")).to_contain_text("Ash: Pass")


def test_focus_follows_the_choice_and_then_the_result(open_page, player, rival):
    page = open_page(player)
    page.goto(duel(player, rival).url)
    expect(choose(page, "Pass").get_by_role("heading")).to_be_focused()
    submit(page)
    expect(page.locator("#status")).to_be_focused()


def test_a_gm_adds_a_pack_without_leaving_the_lobby(open_page, gm):
    make_npc(gm)
    page = open_page(gm)
    page.goto("/c/arena/battles/new/")
    press(page, "Open the battle")
    page.get_by_label("How many").fill("10")
    page.evaluate("window.stayed = true")
    press(page, "Add Wolf")
    expect(page.locator(".rows").get_by_text("Wolf 10", exact=True)).to_be_visible()
    assert page.evaluate("window.stayed")
    assert_accessible(page)


def test_the_headers_count_follows_the_battle(open_page, player, rival):
    room, page = duel(player, rival), open_page(player)
    page.goto(room.url)
    expect(page.locator("#waiting .count")).to_have_text("1")
    play(page, "Pass")
    expect(page.locator("#waiting .count")).to_have_count(0)
    room.play(rival, "Birch", "pass")
    expect(page.locator("#waiting .count")).to_have_text("1")
