from pbpsite.rules.catalog.form import read_ability
from pbpsite.rules.systems.ezarion import SYSTEM
from tests.rules.table import GM
from tests.systems.ezarion.cast import duel, example, trio


def with_entry(entry, **sheet):
    return {"catalog": [example(entry) if isinstance(entry, str) else entry], **sheet}


def test_a_potion_takes_the_turn_and_is_used_up():
    table = duel(with_entry("Health potion")).do(GM, "set", fighter="Ash", value="pool:hp", to=5)
    assert table.do("Ash", "use", ability="Health potion")["Ash"].hp == 13
    table.do("Bo", "pass").do("Ash", "use", ability="Health potion").do("Bo", "pass")
    assert table["Ash"].hp == 20
    assert table.refusal("Ash", "use", ability="Health potion") == "Ash has no Health potion left."


def test_an_item_revives_if_it_says_so():
    table = trio(bo=with_entry("Phoenix ash")).do(GM, "set", fighter="Cy", value="pool:hp", to=0)
    table.do("Ash", "pass").do("Bo", "use", ability="Phoenix ash", targets=["Cy"])
    assert (table["Cy"].hp, table.waiting) == (5, ["Cy"])


def test_no_item_can_be_used_while_deciding_about_luck():
    table = duel(with_entry("Health potion", luck=1)).do("Ash", "melee", 1)
    assert table.legal("Ash") == ["reroll", "keep", "forfeit"]


def test_a_catalog_spell_has_fixed_damage_and_its_own_save():
    table = duel(with_entry("Binding roots")).do("Ash", "use", 19, ability="Binding roots", targets=["Bo"])
    table.do("Bo", "dodge", 2).do("Bo", "save", 11)
    assert (table["Bo"].hp, table["Ash"].pools["mana"].now, table.waiting) == (18, 6, ["Ash"])


def test_a_catalog_blow_adds_the_weapon_in_hand():
    table = duel(with_entry("Reckless swing", strength=2, weapons=[{"name": "Maul", "damage": 1}]))
    table.do("Ash", "use", 10, ability="Reckless swing", targets=["Bo"], weapon="Maul").do("Bo", "tank", 10)
    assert (table["Bo"].hp, table["Ash"].stat("defence")) == (14, -2)


def test_a_multiplier_rounds_half_up_before_armour():
    smash = {"name": "Smash", "attack": "melee", "boosts": [{"multiplier": "1.5"}]}
    table = duel(with_entry(smash), {"armour": [{"name": "Mail", "reduction": 1}]})
    assert table.do("Ash", "use", 10, ability="Smash", targets=["Bo"]).do("Bo", "tank", 7)["Bo"].hp == 16


def test_a_sure_hit_cannot_be_defended():
    dart = {"name": "Dart", "attack": "ranged", "boosts": [{"sure_hit": True}], "damage": [{"amount": "3"}]}
    table = duel(with_entry(dart)).do("Ash", "use", 2, ability="Dart", targets=["Bo"])
    assert table.do("Bo", "dodge", 20)["Bo"].hp == 17


def test_a_save_without_an_attack_is_rolled_at_once_with_resistance_and_luck():
    gas = {"name": "Gas", "over_time": [{"amount": "1", "save": 10}]}
    table = duel(with_entry(gas), {"resistance": 2, "luck": 1})
    assert table.do("Ash", "use", 1, 8, ability="Gas", targets=["Bo"]).effects("Bo") == []


def test_free_text_is_settled_by_the_opponent_before_the_turn_passes():
    table = duel(with_entry("Mirror image")).do("Ash", "use", 3, ability="Mirror image")
    assert (table.state.turn, table.waiting) == ("Ash", ["Bo"])
    assert table.do("Bo", "settle").state.turn == "Bo"


def test_catalog_alterations_share_the_sheets_slots():
    swing = [read_ability(SYSTEM, example("Reckless swing"))]
    named, full = (SYSTEM.Sheet(alterations=["Keen", last]) for last in ("reckless swing", "Stout"))
    assert list(SYSTEM.catalog.loadout_problems(named, swing)) == []
    assert list(SYSTEM.catalog.loadout_problems(full, swing)) == [
        "Level 0 has 2 alteration slots, and Reckless swing would make 3."
    ]
