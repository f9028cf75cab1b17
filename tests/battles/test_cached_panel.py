"""The action panel is partly cached, and must still be each request's own."""

import re

from django.test import Client

from battles.rolls.models import Stream
from tests.rolls.making import make_roll


def value_of(name, page):
    return re.search(f'name="{name}" value="([^"]*)"', page)[1]


def test_a_cached_panel_has_a_new_key_and_the_latest_commitment(duel, player):
    first = duel.get(player).text
    make_roll(player, "1d6")
    second = duel.get(player).text
    assert value_of("form_key", first) != value_of("form_key", second)
    commitment = Stream.objects.get(member=player).commitment
    assert (commitment in first, commitment in second) == (False, True)


def test_a_cached_panel_carries_the_token_of_the_browser_that_asked(duel, player):
    duel.get(player)
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(player.user)
    page = browser.get(duel.url).text
    sent = {name: value_of(name, page) for name in ("csrfmiddlewaretoken", "based_on", "form_key")}
    assert browser.post(f"{duel.url}/act/?as=Vex&do=melee", sent | {"targets": "Mira"}).status_code == 302
