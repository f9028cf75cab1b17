"""A week between battles: a fight, rewards for four, a purchase, a gift and a level."""

from playwright.sync_api import expect

from battles.services.seats import Pick
from tests.battles.room import begin
from tests.browser.conftest import PHONE, assert_accessible
from tests.characters.cast import POTION, make_character, make_entry, make_npc


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def set_up(desk, potion, wolf):
    desk.goto("/c/arena/settings/")
    follow(desk, "Purses")
    for name, use, usual in (("Gold", "Money", "20"), ("XP", "Experience", "100")):
        follow(desk, "Add a counter")
        desk.get_by_label("Name").fill(name)
        desk.get_by_label(use).check()
        desk.get_by_label("Usual reward").fill(usual)
        press(desk, "Save")
    follow(desk, "Growth table")
    desk.get_by_label("Level 2").fill("100")
    desk.get_by_label("Luck").fill("40")
    press(desk, "Save")
    follow(desk, "Loot tables")
    follow(desk, "New loot table")
    desk.get_by_label("Name").fill("Den")
    for row in range(2):
        desk.get_by_label("Chances").nth(row).fill("2")
    desk.get_by_label("What").last.select_option(label="Potion")
    press(desk, "Save")
    desk.goto(wolf.get_absolute_url())
    follow(desk, "What beating it brings")
    desk.get_by_label("Den").check()
    press(desk, "Save")
    desk.goto(potion.get_absolute_url())
    follow(desk, "Sell it in the shop")
    desk.get_by_label("Price").fill("15")
    desk.get_by_label("In stock").fill("3")
    press(desk, "Save")


def test_a_fight_pays_four_players_who_then_buy_give_and_grow(open_page, community, owner, make_member):
    players = [make_member(community, name) for name in ("Ada", "Bram", "Cleo", "Dov")]
    party = [make_character(each, sheet={"level": 1}) for each in players]
    potion, wolf = make_entry(owner, **POTION), make_npc(owner)
    desk, phone = open_page(owner), open_page(players[1], PHONE)
    set_up(desk, potion, wolf)
    picks = [Pick(each, "A") for each in party]
    room = begin(owner, *picks, Pick(wolf, "B"), gm=owner, settings={"order": "agreed"})
    room.power(owner, "end", winner="A")

    desk.goto(room.battle.get_absolute_url())
    follow(desk, "Give rewards")
    desk.get_by_role("button", name="Give the rewards").dblclick()
    expect(desk.get_by_role("link", name="Dov")).to_contain_text("+20 Gold (now 20), +100 XP (now 100)")
    expect(desk.get_by_role("link", name="Check the roll")).to_have_count(1)
    assert_accessible(desk)

    phone.on("dialog", lambda dialog: dialog.accept())
    phone.goto(party[1].get_absolute_url())
    assert_accessible(phone)
    press(phone, "Go up to level 2")
    phone.get_by_role("button", name="Luck +1").click()
    expect(phone.get_by_text("Raised Luck to 1.")).to_be_visible()
    follow(phone, "Shop")
    follow(phone, "Potion")
    phone.get_by_role("button", name="Buy").dblclick()
    expect(phone.get_by_text("Bram bought Potion.")).to_be_visible()
    phone.goto(party[2].get_absolute_url())
    follow(phone, "Give or trade")
    phone.get_by_label("What").first.select_option(label="Potion")
    press(phone, "Make the offer")
    friend = open_page(players[2], PHONE)
    friend.goto(party[2].get_absolute_url())
    follow(friend, "Bram's offer to Cleo")
    press(friend, "Accept")
    expect(friend.get_by_role("link", name="Cleo")).to_contain_text("+1 Potion")
    phone.goto(f"{party[1].get_absolute_url()}/ledger/")
    expect(phone.locator(".figures dd")).to_have_text(["5", "60"])
    desk.goto("/c/arena/purses/")
