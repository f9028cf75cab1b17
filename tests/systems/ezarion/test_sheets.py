import pytest

from pbpsite.rules.joining.entrants import read_sheet
from pbpsite.rules.problems import Invalid
from pbpsite.rules.systems.ezarion import SYSTEM
from pbpsite.rules.systems.ezarion.sheets.gear import Spell
from tests.systems.ezarion.cast import duel

CHART = [
    (0, "Citizen", 0, 0, 2, "start"),
    (1, "Adventurer", 5, 2, 2, "approval"),
    (2, "Apprentice", 10, 4, 3, "application"),
    (3, "Adept", 15, 6, 3, "application"),
    (4, "Master", 20, 8, 4, "application"),
    (5, "Legend", 25, 10, 4, "application"),
    (6, "Demi-God", 35, 14, 5, "trial"),
]


def faults(*, npc=False, **sheet):
    try:
        read_sheet(SYSTEM, sheet, npc=npc)
    except Invalid as invalid:
        return [problem.path for problem in invalid.problems]
    return []


def figures(**values):
    return {
        each.label: each.value for each in SYSTEM.sheets.figures(SYSTEM.Sheet(**values), SYSTEM.Settings())
    }


@pytest.mark.parametrize("row", CHART)
def test_each_level_allows_its_points_cap_and_slots_and_no_more(row):
    level, title, points, cap, slots, reached_by = row
    rest = points - 2 * cap
    full = {"level": level, "strength": cap, "resolve": cap, "luck": rest, "alterations": ["Keen"] * slots}
    assert faults(**full) == []
    over = full | {"strength": cap + 1, "alterations": ["Keen"] * (slots + 1)}
    assert faults(**over) == [("strength",), (), ("alterations",)]
    rank = SYSTEM.sheets.ladder.ranks[level]
    assert (rank.title, rank.reached_by) == (title, reached_by)


def test_points_may_be_unspent_but_not_negative_and_six_is_the_last_level():
    assert faults(level=3) == []
    assert faults(level=7, luck=-1) == [("level",), ("luck",)]


def test_npcs_are_outside_the_limits():
    assert faults(npc=True, strength=40, alterations=["Keen"] * 9) == []


def test_pools_are_the_communitys_base_plus_two_a_point():
    ash = duel({"resolve": 3, "mana": 4}, base_hp=50, base_mana=5)["Ash"]
    assert (ash.hp, ash.pools["mana"].now) == (56, 13)


def test_figures_follow_the_sheet():
    assert figures(level=2, resolve=4, mana=1, alterations=["Keen"]) == {
        "Points left": "5",
        "Cap on each stat": "4",
        "Alteration slots": "3",
        "Maximum HP": "28",
        "Maximum mana": "12",
    }


def test_a_demoted_sheet_shows_what_is_over():
    assert figures(level=0, strength=4)["Points left"] == "-4"


def test_stat_rolls_include_armour():
    sheet = read_sheet(
        SYSTEM, {"level": 1, "focus": 2, "armour": [{"name": "Hat", "stat": "focus", "by": 1}]}, npc=False
    )
    rolls = SYSTEM.sheets.rolls(sheet, SYSTEM.Settings(die=12))
    assert (rolls["Focus"], rolls["Strength"]) == ("1d12+3", "1d12")


def test_half_filled_gear_is_pointed_out_all_at_once():
    weapons = [{"name": "Axe", "least": 2}, {"name": "axe", "effect": {"name": "Daze", "stuns": True}}]
    assert faults(weapons=weapons, spells=[{"name": "Drain", "damage": 1, "healing": 1}]) == [
        ("weapons", 0, "needs"),
        ("weapons", 1, "name"),
        ("weapons", 1, "effect", "turns"),
        ("spells", 0, "healing"),
    ]


def test_a_row_left_at_its_defaults_is_dropped():
    row = {"name": "", "roll": "0", "style": "melee", "effect": {"name": "", "damage": "0"}}
    assert read_sheet(SYSTEM, {"weapons": [row]}, npc=False).weapons == []


def test_a_spell_beyond_the_mana_pool_is_pointed_out():
    spells = [Spell("Comet", mana=13), Spell("Spark", mana=12)]
    found = figures(level=1, mana=1, spells=spells)
    assert (found["Comet"], "Spark" in found) == ("Too costly", False)


def test_a_damaging_spell_cannot_be_marked_for_ones_own_side():
    assert faults(spells=[{"name": "Smite", "damage": 2, "friendly": True}]) == [("spells", 0, "friendly")]
