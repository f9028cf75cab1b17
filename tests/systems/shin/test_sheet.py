import pytest

from pbpsite.rules.joining.entrants import read_sheet
from pbpsite.rules.problems import Invalid
from pbpsite.rules.systems.shin import SYSTEM
from tests.systems.shin.cast import EMBER, USUAL


def faults(sheet, *, npc=False):
    with pytest.raises(Invalid) as invalid:
        read_sheet(SYSTEM, sheet, npc=npc)
    return [problem.path for problem in invalid.value.problems]


def test_a_player_needs_hp_dex_and_a_weapon_and_is_told_all_at_once():
    assert faults({"undying": True}) == [("hp",), ("dex",), ("weapon",), ("undying",)]


def test_a_beast_needs_only_hp():
    assert faults({}, npc=True) == [("hp",)]


def test_the_weapon_is_one_of_the_six():
    assert faults(USUAL | {"weapon": "axe"}) == [("weapon",)]


def test_spells_and_moves_need_names_of_their_own():
    sheet = USUAL | {"spells": [EMBER, EMBER | {"name": "EMBER"}], "moves": [{"name": "Stab"}]}
    assert faults(sheet) == [("spells", 1, "name"), ("moves", 0, "name")]


def test_figures_give_the_critical_chance_and_each_moves_damage():
    sheet = read_sheet(SYSTEM, USUAL | {"spells": [EMBER]}, npc=False)
    figures = {figure.label: figure.value for figure in SYSTEM.sheets.figures(sheet, SYSTEM.Settings())}
    assert [figures[label] for label in ("Critical chance", "Stab", "Ember")] == ["42%", "70", "60"]
    assert SYSTEM.sheets.rolls(sheet, SYSTEM.Settings())["Critical"] == "1d50"


def test_a_spell_must_do_something():
    spells = [{"name": "Fizzle"}, {"name": "Daze", "status": "Dizzy"}]
    assert faults(USUAL | {"spells": spells}) == [("spells", 0, "multiplier")]
