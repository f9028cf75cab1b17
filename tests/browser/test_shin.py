"""Shin on a phone: a duel, and a split combo on a field."""

import re

from playwright.sync_api import expect

from tests.battles.conftest import faces  # noqa: F401 (a fixture)
from tests.battles.room import stage
from tests.browser.conftest import PHONE, assert_accessible
from tests.browser.room import choose, copy_post, play, press, submit, unfolded
from tests.characters.cast import use_system


def add_move(form, row, move, target=None):
    form.get_by_role("button", name=re.compile(f"^{move} ")).click()
    expect(form.get_by_label(f"Move {row + 1}", exact=True)).to_have_value(move)
    expect(form.locator(".htmx-settling")).to_have_count(0)
    if target:
        form.get_by_label(f"Move {row + 1}: target").select_option(target)


def use_power(page, room, label, values):
    page.goto(f"{room.url}/tools/")
    unfolded(page.get_by_role("link", name=label, include_hidden=True)).click()
    for field, value in {**values, "Reason": "For the story"}.items():
        page.get_by_label(field, exact=True).fill(value)
    press(page, "Put it on the record")
    expect(page.locator("#room")).to_be_visible()


def test_a_focused_combo_meets_a_defender(open_page, community, gm, player, rival):
    room = stage(use_system(community, "shin").demo().battles[0], gm, [player, rival])
    kaede, jory = open_page(player, PHONE), open_page(rival, PHONE)
    for page, action in ((kaede, "Focus"), (jory, "Defend")):
        page.goto(room.url)
        play(page, action)
    kaede.goto(room.url)
    add_move(choose(kaede, "Combo"), 0, "Slash")
    expect(kaede.locator("#forecast")).to_contain_text("56 damage, focused")
    submit(kaede)
    assert room.state["Jory"].hp == 480 - 56


def test_a_combo_is_split_between_two_beasts_on_a_field(open_page, community, gm, player, rival, request):
    request.getfixturevalue("faces").append(7)
    room = stage(use_system(community, "shin").demo().battles[1], gm, [player, rival])
    page = open_page(player, PHONE)
    page.goto(f"{room.url}?as=Brannoch")
    form, forecast = choose(page, "Combo"), page.locator("#forecast")
    form.get_by_label("First walk to").fill("16")
    expect(page.locator("#field")).to_contain_text("Brannoch (16)")
    add_move(form, 0, "Fire")
    add_move(form, 1, "Focus", "Lantern Moth")
    expect(forecast).to_contain_text("25 more than Dex 75")
    expect(forecast.get_by_text("Brannoch is 25 cc over budget.")).to_be_in_viewport()
    form.locator("button.primary").click()
    expect(page.locator("#panel :focus")).to_be_in_viewport()
    expect(page.locator("#panel :is([role=alert], .errors)").first).to_be_in_viewport()
    form.get_by_label("Move 2", exact=True).select_option("Spread")
    expect(forecast).to_contain_text("Brannoch has 0 cc left to spend.")
    expect(forecast).to_contain_text("On Lantern Moth: Spread. 27 damage, 55 on a critical")
    assert_accessible(page)
    submit(page)
    assert "Brannoch (16)" in copy_post(page)
    # The opener and Fire are 34 each, and Spread adds 23.5 as its Radius takes in the first target.
    assert (room.state["Ash Hound"].hp, room.state["Lantern Moth"].hp) == (0, 120 - 55)


def test_a_tap_beyond_a_beast_walks_up_to_it(open_page, community, gm, player, rival):
    room = stage(use_system(community, "shin").demo().battles[1], gm, [player, rival])
    page = open_page(player, PHONE)
    page.goto(f"{room.url}?as=Sunniva&do=defend")
    page.locator("#field").get_by_text("75 ft").tap()
    expect(page.locator("#field")).to_contain_text("Sunniva (20)")
    submit(page)
    assert room.state["Sunniva"].position == 20


def test_a_gm_adds_an_action_and_raises_a_fallen_beast(open_page, community, gm, player, request):
    request.getfixturevalue("faces").append(7)
    room = stage(use_system(community, "shin").demo().battles[1], gm, [player])
    room.power(gm, "undying:Ash Hound")
    desk, phone = open_page(gm), open_page(player, PHONE)
    use_power(desk, room, "Add an action", {"Name": "Leap", "Combo cost": "10", "Atk multiplier": "3"})
    phone.goto(room.url)
    add_move(phone.locator("#action"), 0, "Leap")
    submit(phone)
    assert room.state["Ash Hound"].hp == 0  # 160 less twice 32 + 52
    use_power(desk, room, "Start a second form", {"New HP": "300"})
    assert (room.state["Ash Hound"].hp, room.state.waiting) == (300, ["Sunniva", "Brannoch"])
