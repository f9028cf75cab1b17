"""Sheets as people write them on forums."""

import time

import pytest

from characters.editor import Editor
from characters.exchange.pasted import LONGEST, read_pasted
from tests.characters.cast import POTION, make_entry, use_system


@pytest.fixture
def paste(community, player):
    def read(text, system="ezarion"):
        use_system(community, system)
        return read_pasted(Editor(player, npc=False), text)

    return read


@pytest.mark.parametrize("weapon", ["Sword (1d8+1)", "Sword [1d8+1]", "Sword 1d8+1", "Sword - 1d8+1"])
def test_dice_beside_a_weapons_name_are_its_dice(paste, weapon):
    [sword] = paste(f"Weapons: {weapon}", "skirmish").values["weapons"]
    assert (sword["name"], sword["dice"]) == ("Sword", "1d8+1")


@pytest.mark.parametrize("weapon", ["Bow (1d8, Agility)", "Bow 1d8 (Agility)", "Bow (agility; Dice: 1d8)"])
def test_a_detail_that_fits_one_column_needs_no_label(paste, weapon):
    assert paste(f"Weapons: {weapon}", "skirmish").values["weapons"] == [
        {"name": "Bow", "dice": "1d8", "stat": "agility"}
    ]


def test_a_label_may_be_spelt_the_american_way(paste):
    assert paste("Armor: 3", "skirmish").values["armour"] == 3


@pytest.mark.parametrize(
    "text",
    [
        "Str: 2 Dex: 1 Luck: 3",
        "Str:2 Dex:1 Luck:3",
        "Str = 2, Dex = 1, Luck = 3",
        "STR 2 / DEX 1 / LUCK 3",
        "Str 2 · Dex 1 · Luck 3",
        "Str (2) Dex (1) Luck (3)",
        "Str [2]\nDex [1]\nLuck [3]",
        "Str – 2 | Dex – 1 | Luck – 3",
        "+2 Str, +1 Dex, +3 Luck",
        "2 Strength\n1 Dexterity\n3 Luck",
        "Stats: Str 2, Dex 1, Luck 3",
        "Str/Dex/Luck: 2/1/3",
        "[b]Str:[/b] 2 [b]Dex:[/b] 1 [glow=red,2]Luck:[/glow] 3",
        "STR DEX LUCK\n2 1 3",
        "Str\tDex\tLuck\n2\t1\t3",
        "Str | Dex | Luck\n\n2 | 1 | 3",
        "Str:\t2\tDex:\t1\nLuck\t3",
        "| Str | Dex | Focus | Luck |\n|:-:|---|---|---|\n| **2** | 1 | | 3 |",
        "| Stat | Value |\n|---|---|\n| Str | 2 |\n| Dex | 1 |\n| Luck | 3 |",
        "| Str | 2 | Dex | 1 |\n| Luck | 3 | | |",
        "[table][tr][th]Str[/th][th]Dex[/th][th]Luck[/th][/tr][tr][td]2[/td][td]1[/td][td]3[/td][/tr][/table]",
        (
            "[TABLE]\n[TR]\n[TD]Str[/TD]\n[TD]2[/TD]\n[/TR]\n[TR]\n[TD]Dex:[/TD]\n[TD]1[/TD]\n[/TR]\n"
            "[TR][TD][B]Luck[/B][/TD][TD]3[/TD][/TR][/TABLE]"
        ),
        "[list][*]Str: 2[*]Dex: 1[*]Luck: 3[/list]",
        "* *Str*: 2\n* _Dex_: 1\n* `Luck`: 3",
        "[img]https://example.org/a.png[/img]\n## Str\n2\n## Dex\n1\n## Luck\n3",
    ],
)
def test_stats_are_read_however_they_are_laid_out(paste, text):
    parsed = paste(text)
    assert parsed.values.pop("profile:other_details", "") == (
        "https://example.org/a.png" if "[img]" in text else ""
    )
    assert (parsed.values, parsed.left_out) == ({"strength": 2, "dexterity": 1, "luck": 3}, [])


@pytest.mark.parametrize(
    "text",
    [
        "Name: Wren Str: 2 Age: 20",
        "Age: 20 Name: Wren | Str: 2",
        "Name Age Str\nWren 20 2",
        "[b]Name[/b] Wren\nAge: 20\n**Str** 2",
        "Name: Wren | Age: 20 | Str: 2",
        "| Name | Age | Str |\n|-|-|-|\n| Wren | 20 | 2 |",
        "| Name | Wren |\n| Age | 20 |\n| Str | 2 |",
    ],
)
def test_a_field_that_the_sheet_lacks_is_returned_and_spoils_no_other(paste, text):
    parsed = paste(text)
    assert parsed.values == {"name": "Wren", "strength": 2, "profile:other_details": "Age: 20"}


def test_an_unknown_label_keeps_the_lines_below_it(paste):
    assert paste("Hello\nLikes:\nTea\nRain\nStr: 1").unmatched == [("", "Hello"), ("Likes", "Tea\nRain")]


@pytest.mark.parametrize(
    "words",
    ["Wren [the Red]", "See [note].", "[size of a horse]", "2 * 3 * 4", "a_b_c", "Sir Luck: the Bold"],
)
def test_brackets_and_stars_that_are_no_markup_stay(paste, words):
    assert paste(f"[b]Name:[/b] {words}\nBio: {words}").values == {"name": words, "description": words}


