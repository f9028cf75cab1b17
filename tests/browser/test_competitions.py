"""A cup from its sign-up to its final, and a second fight with wounds carried."""

import re

from playwright.sync_api import expect

from battles.services.seats import Pick
from tests.battles.room import begin
from tests.browser.conftest import PHONE, assert_accessible
from tests.characters.cast import make_character, make_npc
from tests.competitions.cup import Cup


def test_an_eight_player_cup_is_played_to_its_end(open_page, gm, gm_client, player, make_member):
    ladder = gm_client.post("/c/arena/ladders/new/", {"name": "Spring season"}).url
    cup = Cup(gm, make_member, 7, drawn=False)
    make_character(player, "Vexillaria of the Long Northern Marches", {"level": 1, "strength": 2})
    phone, desk = open_page(player, PHONE), open_page(gm)
    for page in (phone, desk):
        page.on("dialog", lambda dialog: dialog.accept())
    phone.goto("/c/arena/battles/")
    phone.get_by_role("link", name="Competitions").click()
    phone.get_by_role("link", name="Winter Cup").click()
    phone.get_by_role("button", name="Sign up").click()
    expect(phone.get_by_text("8 of at most 32")).to_be_visible()
    desk.goto(cup.url)
    desk.get_by_role("button", name="Make the draw").dblclick()
    expect(desk.locator(".lede")).to_have_text("Quarter-finals to play")
    phone.reload()
    phone.get_by_role("link", name="Go to your match").click()
    expect(phone.get_by_role("heading", level=1)).to_contain_text("Winter Cup, quarter-final")
    for index in range(6):
        loser = cup.match(index).second
        cup.room(index).play(loser.member, str(loser), "forfeit")
    desk.reload()
    desk.get_by_role("link", name=f"Decide {cup.match(6)}").click()
    desk.get_by_label(f"{cup.match(6).first} wins").check()
    desk.get_by_label("Reason").fill("Conceded in the thread")
    desk.get_by_role("button", name="Give the ruling").click()
    expect(desk.locator(".lede")).to_have_text(f"Won by {cup.match(6).first}")
    for address in (cup.url, ladder):
        phone.goto(address)
        assert_accessible(phone)


def test_a_party_presses_on_with_its_wounds(open_page, community, gm, player):
    community.has_expeditions = True
    community.save()
    vex, wolf = make_character(player, "Vex", {"level": 1, "resolve": 2}), make_npc(gm, "Wolf", {"level": 1})
    first = begin(gm, Pick(vex, "A"), Pick(wolf, "B"), gm=gm)
    first.power(gm, "set:Vex", value="pool:hp", to=9)
    first.power(gm, "end", winner="A")
    page = open_page(gm, PHONE)
    page.goto(first.url)
    page.get_by_role("button", name="Press on").click()
    expect(page.get_by_text("HP at 9")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name=re.compile("^(Add|Join)")).last.click()
    page.get_by_role("button", name="Start the battle").click()
    expect(page.get_by_text("Vex carries from the last battle: HP at 9.").first).to_be_attached()
