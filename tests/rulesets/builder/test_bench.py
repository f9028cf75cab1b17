"""Trying a draft, with nothing stored."""

import pytest

from battles.rolls.models import Roll
from pbpsite.rules.rulesets import library
from pbpsite.rulesets import services, simulations

BRAWL = """
format = "pbp-rules/1"
name = "Brawl"
sheet = [{ label = "Brawn" }, { label = "Charm" }]
derived = [{ label = "Force", formula = "Brawn + 6" }]
pools = [{ label = "HP", most = 12, takes_damage = true, puts_out = true }]
[[actions]]
label = "Punch"
targets = "enemy"
steps = [{ do = "stop", when = "1d4 = 1" }, { do = "damage", amount = "Force" }]
[[actions]]
label = "Fly"
requires = "HP > 50"
"""


@pytest.fixture
def bench(tab, community):
    def opening(old="", new="", text=BRAWL):
        services.edit_draft(community, lambda _: library.from_text(text.replace(old, new)).ruleset)
        return tab.open("bench/")

    return opening


def simulated(tab):
    tab.press("See who would win")
    while "Play more" in tab.text:
        tab.press("Play more")
    return tab.text


def test_each_fighters_odds_are_those_of_the_rules(bench):
    for name in ("Rowan", "Sage"):
        assert "75% to hit, 4.5 damage, 0% to put out" in bench().follow(f"Work out Punch by {name}").text


def test_a_fight_is_played_by_hand_and_no_roll_is_kept(bench):
    tab = bench("1d4 = 1", "1d4 = 0").follow("Fight by hand").press("Punch").press("Punch")
    assert "Rowan’s move, in round 2" in tab.text
    assert "Won by Rowan" in tab.press("Punch").text
    assert not Roll.objects.exists()


def test_a_fight_starts_again_once_the_rules_have_changed(bench, other_tab):
    tab = bench().follow("Fight by hand")
    other_tab.edit("pools/hp").save(most="30")
    assert "has started again" in tab.press("Punch").text


def test_automatic_fights_come_in_batches_and_give_a_margin(bench, monkeypatch):
    monkeypatch.setattr(simulations, "SECONDS_BY_HAND", 0.01)
    assert "Play more" in bench().press("See who would win").text
    monkeypatch.undo()
    text = simulated(bench("1d4 = 1", "1d4 = 0"))
    assert "Rowan wins 100%, give or take 1 Sage wins 0%" in text
    assert "From 300 fights" in text
    assert "Nobody was ever allowed to use Fly." in text
    assert "No rule of a fight reads Charm." in text


def test_a_game_that_cannot_end_is_reported(bench):
    assert "10 fights did not end. It was still going" in simulated(bench("Brawn + 6", "Brawn"))


def test_a_game_in_which_nobody_can_act_is_reported(bench):
    stuck = BRAWL.replace('do = "damage", amount = "Force"', 'do = "add", condition = "out_cold"')
    stuck += 'steps = []\n[[conditions]]\nlabel = "Out cold"\nloses_turn = true\n'
    tab = bench('do = "stop", when = "1d4 = 1"', 'do = "add", on = "self", condition = "out_cold"', stuck)
    assert "Nobody can act" in tab.follow("Fight by hand").press("Punch").text
    assert "did not end" in simulated(tab.open("bench/"))


def test_a_sample_that_the_rules_have_outgrown_is_named_and_can_be_adjusted(tab):
    assert "reads" not in tab.open("bench/").text
    tab.edit("sheet/armour").save(most="3")
    assert "Hedda's sheet is not legal" in tab.open("bench/").text
    assert "Fight by hand" in tab.follow("Adjust Hedda").press("Save", {"sheet-armour": "3"}).text


@pytest.mark.parametrize("key", library.starter_keys())
def test_every_starter_can_be_tried(bench, key):
    assert "’s move" in bench(text=library.starter_text(key)).follow("Fight by hand").text


def test_adjusting_a_sample_leaves_nothing_to_publish(tab):
    tab.open("bench/").follow("Adjust Hedda").press("Save", {"sheet-armour": "1"})
    assert "has changes" not in tab.open().text
    assert "Nothing to publish" in tab.follow("Publish").text


def test_an_action_that_is_allowed_only_late_in_a_fight_is_not_called_never_legal(bench):
    assert "Nobody was ever allowed" not in simulated(bench("HP > 50", "HP < HP.max"))