@pytest.mark.parametrize(
    "text",
    [
        "Weapons: [list][*]Axe[*]Bow[/list]",
        "Weapons:\n[list=1]\n[*]Axe\n[*]Bow\n[/list]",
        "Weapons:\n[ul][li]Axe[/li][li]Bow[/li][/ul]",
        "**Weapons**\n\n* Axe\n* [Bow](https://example.org/bow)",
        "Weapon: Axe\nWeapon: [url=https://example.org]Bow[/url]",
        "| Weapons | Axe<br>Bow |",
        "Weapons:\n•Axe\n-Bow",
    ],
)
def test_each_item_of_a_list_is_a_row(paste, text):
    parsed = paste(f"{text}\nStr: 1")
    assert [weapon["name"] for weapon in parsed.values["weapons"]] == ["Axe", "Bow"]
    assert (parsed.values["strength"], parsed.left_out) == (1, [])


@pytest.mark.parametrize(
    "text",
    [
        "Alterations: Night vision, Luck +1",
        "Alterations: Night vision; Luck +1",
        "Alterations:\nNight vision\nLuck +1",
        "Alterations:[list][*]Night vision[*]Luck +1[/list]",
    ],
)
def test_an_item_that_names_a_stat_does_not_set_it(paste, text):
    assert paste(text).values == {"alterations": ["Night vision", "Luck +1"]}


def test_details_may_be_divided_by_commas(paste):
    [axe] = paste("Weapons: Axe (Damage bonus: –2, Two-handed)").values["weapons"]
    assert (axe["name"], axe["damage"], axe["two_handed"]) == ("Axe", -2, True)


def test_a_table_of_weapons_gives_their_details(paste):
    parsed = paste("Weapons:\n| Name | Damage bonus |\n|-|-|\n| Axe | 2 |\n| Bow | |\n\nName: Wren")
    assert [(each["name"], each["damage"]) for each in parsed.values["weapons"]] == [("Axe", 2), ("Bow", 0)]
    assert (parsed.values["name"], parsed.left_out) == ("Wren", [])


def test_a_row_of_values_may_hold_thousands(paste):
    assert paste("HP Str\n1,200 300", "trainee").values == {"hp": 1200, "strength": 300}


def test_numbers_and_choices_may_be_written_loosely(paste):
    text = "HP: 1,200\nAttack: –2\nMagic: “3”\nWeapon: Swords\nSpells: Fire lvl1, Level 2 ice, Heal III"
    parsed = paste(text, "suhuba")
    expected = {
        "hp": 1200,
        "attack": -2,
        "magic": 3,
        "weapon": "sword",
        "spells": ["fire 1", "ice 2", "heal 3"],
    }
    assert (parsed.values, parsed.left_out) == (expected, [])


@pytest.mark.parametrize(
    "text",
    [
        "Attk: (+6) Def: (10 – 2) Spd: 1-15 (+5)",
        "| Attk | Def | Spd |\n|-|-|-|\n| +6 | 10 - 2 | 1–15 (+5) |",
        "Attk | (+6)\nDef | (10 − 2)\nSpd | 1-15 (+5)",
    ],
)
def test_a_systems_shorthand_is_read_in_any_layout(paste, text):
    parsed = paste(text, "suhuba")
    assert [int(value) for value in parsed.values.values()] == [6, -2, 15, 5]


@pytest.mark.parametrize("number", ["1.000", "1,20", "12,00,0"])
def test_a_number_that_could_mean_two_things_is_not_guessed(paste, number):
    assert paste(f"Name: Ila\nHP: {number}", "suhuba").values == {"name": "Ila"}


@pytest.mark.parametrize(
    ("system", "text", "kept", "lost"),
    [
        ("suhuba", "Spells: Fire 1, Meteor, Ice 1", {"spells": ["fire 1", "ice 1"]}, ["Meteor"]),
        ("beata", "Gift moves: Evasion, Meteor, Ace Attacks", {"moves": ["evade", "ace"]}, ["Meteor"]),
        (
            "suhuba",
            "Spells: Flare, Fire 1, Fire 2, Fire 3, Ice 1, Ice 2, Ice 3",
            {"spells": ["fire 1", "fire 2", "fire 3", "ice 1", "ice 2"]},
            ["Flare", "Ice 3"],
        ),
    ],
)
def test_a_bad_item_costs_only_itself(paste, system, text, kept, lost):
    parsed = paste(text, system)
    assert (parsed.values, [what for what, _ in parsed.left_out]) == (kept, lost)


@pytest.mark.parametrize(
    "text", ["Potion x2", "2 potions", "2x Potion", "Potions (2)", "Potion×2", "Potion (x2)"]
)
def test_a_quantity_may_be_on_either_side(paste, gm, text):
    potion = make_entry(gm, **POTION)
    assert paste(f"Items: {text}").values == {"kit": [{"entry": potion.pk, "quantity": 2}]}


def test_a_stats_name_in_a_story_does_not_end_it(paste):
    assert paste("Bio: Tall.\nStrength: her kindness").values == {
        "description": "Tall.\nStrength: her kindness"
    }


@pytest.mark.parametrize(
    "junk",
    [
        "[",
        '[b="',
        "*a ",
        "Str: ",
        "a: (",
        "1 ",
        "|",
        "Str Dex\n",
        "Str x x x x x x x\n",
        "\nWeapons:\nAxe",
        "[/a]",
        "_",
    ],
)
def test_the_longest_junk_is_read_in_good_time(paste, junk):
    started = time.process_time()
    assert paste("Name: Wren\n" + junk * (LONGEST // len(junk))).values["name"] == "Wren"
    assert time.process_time() - started < 2
