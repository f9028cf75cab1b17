"""Shin on a phone: a duel, and a split combo on a field."""

from playwright.sync_api import expect

from tests.battles.conftest import faces  # noqa: F401 (a fixture)
from tests.battles.room import stage
from tests.browser.conftest import PHONE, assert_accessible
from tests.browser.room import choose, copy_post, play, submit
from tests.characters.cast import use_system


def add_move(form, row, move, target=None):
    form.get_by_role("button", name="Add move").click()
    form.locator(f"[name='moves-{row}-move'][value='{move}']").check()
    if target:
        form.locator(f"[name='moves-{row}-target'][value='{target}']").check()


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
    form.get_by_label("First move to").fill("16")
    add_move(form, 0, "Fire")
    add_move(form, 1, "Focus", "Lantern Moth")
    expect(forecast).to_contain_text("25 more than Dex 75")
    form.locator("[name='moves-1-move'][value='Spread']").check()
    expect(forecast).to_contain_text("Brannoch has 0 Dex left.")
    expect(forecast).to_contain_text("On Lantern Moth: Spread. 27 damage, 55 on a critical")
    assert_accessible(page)
    submit(page)
    assert "Brannoch (16)" in copy_post(page)
    # The opener and Fire are 34 each, and Spread adds 23.5 as its Radius takes in the first target.
    assert (room.state["Ash Hound"].hp, room.state["Lantern Moth"].hp) == (0, 120 - 55)
