"""No member can keep a worker busy for long."""

from dataclasses import replace

from battles.presenters import forecast
from battles.services import moves
from pbpsite.rules import odds
from pbpsite.rules.commands import Command


def test_moves_have_a_rate(exchange, rival, monkeypatch):
    monkeypatch.setattr(moves, "MOVES", replace(moves.MOVES, times=0))
    assert exchange.act(rival, "Mira", "pass").status_code == 429
    assert len(exchange.entries) == 3


def test_a_state_too_large_to_play_often_gets_an_estimate(duel, monkeypatch):
    monkeypatch.setattr(odds, "MOST_WORK", 10 * odds.SMALLEST_PLAY)
    found = odds.odds(duel.battle.system, duel.state, Command("Vex", "melee", {"targets": ["Mira"]}))
    assert not found.exact
    assert found.work == 21 * odds.SMALLEST_PLAY  # 11 plays to give up, and 10 samples


def test_the_list_of_odds_stops_when_its_work_runs_out(duel, player, monkeypatch):
    assert duel.get(player, "/odds/?as=Vex").text.count('id="odds-') > 1
    monkeypatch.setattr(forecast, "MOST_WORK", 1)
    assert duel.get(player, "/odds/?as=Vex").text.count('id="odds-') == 1
