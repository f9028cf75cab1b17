import pytest

from pbpsite.rules.inputs.declared import fields_of
from pbpsite.rules.joining import entrants
from pbpsite.rules.problems import Invalid
from pbpsite.rules.systems.beata import SYSTEM
from tests.systems.beata.cast import duel

RANKS = {"gift": 2, "martial": 4, "endurance": 1}


def sheet(**values):
    return entrants.read_sheet(SYSTEM, values, npc=False)


def faults(**values):
    with pytest.raises(Invalid) as invalid:
        sheet(**values)
    return [problem.path for problem in invalid.value.problems]


@pytest.mark.parametrize(
    ("level", "sp", "hp"), [(1, 500, 200), (2, 600, 250), (3, 700, 300), (4, 800, 350), (5, 900, 400)]
)
def test_sp_comes_from_martial_prowess_and_hp_from_endurance(level, sp, hp):
    fight = duel({"martial": level}, {"endurance": level})
    assert (fight.pools("Ash"), fight.pools("Bo")) == ((sp, 300), (700, hp))


def test_there_is_no_point_budget():
    assert duel({"gift": 5, "martial": 5, "endurance": 5}).pools("Ash") == (900, 400)


def test_every_rank_outside_one_to_five_is_named():
    assert faults(gift=0, martial=6, endurance=3) == [("gift",), ("martial",)]
    assert faults(gift=3) == [("martial",), ("endurance",)]


def test_forms_need_transformation_and_their_own_names():
    forms = [{"name": "Wolf"}, {"name": "wolf"}]
    assert faults(**RANKS, moves=["heal"], forms=forms) == [("moves",), ("forms", 1, "name")]


def test_transformation_cannot_itself_need_a_form():
    assert faults(**RANKS, forms=[{"name": "Wolf", "moves": ["transform"]}]) == [("forms", 0, "moves")]


def test_the_forum_form_has_the_rulebooks_labels_and_each_names_one_field():
    form = SYSTEM.sheets.forum_form(sheet(**RANKS, gift_text="Sleep", weapon="Cane", immunities="Dreams"))
    assert form == [
        ("Gift", "Sleep"),
        ("Weapon", "Cane"),
        ("Gift Power", "2"),
        ("Martial Prowess", "4"),
        ("Endurance", "1"),
        ("Immunities", "Dreams"),
    ]
    keys = {field.label: key for key, field in fields_of(SYSTEM.Sheet).items()}
    assert (keys["Gift"], keys["Gift Power"]) == ("gift_text", "gift")


def test_figures_show_pools_and_only_the_moves_within_reach():
    figures = SYSTEM.sheets.figures(sheet(**RANKS, moves=["ace", "drain"]), SYSTEM.Settings())
    assert [(each.label, each.value, each.working) for each in figures[:4]] == [
        ("SP", "800", "Martial Prowess 4"),
        ("HP", "200", "Endurance 1"),
        ("Draining", "20", "damage to HP"),
        ("Ranged", "55", "damage"),
    ]
