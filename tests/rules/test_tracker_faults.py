"""Faults that other trackers have had, ruled out in every system."""

from random import Random

import pytest
from msgspec import structs

from pbpsite.rules import engine
from pbpsite.rules.commands import Command
from tests.rules.random_play import PYTHON_KEYS, system_for


class Trio:
    """Three of one kind, on three sides. `first`, `second` and `third` are in turn order."""

    def __init__(self, key):
        self.system, self.chance = system_for(key), Random(3)
        battle = self.system.demo().battles[0]
        self.model = structs.replace(battle.entrants[0], abilities=[], npc=False)
        fighters = [structs.replace(self.model, name=name, side=name) for name in ("Ash", "Bo", "Cy")]
        self.state = engine.start(self.system, battle.settings, fighters, self.dice).state
        self.first, self.second, self.third = self.state.order

    def dice(self, sides):
        return self.chance.randint(1, sides)

    def power(self, key, **arguments):
        self.state = engine.play(self.system, self.state, Command(None, key, arguments), self.dice).state

    def go_to(self, name):
        while self.state.waiting != [name]:
            self.power("skip", fighter=self.state.waiting[0])

    def effects(self, name):
        return [effect.name for effect in self.state[name].effects]


@pytest.fixture(params=[*PYTHON_KEYS, "open"])
def trio(request):
    return Trio(request.param)


def test_removing_an_earlier_fighter_does_not_move_the_turn(trio):
    trio.go_to(trio.second)
    trio.power("remove", fighter=trio.first)
    assert trio.state.waiting == [trio.second]


def test_removing_the_last_fighter_on_their_turn_starts_the_next_round(trio):
    trio.go_to(trio.third)
    trio.power("remove", fighter=trio.third)
    assert (trio.state.waiting, trio.state.round) == ([trio.first], 2)


def test_a_newcomer_causes_no_tick_or_countdown(trio):
    trio.power("add_effect", fighter=trio.first, name="Burning", damage=1, turns=3)
    dee = structs.replace(trio.model, name="Dee", side="Dee")
    outcome = engine.admit(trio.system, trio.state, dee, trio.dice)
    before, after = trio.state[trio.first], outcome.state[trio.first]
    assert (after.pools, after.effects, outcome.state.waiting) == (before.pools, before.effects, [trio.first])
    assert not any("Burning" in line.text for line in outcome.lines)


def test_an_effect_lasts_until_another_fighters_turn_starts(trio):
    trio.go_to(trio.third)
    trio.power("add_effect", fighter=trio.third, name="Ward", turns=1, clock=trio.second, edge="start")
    trio.go_to(trio.first)
    assert "Ward" in trio.effects(trio.third)
    trio.go_to(trio.second)
    assert "Ward" not in trio.effects(trio.third)


def test_an_effect_timed_by_someone_who_has_left_still_ends(trio):
    trio.power("add_effect", fighter=trio.first, name="Ward", turns=1, clock=trio.second, edge="start")
    trio.power("remove", fighter=trio.second)
    trio.go_to(trio.third)
    assert "Ward" not in trio.effects(trio.first)


def test_reordering_keeps_the_turn_and_changes_who_is_next(trio):
    trio.power("reorder", order=[trio.first, trio.third, trio.second])
    assert trio.state.waiting == [trio.first]
    trio.power("skip", fighter=trio.first)
    assert trio.state.waiting == [trio.third]
