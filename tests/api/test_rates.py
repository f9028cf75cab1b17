"""Work that stores nothing is limited too, on the pages and in the API."""

from dataclasses import replace

import pytest
from django.utils import timezone

from pbpsite.web import limits, middleware
from tests.api.conftest import Bot, fault


@pytest.fixture
def two_refusals(monkeypatch):
    monkeypatch.setattr(middleware, "REFUSALS", replace(middleware.REFUSALS, times=2))


def test_a_bots_refused_moves_are_limited_and_nobody_elses(two_refusals, duel, bot, rival):
    assert [bot.act(duel, "Vex", "fly").status_code != 429 for _ in range(3)] == [True, True, False]
    assert fault(bot.act(duel, "Vex", "pass")) == (429, "too_fast")
    assert Bot(rival).act(duel, "Mira", "fly").status_code != 429


def test_a_players_refused_moves_are_limited(two_refusals, duel, player_client):
    ticket = {"based_on": duel.battle.head, "form_key": "k" * 16}
    tries = [player_client.post(f"/b/{duel.id}/act/?as=Vex&do=fly", ticket) for _ in range(3)]
    assert [each.status_code for each in tries] == [409, 409, 429]


def test_the_room_and_the_api_share_one_allowance_of_odds(duel, bot, player):
    for _ in range(119):
        limits.ODDS.hit(player.pk, timezone.now())
    assert duel.get(player, "/odds/?as=Vex").status_code == 200
    assert duel.get(player, "/odds/?as=Vex").status_code == 429
    assert fault(bot.post(f"battles/{duel.id}/odds/", fighter="Vex", action="pass")) == (429, "too_fast")
