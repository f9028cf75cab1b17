"""A move on a small phone needs no scrolling."""

from datetime import timedelta
from itertools import pairwise
from random import Random

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from battles.loaded import LoadedBattle
from battles.rolls.services import streams
from battles.services import moves
from battles.services.log.entry_context import EntryContext
from battles.services.seats import Pick
from pbpsite.rules import systems
from pbpsite.rules.practice import autoplay
from pbpsite.rules.rulesets import library
from tests.battles.conftest import IN_JOINING_ORDER
from tests.battles.room import begin, stage
from tests.browser.conftest import PHONE, assert_accessible
from tests.browser.room import choose, copy_post, submit
from tests.characters.cast import make_character, make_npc, use_system

SMALL_PHONE = PHONE | {"viewport": {"width": 375, "height": 667}}
OUT_OF_SIGHT = """() => {
  const find = (selector) => document.querySelector(`#action ${selector}`);
  const confirm = find(".confirm");
  const target = (find("[name=targets]:checked") ?? find("[name=targets]"))?.closest("label, select, p");
  const limit = (part) => (part === confirm ? innerHeight + 1 : confirm.getBoundingClientRect().top);
  const parts = [find("h2"), target, confirm].filter(Boolean);
  const cutOff = parts.filter((part) => part.getBoundingClientRect().bottom > limit(part));
  return cutOff.map((part) => part.innerText);
}"""


def awaited_after(room, count, now):
    """Whoever is to move after some seeded play, an hour ago."""
    chance = Random(1)
    for played in range(count + 1):
        loaded = LoadedBattle(room.battle)
        if loaded.state.needs_gm or not loaded.state.waiting:
            return None
        command = autoplay.next_command(loaded.battle.system, loaded.state, chance)
        member = loaded.roster.seat_of(loaded.state[command.by]).member
        if played < count:
            moves.act(loaded, command, loaded.battle.head, EntryContext(member), now)
    return member


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    """With this seed, Ezarion's party has an attack on all three of them to answer."""

    def reseed():
        chance = Random(10)
        monkeypatch.setattr(streams, "proof_dice", lambda *_: lambda sides: chance.randint(1, sides))

    reseed()
    return reseed


@pytest.fixture
def earlier():
    return timezone.now() - timedelta(hours=1)


@pytest.fixture
def brawl(gm, player, rival):
    heroes = [
        Pick(make_character(member, name), "A")
        for member, name in zip([player, rival] * 2, "WXYZ", strict=True)
    ]
    return begin(gm, *heroes, Pick(make_npc(gm), "B", copies=6), gm=gm, settings=IN_JOINING_ORDER)


@pytest.mark.parametrize("key", [*systems.MODULES, *library.starter_keys()])
def test_action_target_and_confirm_are_on_the_first_screen(
    key, open_page, community, gm, player, rival, earlier, seeded_dice
):
    pages, unseen = {}, {}
    for planned in use_system(community, key).demo().battles:
        seeded_dice()
        room = stage(planned, gm, [player, rival], deadline_hours=72)
        for count in (0, 4):
            if member := awaited_after(room, count, earlier):
                page = pages[member] = pages.get(member) or open_page(member, SMALL_PHONE)
                page.goto(room.url)
                unseen[planned.title, count] = page.evaluate(OUT_OF_SIGHT)
    assert unseen
    assert {where: parts for where, parts in unseen.items() if parts} == {}


def test_a_room_of_ten_is_a_few_screens_tall_and_tabs_from_top_to_bottom(open_page, brawl, earlier):
    page = open_page(awaited_after(brawl, 14, earlier), SMALL_PHONE)
    page.goto(brawl.url)
    assert page.evaluate(OUT_OF_SIGHT) == []
    assert page.evaluate("document.documentElement.scrollHeight") < 3250
    tops = page.evaluate("""() => {
      document.querySelector(".confirm").style.position = "static";
      const stops = document.querySelectorAll("#room :is(a, button, summary, select, .option)");
      return [...stops].filter((each) => each.checkVisibility()).map((each) => each.getBoundingClientRect());
    }""")
    assert [after for before, after in pairwise(tops) if after["bottom"] <= before["top"]] == []
    assert_accessible(page)


def test_the_result_comes_in_the_reply_to_confirm_and_copying_marks_it(open_page, brawl, player):
    page, asked = open_page(player, SMALL_PHONE), []
    page.goto(brawl.url)
    choose(page, "Pass")
    page.on("response", lambda reply: asked.append((reply.url, reply.status)))
    submit(page)
    assert {status for url, status in asked if "/act/" in url} == {200}
    with page.expect_response("**/copied/"):
        assert "W" in copy_post(page)
    page.reload()
    expect(page.locator("#own-post")).to_contain_text("Copied")


def test_a_post_is_marked_as_copied_without_javascript(open_page, brawl, player):
    brawl.play(player, "W", "pass")
    page = open_page(player, SMALL_PHONE, java_script_enabled=False)
    page.goto(brawl.url)
    page.get_by_role("button", name="I have copied it").click()
    expect(page.locator("#own-post")).to_contain_text("Copied")
