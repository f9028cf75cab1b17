import pytest

from pbpsite.rules.descriptions.guide import Ruling
from pbpsite.rules.descriptions.guide import Table as Chart
from pbpsite.rules.inputs.declared import read
from pbpsite.rules.joining.entrants import read_sheet
from pbpsite.rules.problems import Invalid
from tests.systems.suhuba.cast import SYSTEM

LEGAL = {"hp": 24, "base_speed": 22, "weapon": "offensive magic"}


def problems(**sheet):
    with pytest.raises(Invalid) as invalid:
        read_sheet(SYSTEM, sheet, npc=False)
    return [problem.path for problem in invalid.value.problems]


def test_five_spells_in_any_mix_and_any_letter_case():
    spells = ["Fire 1", "fire  2", "HEAL 1", "wall 3", "life mastery"]
    assert read_sheet(SYSTEM, LEGAL | {"spells": spells}, npc=False).spells[:3] == [
        "fire 1",
        "fire 2",
        "heal 1",
    ]
    assert problems(**LEGAL, spells=[*spells, "ice 1"]) == [("spells",)]


def test_every_problem_is_found_at_once():
    assert problems(spells=["ice 1", "ice 1"]) == [("hp",), ("base_speed",), ("spells", 1)]


def test_figures_and_rolls_follow_from_the_sheet():
    sheet = read_sheet(
        SYSTEM,
        LEGAL | {"stage": 3, "defense": 4, "speed": 5, "initiative": 2, "spells": ["ice 2"]},
        npc=False,
    )
    assert {figure.label: figure.value for figure in SYSTEM.sheets.figures(sheet, SYSTEM.Settings())} == {
        "Total to hit you": "14",
        "Dodge": "+3",
        "Turn order": "1d22 + 2",
        "Range": "Dual",
        "Spell slots": "1 of 5",
        "Ailments": "17+",
        "Ice 2": "7 uses",
    }
    rolls = SYSTEM.sheets.rolls(sheet, SYSTEM.Settings())
    assert (rolls["Dodge"], rolls["Turn order"]) == ("1d20 + 3", "1d22 + 2")


def test_the_rules_page_fills_in_the_settings():
    guide = SYSTEM.guide(read(SYSTEM.Settings, {"dodge_bands": {"3": [12, 21]}, "retreat_rolls": False}))
    parts = [part for section in guide.sections for part in section.parts]
    assert any(isinstance(part, Chart) and (3, "Under 12", "12+", "21+") in part.rows for part in parts)
    assert any(isinstance(part, Ruling) and "Retreat always works" in part.text for part in parts)


@pytest.mark.parametrize(
    ("weapon", "tagline"),
    [("offensive magic", "Stage 1 Offensive Magic"), ("whip", "Stage 1 Offensive Magic, whip")],
)
def test_the_tagline_does_not_repeat_itself(weapon, tagline):
    assert SYSTEM.sheets.tagline(SYSTEM.Sheet(character_class="offensive magic", weapon=weapon)) == tagline
