"""Back, double taps and Copy in Firefox. tests/browser has the same in Chromium."""

import time

import pytest

from tests.battles.room import stage
from tests.characters.cast import use_system
from tests.conftest import signed_in_client
from tests.integration.firefox import eventually, running_firefox

CONFIRM = "#action button.primary"


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with running_firefox(tmp_path_factory.mktemp("firefox")) as browser:
        yield browser


@pytest.fixture
def enter(firefox, live_server, settings, community, gm, player, rival):
    """Opens a system's demo duel as the player to act, with an action chosen."""
    settings.SITE_URL = live_server.url

    def enter_(system, action):
        room = stage(use_system(community, system).demo().battles[0], gm, [player, rival])
        awaited = player if room.state.waiting[0] == room.state.fighters[0].name else rival
        cookie = signed_in_client(awaited).cookies[settings.SESSION_COOKIE_NAME]
        firefox.do("Navigate", url=f"{live_server.url}/help/")
        firefox.do("AddCookie", cookie={"name": cookie.key, "value": cookie.value})
        firefox.do("Navigate", url=live_server.url + room.url)
        firefox.tap(f".offers a[href*='do={action}']")
        eventually(lambda: f"do={action}" in firefox.run("return location.search"))
        return room

    yield enter_
    firefox.do("Navigate", url="about:blank")  # or the room would go on polling


def test_a_combo_and_its_preview_come_back_after_the_rule(firefox, enter):
    room = enter("shin", "combo")
    firefox.tap(".palette [value$=Slash]")
    firefox.tap(".palette [value$=Slash]", wait=False)
    eventually(lambda: "Slash 2 times. 84 damage" in firefox.text("#forecast"))
    firefox.tap("#action a[href*='/rules/']")
    eventually(lambda: "/rules/" in firefox.run("return location.pathname"))
    firefox.do("Back")
    eventually(lambda: "Slash 2 times. 84 damage" in firefox.text("#forecast"))
    firefox.tap(CONFIRM)
    assert eventually(lambda: 480 - room.state["Jory"].hp) in (84, 168)  # without or with a critical


def test_a_tap_on_a_confirm_that_has_just_arrived_plays_nothing_and_the_post_is_copied(firefox, enter):
    room = enter("suhuba", "move")
    head = room.battle.head
    firefox.tap(CONFIRM)
    eventually(lambda: firefox.run("return document.querySelector('[name=based_on]').value") != str(head))
    firefox.tap(CONFIRM, wait=False)
    time.sleep(1)
    assert room.battle.entries.filter(number__gt=head, author__isnull=False).count() == 1
    firefox.tap("#own-post [data-copy]")
    eventually(lambda: firefox.text(".copied"))
    assert "Copied" in firefox.run(
        "return getComputedStyle(document.querySelector('.copied'), '::after').content"
    )
    assert firefox.run("return navigator.clipboard.readText()") == firefox.text("#own-post textarea")
