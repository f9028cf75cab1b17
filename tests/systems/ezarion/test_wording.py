"""What a player is told before choosing, and what a forum reads afterwards."""

import pytest

from pbpsite.rules.inputs.declared import read
from pbpsite.rules.systems.ezarion import SYSTEM
from pbpsite.rules.systems.ezarion.sheets.gear import Armour, Spell, Weapon
from tests.rules.table import GM
from tests.systems.ezarion.cast import BOLT, FANG, VENOM, battle, duel, fighter


def hints(table, name):
    return {offer.key: offer.hint for offer in SYSTEM.offers(table.state, table[name])}


@pytest.mark.parametrize(
    ("ties", "prospect"), [("defender", "12 or more (45%)"), ("attacker", "13 or more (40%)")]
)
def test_a_defender_is_told_what_the_die_must_show(ties, prospect):
    table = duel(bo={"resolve": 3}, ties=ties).do("Ash", "melee", 15)
    assert prospect in hints(table, "Bo")["tank"]


def test_a_prospect_counts_a_one_off_modifier_and_leaves_it_unspent():
    table = duel().do(GM, "one_off", fighter="Bo", stat="defence", by=4).do("Ash", "melee", 15)
    assert "11 or more (50%)" in hints(table, "Bo")["dodge"]
    assert table.do("Bo", "dodge", 11)["Bo"].hp == 20


def test_a_hopeless_save_and_its_reroll_say_so():
    table = duel({"strength": 1, "weapons": [FANG]}, {"luck": 2}).do("Ash", "melee", 20, weapon="Fang")
    assert "No face" in hints(table.do("Bo", "tank", 19), "Bo")["save"]
    assert "No face" in hints(table.do("Bo", "save", 1), "Bo")["reroll"]


@pytest.mark.parametrize(
    ("hidden", "stakes"),
    [
        (False, "A hit deals 5 damage. It carries Venom (2 damage a turn, 2 turns)."),
        (True, "It carries Venom."),
    ],
)
def test_an_incoming_attack_shows_its_stakes_unless_its_maker_is_hidden(hidden, stakes):
    ash = fighter("Ash", "A", npc=True, hidden=hidden, spells=[BOLT | {"effect": VENOM}])
    table = battle(ash, fighter("Bo", "B")).do("Ash", "cast", 12, spell="Bolt")
    assert table.scene().incoming == [f"Ash's Bolt on Bo totals 12. {stakes}"]


def test_a_players_own_sums_are_posted_against_a_hidden_npc():
    table = battle(fighter("Ash", "A", strength=2, acrobatics=3), fighter("Bo", "B", npc=True, hidden=True))
    assert "9 + 2 Strength = 11" in table.do("Ash", "melee", 9).post("Ash")
    table.do("Bo", "dodge", 20).do("Bo", "melee", 10)
    assert "4 + 3 Acrobatics = 7" in table.do("Ash", "dodge", 4).post("Ash")


@pytest.mark.parametrize(
    ("kind", "row", "words"),
    [
        (
            Weapon,
            {"style": "melee", "damage": 2, "needs": "strength", "least": 3},
            "Melee only, +2 damage, needs Strength 3.",
        ),
        (Weapon, {"effect": VENOM}, "Melee or ranged. It carries Venom (2 damage a turn, 2 turns)."),
        (Armour, {"reduction": 1, "stat": "acrobatics", "by": -2}, "Stops 1 physical damage, Acrobatics -2."),
        (Spell, {"mana": 4, "healing": 6}, "4 mana, cast on your own side, restores 6 HP."),
    ],
)
def test_gear_reads_as_a_sentence(kind, row, words):
    assert SYSTEM.sheets.describe_row("", read(kind, {"name": "Heirloom", **row})) == words
