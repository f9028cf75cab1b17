"""A room is partly cached, and must still be up to date and each request's own."""

import re

from django.test import Client
from django.utils import timezone

from battles.rolls.models import Stream
from battles.services import forum
from pbpsite.communities import services as communities
from pbpsite.communities.models import Role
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


def test_an_entry_that_was_drawn_before_shows_its_undoing_and_its_forum_post(exchange, gm, player):
    assert "undone by" not in exchange.get(player).text
    forum.link_post(exchange.battle, player, 1, "https://forum.example/p/1", timezone.now())
    assert "https://forum.example/p/1" in exchange.get(player).text
    exchange.undo(gm, to=1)
    assert "undone by entry 3" in exchange.get(player).text


def test_a_room_that_was_drawn_before_follows_a_change_of_role(duel, gm, player):
    assert "GM tools" in duel.get(gm).text
    assert "Ash, a GM" not in duel.get(player).text
    communities.set_role(gm, Role.PLAYER)
    communities.set_role(player, Role.GM)
    assert "GM tools" not in duel.get(gm).text
    assert "Ash, a GM" in duel.get(player).text
