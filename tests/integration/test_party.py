"""A party against goblins that play themselves, from opening the battle to its end."""

import re
from itertools import cycle

from playwright.sync_api import expect

from battles.models import Battle, Kind, Status
from tests.battles.party import finish_chains
from tests.browser.conftest import PHONE, assert_accessible
from tests.browser.room import press, submit
from tests.characters.cast import make_character, make_npc

HERO = {"level": 6, "strength": 12}


def aim(page):
    for target in page.locator("[type=radio][name=targets]").all()[:1]:
        target.check()


def test_a_gm_and_players_on_phones_fight_goblins_to_the_end(open_page, community, gm, make_member):
    make_npc(gm, "Goblin", {"level": 1})
    desk = open_page(gm)
    desk.goto("/c/arena/battles/new/")
    desk.get_by_label("Proposed, for the GM to confirm").check()
    press(desk, "Open the battle")
    room, phones = Battle.objects.get().get_absolute_url(), {}
    desk.get_by_label("How many").fill("6")
    press(desk, "Add Goblin")
    expect(desk.get_by_text("Goblin 6", exact=True).first).to_be_visible()
    for name in ("Asha", "Bram", "Cleo", "Dov"):
        member = make_member(community, name)
        make_character(member, name, HERO, gm=gm)
        phones[name] = phone = open_page(member, PHONE)
        phone.goto(room)
        press(phone, f"Join as {name}")
    desk.goto(room)
    press(desk, "Start the battle")
    expect(desk.get_by_text("Proposed for the NPCs")).to_be_visible()
    assert_accessible(desk)
    press(desk, "Play their round")
    desk.get_by_role("link", name="Tactics").click()
    desk.get_by_role("radio", name=re.compile("^Automatic(?!,)")).check()
    press(desk, "Save")

    for name, phone in cycle(phones.items()):
        finish_chains()
        battle = Battle.objects.get()
        if battle.status == Status.OVER:
            break
        phone.goto(room)
        if name in battle.read_state().waiting:
            aim(phone)
            submit(phone)
        elif (leave := phone.get_by_role("link", name="next move")).count():
            leave.click()
            assert_accessible(phone)
            aim(phone)
            press(phone, "Leave this move")
            expect(phone.get_by_text("Only you can see it.")).to_be_visible()

    assert {Kind.MOVE, Kind.ADVANCE, Kind.AUTO} <= set(battle.entries.values_list("kind", flat=True))
    desk.goto(room)
    expect(desk.get_by_text("Finished").first).to_be_visible()
