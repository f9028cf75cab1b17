"""Pools and conditions that go from one battle into the next."""

from fractions import Fraction
from random import Random

import pytest
from msgspec import structs

from pbpsite.rules import engine, systems
from pbpsite.rules.battle import stored
from pbpsite.rules.battle.state import Effect, Pool
from pbpsite.rules.commands import Carried
from pbpsite.rules.joining import carrying
from pbpsite.rules.practice import autoplay
from pbpsite.rules.rulesets import library


def system_of(key):
    return systems.system(key) if key in systems.MODULES else library.starter(key)


def begun(key, carried):
    system = system_of(key)
    planned = system.demo().battles[0]
    first, *rest = planned.entrants
    entrants = [structs.replace(first, carried=carried), *rest]
    return engine.line_up(system, planned.settings, entrants)[first.name]


@pytest.mark.parametrize(("now", "most", "wanted"), [(3, 9000, 3), (8000, 9000, "full"), (2, 2, "full")])
def test_a_pool_is_fitted_to_a_sheet_that_has_changed(now, most, wanted):
    left = Pool(Fraction(now), Fraction(most))
    pool = begun("ezarion", Carried(pools={"hp": left, "lost": left})).pools["hp"]
    assert pool.now == (pool.most if wanted == "full" else wanted)


def test_a_pool_that_lasts_between_battles_comes_from_the_sheet_alone():
    fighter = begun("moves", Carried(pools={"xp": Pool(Fraction(7), Fraction(99))}))
    assert fighter.pools["xp"] == begun("moves", None).pools["xp"]
    assert list(carrying.of(system_of("moves"), fighter).pools) == ["hp"]


def test_ailments_are_carried_with_the_turns_that_they_have_left_and_stances_are_not():
    fighter = begun("suhuba", None)
    poison = Effect(name="Poison", source="Someone", harmful=True, damage=Fraction(2), turns=2)
    fighter.effects = [
        poison,
        Effect(name="Braced", turns=1),
        Effect(name="Aura", harmful=True, passive=True),
    ]
    carried = carrying.of(system_of("suhuba"), fighter)
    assert carrying.in_words(system_of("suhuba"), carried) == "Poison (2 damage a turn, 2 turns)"
    assert [(each.name, each.turns) for each in begun("suhuba", carried).effects] == [("Poison", 2)]


@pytest.mark.parametrize("key", [*systems.MODULES, *library.starter_keys()])
def test_whatever_is_carried_plays_on_among_strangers(key):
    system, chance = system_of(key), Random(1)
    for planned in system.demo().battles:
        entrants = planned.entrants
        for leg in range(3):
            state = engine.start(
                system, planned.settings, entrants, lambda sides: chance.randint(1, sides)
            ).state
            for _ in range(10):
                if not state.over:
                    command = autoplay.next_command(system, state, chance)
                    state = engine.play(system, state, command, lambda sides: chance.randint(1, sides)).state
            left = [stored.copy(carrying.of(system, state[each.name])) for each in entrants]
            entrants = [
                structs.replace(each, name=f"{each.name} {leg}", carried=None if carried.out else carried)
                for each, carried in zip(entrants, left, strict=True)
            ]
            fresh = engine.line_up(system, planned.settings, entrants)
            for fighter, carried in zip(fresh.fighters, left, strict=True):
                names = [each.name for each in fighter.effects if not each.passive]
                assert names == ([] if carried.out else [each.name for each in carried.effects])
