import pytest

from pbpsite.rules.catalog.form import read_ability
from tests.rules.table import GM
from tests.systems.suhuba.cast import SYSTEM, battle, damage, hp, ila, ren, tor, wait

TEA = {"name": "Tea", "kind": "item", "action": "half", "consumed": True, "targets": "ally", "healing": ["3"]}
BLAST = {"name": "Blast", "attack": "magic"}


def by_stage(name, stage):
    return {
        "name": name,
        "attack": "weapon",
        "classes": ["close range"],
        "requires": [{"stat": "stage", "least": stage}],
    }


def problems(*entries, character_class="close range"):
    sheet = SYSTEM.Sheet(stage=3, character_class=character_class)
    return list(SYSTEM.catalog.loadout_problems(sheet, [read_ability(SYSTEM, entry) for entry in entries]))


def test_specials_of_earlier_stages_stay_usable_and_later_ones_are_not():
    assert problems(by_stage("Nick", 1), by_stage("Slice", 2), by_stage("Cleave", 3), TEA) == []
    assert problems(by_stage("Sunder", 4)) == ["Sunder needs Stage 4."]


def test_a_special_belongs_to_its_class():
    assert problems(by_stage("Nick", 1), character_class="alkidike") == ["Nick is only for Close Range."]


def test_a_character_has_one_special_a_stage_and_one_familiar():
    pets = [{"name": name, "kind": "familiar", "text": "Squeaks."} for name in ("Pip", "Pop")]
    assert problems(by_stage("Nick", 2), by_stage("Slice", 2), *pets) == [
        "A character can have only one Stage 2 special: choose between Nick and Slice.",
        "A character can have only one familiar: choose between Pip and Pop.",
    ]


def test_one_item_a_turn_even_while_retreating():
    table = battle(ren(catalog=[TEA]), tor()).set_pool("Ren", "hp", 10).do("Ren", "use", ability="Tea")
    assert "one item" in table.refusal("Ren", "use", ability="Tea")
    wait(table.do("Ren", "retreat", 11), "Tor")
    assert hp(table.do("Ren", "use", ability="Tea"), "Ren") == 16


def test_a_magic_special_spends_a_spell_use_and_flare_cannot_power_it():
    assert "Flare will not do" in battle(ila("heal 1", catalog=[BLAST]), tor()).refusal(
        "Ila", "use", ability="Blast"
    )
    table = battle(ila("fire 1", catalog=[BLAST]), tor()).do(
        "Ila", "use", 12, 12, ability="Blast", targets=["Tor"]
    )
    assert damage(table) == 8.5
    assert "4 of 5 uses left" in table.log


@pytest.mark.parametrize(
    "entry", [{"attack": "weapon", "any_range": True}, {"targets": "self", "healing": ["2"]}]
)
def test_most_specials_are_barred_out_of_range(entry):
    table = battle(ren(catalog=[{"name": "Trick", **entry}]), tor()).do(
        GM, "place", fighter="Ren", position="long"
    )
    assert "out of range" in table.refusal("Ren", "use", ability="Trick")


def test_a_special_takes_pending_hits_first_and_then_the_turn():
    table = battle(tor(), ren(catalog=[{"name": "Nick", "attack": "weapon"}])).do("Tor", "attack", 12, 12)
    table.do("Ren", "use", 12, 12, ability="Nick", targets=["Tor"])
    assert (hp(table, "Ren"), table.waiting) == (21, ["Tor"])


def test_repel_keeps_off_a_specials_bleeding():
    gash = {"name": "Gash", "attack": "weapon", "over_time": ["2"]}
    table = battle(ila("repel 1"), tor(catalog=[gash])).do("Ila", "cast", 20, spell="repel 1")
    assert hp(table.do("Tor", "use", 12, 12, ability="Gash", targets=["Ila"]).do("Ila", "take"), "Ila") == 21


def test_a_free_text_entry_is_settled_by_the_opponent_and_play_goes_on():
    table = battle(ren(catalog=[{"name": "Shout", "text": "Loud.", "action": "half"}]), tor())
    table.do("Ren", "use", ability="Shout", targets=["Tor"])
    table.do("Tor", "settle", results=[{"fighter": "Tor", "damage": "1.5"}])
    assert (hp(table, "Tor"), table.waiting) == (28.5, ["Ren"])


def test_a_lone_enemy_need_not_be_named():
    table = battle(ren(catalog=[{"name": "Nick", "attack": "weapon"}]), tor())
    assert damage(table.do("Ren", "use", 12, 12, ability="Nick")) == 9


@pytest.mark.parametrize(("face", "left"), [(10, 26), (11, 28), (18, 30)])
def test_damage_without_an_attack_roll_waits_to_be_dodged_and_is_halved_by_full_defense(face, left):
    table = battle(tor(), ren(catalog=[{"name": "Bomb", "kind": "item", "damage": ["8"]}]))
    table.do("Tor", "full_defense").do("Ren", "use", ability="Bomb")
    assert hp(table, "Tor") == 30
    assert hp(table.do("Tor", "dodge", face), "Tor") == left


def test_damage_without_an_attack_roll_is_counted_once_in_the_odds():
    table = battle(ren(catalog=[{"name": "Bomb", "kind": "item", "damage": ["8"]}]), tor())
    chances = table.odds("Ren", "use", ability="Bomb").targets["Tor"]
    assert (chances.hit, chances.damage) == (1, 8)
