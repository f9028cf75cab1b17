import pytest

from tests.characters.cast import use_system
from tests.systems.suhuba.cast import SYSTEM, battle, ila, tor

STATS = "Attk: (+6) || Def: (10 + 4) || Magic: (-1) || Spd: 1-15 (+5)"


@pytest.mark.parametrize(
    "line",
    [
        STATS,
        STATS.lower().replace("||", "|"),
        STATS.replace("10 + 4", "10 + 4 + 4"),
        "Attack (+6) || Defense: 10+4 || Mag: (- 1) || Speed: 15 (+5)",
        "Attk : ( +6 ) || Def : ( 10 + 4 ) || Magic : ( -1 ) || Spd : 1 - 15 +5",
        "Atk:(+6)||Defence:(+4)||Magic:(-1)||Spd: 1–15(+5)",
    ],
)
def test_the_stat_line_is_read_however_it_is_spelt(line):
    assert SYSTEM.sheets.relabel(line) == [
        "attack: +6",
        "defense: +4",
        "magic: -1",
        "base_speed: 15",
        "speed: +5",
    ]


@pytest.mark.parametrize("line", ["Speed bonus: 5", "Def: 10", "| Attack | 6 |", "She left Stage 2 behind."])
def test_other_lines_are_left_alone(line):
    assert SYSTEM.sheets.relabel(line) == [line]


@pytest.mark.parametrize("dialect", ["bbcode", "markdown", "plain"])
def test_a_battle_post_fills_in_the_sheet_form(dialect, player_client, community):
    use_system(community, "suhuba")
    mage = ila("fire 1", "life mastery", character_class="offensive magic", speed=3, base_speed=22)
    post = battle(mage, tor()).do("Ila", "cast", 9, 12, 18, spell="fire 1").post("Ila", dialect)
    form = player_client.post("/c/arena/characters/new/", {"import": "", "pasted": post}).context["form"]
    expected = {"name": "Ila", "starting:level": 2, "character_class": "offensive magic", "hp": 30}
    expected |= {"defense": 4, "magic": 5, "speed": 3, "base_speed": 22, "spells": ["fire 1", "life mastery"]}
    expected |= {"weapon": "offensive magic", "attack": 1}
    assert {key: form.values[key] for key in expected} == expected
