"""Beata Academy on a phone: a duel to its end, and a 2v2 with a summon and a shield out of turn."""

import pytest
from playwright.sync_api import expect

from battles.services.seats import Pick
from tests.battles.room import begin
from tests.browser.conftest import PHONE, assert_accessible
from tests.browser.room import choose, submit
from tests.characters.cast import make_character


@pytest.fixture
def enter(community, gm):
    community.system_key = "beata"
    community.save()

    def enter_(member, name, side):
        return Pick(make_character(member, name, {"gift": 5, "martial": 1, "endurance": 1}, gm=gm), side)

    return enter_


def open_action(page, address, label):
    page.goto(address)
    return choose(page, label)


def play(page, address, label):
    open_action(page, address, label)
    submit(page)


def test_a_duel_is_played_to_a_defeat(open_page, enter, player, rival):
    room = begin(player, enter(player, "Wren", "A"), enter(rival, "Hale", "B"))
    wren, hale = open_page(player, PHONE), open_page(rival, PHONE)
    play(wren, room.url, "Accuracy Boost")
    expect(open_action(hale, room.url, "Healing").get_by_label("SP")).to_be_checked()
    play(hale, room.url, "Slash")
    open_action(wren, room.url, "Ace Attack")
    expect(wren.get_by_text("Hale's Slash is incoming on Wren: 15 damage.").first).to_be_visible()
    assert_accessible(wren)
    submit(wren)
    expect(open_action(hale, room.url, "Block").locator("fieldset, details")).to_have_count(0)
    expect(hale.locator("#fighters .pool").first).to_contain_text("485 / 500")
    submit(hale)
    assert (room.state.winner, room.state["Hale"].out) == ("A", "defeated")


def test_a_team_summons_and_shields_out_of_turn(open_page, enter, player, rival):
    cast = [(player, "Wren", "A"), (rival, "Hale", "B"), (player, "Isa", "A"), (rival, "Jory", "B")]
    room = begin(player, *(enter(*each) for each in cast))
    ours, theirs = open_page(player, PHONE), open_page(rival)
    open_action(ours, room.url, "Big Summoning").get_by_label("Name").fill("Hound")
    submit(ours)
    open_action(theirs, room.url, "Standard Attack").get_by_label("Isa").check()
    submit(theirs)
    play(ours, f"{room.url}?as=Wren", "Block for an ally")
    play(ours, room.url, "Pass")
    play(theirs, room.url, "Pass")
    open_action(ours, room.url, "Summons strike").get_by_label("Hale").check()
    submit(ours)
    play(theirs, room.url, "Redirection")
    state = room.state
    assert (state["Wren"].pools["sp"].now, state["Hound"].hp, state.waiting) == (350, 310, ["Isa"])
