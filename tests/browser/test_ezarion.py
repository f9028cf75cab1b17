"""Ezarion on a phone: an area attack with saves and Luck, a lethal ending, and an Honor room."""

import pytest
from playwright.sync_api import expect

from battles.services.seats import Pick
from tests.battles.conftest import faces  # noqa: F401 (a fixture)
from tests.battles.room import begin
from tests.browser.conftest import PHONE, assert_accessible
from tests.browser.room import choose, copy_post, play, submit
from tests.characters.cast import make_character

CHILL = {"name": "Chill", "damage": 1, "turns": 2}
MAGE = {
    "level": 2,
    "focus": 4,
    "luck": 2,
    "spells": [{"name": "Hailfall", "mana": 5, "damage": 4, "most_targets": 3, "effect": CHILL}],
}


@pytest.fixture
def fight(gm, request):
    """A battle in joining order, with these faces loaded. Each fighter is (member, name, side, sheet)."""

    def fight_(fighters, *loaded, **settings):
        request.getfixturevalue("faces").extend(loaded)
        picks = [Pick(make_character(who, name, sheet, gm=gm), side) for who, name, side, sheet in fighters]
        return begin(gm, *picks, gm=gm, settings={"order": "agreed", **settings})

    return fight_


def test_an_area_spell_is_answered_with_saves_and_luck(open_page, fight, player, rival):
    foes = [(rival, "Odo", "B", {"level": 1, "luck": 2}), (rival, "Kes", "B", {"level": 1})]
    room = fight([(player, "Isa", "A", MAGE), *foes], 2, 11, 9, 1, 15, 15)
    ours, theirs = open_page(player, PHONE), open_page(rival, PHONE)
    ours.goto(room.url)
    form = choose(ours, "Hailfall")
    form.get_by_label("Odo").check()
    form.get_by_label("Kes").check()
    submit(ours)
    play(ours, "Re-roll the 2")
    assert "11 + 4 Focus = 15" in copy_post(ours)

    theirs.goto(f"{room.url}?as=Odo")
    play(theirs, "Dodge")
    expect(theirs.get_by_text("Its 4 damage lands whatever the save.").first).to_be_visible()
    assert_accessible(theirs)
    play(theirs, "Save against Chill")
    play(theirs, "Re-roll the 1")
    theirs.goto(f"{room.url}?as=Kes")
    play(theirs, "Tank")
    play(theirs, "Accept Chill")
    odo, kes = room.state["Odo"], room.state["Kes"]
    assert (odo.hp, odo.effects, kes.hp, kes.effects[0].name) == (16, [], 20, "Chill")


def test_a_death_ticket_saves_the_loser_of_a_lethal_fight(open_page, fight, player, rival):
    fighters = [(player, "Isa", "A", MAGE), (rival, "Odo", "B", {"level": 1, "death_tickets": 1})]
    room = fight(fighters, 20, 1, lethal=True, base_hp=10)
    winner, loser = open_page(player, PHONE), open_page(rival, PHONE)
    for page, action in [(winner, "Unarmed"), (loser, "Dodge"), (winner, "Kill Odo")]:
        page.goto(room.url)
        play(page, action)
    loser.goto(room.url)
    choose(loser, "Spend a death ticket").get_by_label("The wound").fill("Lost an eye")
    assert_accessible(loser)
    submit(loser)
    expect(loser.locator(".prompt")).to_contain_text("Won by")
    loser.locator("#fighters").get_by_role("link", name="Odo").click()
    expect(loser.get_by_text("Lost an eye").first).to_be_visible()


def test_an_honor_room_keeps_the_order_and_reported_hp(open_page, fight, player, rival):
    room = fight([(player, "Isa", "A", MAGE), (rival, "Odo", "B", {"level": 1})], mode="honor")
    ours, theirs = open_page(player, PHONE), open_page(rival, PHONE)
    ours.goto(room.url)
    form = choose(ours, "Finish my turn")
    form.get_by_label("What you do").fill("Calls down the hail.")
    form.get_by_label("Mana now").fill("5")
    assert_accessible(ours)
    submit(ours)
    assert "Mana 5/10" in copy_post(ours)
    theirs.goto(room.url)
    choose(theirs, "Finish my turn").get_by_label("HP now").fill("0")
    submit(theirs)
    expect(theirs.locator(".prompt")).to_contain_text("Won by")
