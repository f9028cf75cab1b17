import pytest

from tests.systems.shin.cast import (
    CRITICAL,
    NO_STATUS,
    PLAIN,
    STATUS,
    ash,
    battle,
    beast,
    bo,
    duel,
    hp,
    passes,
)

# Damage is the move's own, at Atk 20 against Def 10.
MOVES = [
    ("sword", "slash", 25, 30, None, 0),
    ("sword", "hit_with_hilt", 50, 50, "Dizzy", 25),
    ("sword", "stab", 75, 60, "Bleeding", 25),
    ("knuckles", "jab", 25, 30, None, 0),
    ("knuckles", "knee", 50, 50, "Dizzy", 25),
    ("knuckles", "throw", 75, 70, None, 0),
    ("polearm", "whack", 25, 30, None, 0),
    ("polearm", "swipe", 50, 50, "Dizzy", 25),
    ("polearm", "smash", 75, 70, "Dizzy", 25),
    ("gun", "shoot", 25, 30, None, 0),
    ("gun", "aim", 50, 50, "Bleeding", 25),
    ("gun", "trigger_happy", 75, 60, "Dizzy", 35),
    ("whip", "whip", 25, 30, None, 0),
    ("whip", "crack", 50, 50, "Dizzy", 25),
    ("whip", "whirl", 75, 60, None, 0),
    ("bazooka", "fire", 25, 30, None, 0),
    ("bazooka", "spread", 50, 20, None, 0),
    ("bazooka", "focus", 75, 70, "Dizzy", 25),
]


@pytest.mark.parametrize("row", MOVES, ids=lambda row: f"{row[0]} {row[1]}")
def test_each_move_has_the_rulebooks_cost_damage_and_status(row):
    weapon, move, cost, damage, status, chance = row
    assert f"{cost} cc" in battle(ash(weapon=weapon, dex=cost - 1), bo(dex=1)).refusal(
        "Ash", "combo", moves=[move]
    )
    for dice, left in [([chance], [status]), ([chance + 1], [])] if status else [([], [])]:
        table = battle(ash(weapon=weapon, dex=cost), bo(dex=1), dizzy="label")
        table.do("Ash", "combo", *dice, PLAIN, moves=[move])
        assert (table["Bo"].hp, table.effects("Bo")) == (400 - 30 - damage, left)


def test_the_opener_is_free_whatever_the_dex():
    assert battle(ash(dex=1), beast("Wolf")).do("Ash", "combo", 1)["Wolf"].hp == 370


def test_moves_repeat_up_to_dex_and_the_budget_is_whole_again_next_turn():
    table = duel().do("Ash", "combo", 100, moves=["slash"] * 4)
    passes(table, "Bo").do("Ash", "combo", 100, moves=["slash"] * 4)
    assert table["Bo"].hp == 100


def test_a_combo_over_budget_is_refused_with_the_excess():
    refusal = duel().refusal("Ash", "combo", moves=["stab", "hit with hilt"])
    assert refusal == "This combo costs 125 cc, which is 25 more than Dex 100."


def test_another_weapons_move_is_refused():
    assert "cannot be “jab”" in duel().refusal("Ash", "combo", moves=["jab"])


def test_def_comes_off_each_hit_and_a_weak_hit_takes_nothing_from_a_strong_one():
    table = battle(ash(), bo(defence=50)).do("Ash", "combo", NO_STATUS, PLAIN, moves=["slash", "stab"])
    assert table["Bo"].hp == 380


def test_def_can_come_off_once_for_the_whole_combo_and_leaves_the_spell_to_res():
    table = duel(defense_applies="per_combo").do("Ash", "combo", PLAIN, moves=["slash"] * 2, spell="Ember")
    assert table["Bo"].hp == 400 - (120 - 10) - (60 - 10)


def test_damage_is_rounded_down_once_for_the_turn():
    table = battle(ash(weapon="gun", atk=21), bo()).do(
        "Ash", "combo", NO_STATUS, PLAIN, moves=["trigger happy"]
    )
    assert table["Bo"].hp == 400 - 96  # 32 + 3 × 21.5


def test_rounding_comes_after_the_critical():
    table = battle(ash(atk=21), bo()).do("Ash", "combo", NO_STATUS, CRITICAL, moves=["stab"])
    assert table["Bo"].hp == 400 - 191  # (32 + 63.5) × 2


def test_a_combo_can_be_split_and_one_critical_doubles_it_all():
    moves = ["slash", {"move": "stab", "target": "Bat"}]
    table = battle(ash(), beast("Wolf"), beast("Bat"))
    table.do("Ash", "combo", STATUS, CRITICAL, targets=["Wolf"], moves=moves)
    assert hp(table, "Wolf", "Bat") == [280, 280]
    assert (table.effects("Wolf"), table.effects("Bat")) == ([], ["Bleeding"])


def test_hits_on_a_target_that_has_fallen_are_wasted():
    table = battle(ash(), beast("Wolf", hp=10), beast("Bat"))
    table.do("Ash", "combo", STATUS, PLAIN, targets=["Wolf", "Bat"], moves=["stab"])
    assert hp(table, "Wolf", "Bat") == [0, 400]
    assert (table["Wolf"].out, table.effects("Wolf")) == ("slain", [])


def test_a_beast_uses_the_same_sums_with_the_moves_that_its_gm_gave_it():
    wolf = beast("Wolf", dex=30, moves=[{"name": "Maul", "cost": 30, "multiplier": "2.5"}])
    table = passes(battle(ash(), wolf), "Ash").do("Wolf", "combo", 30, moves=["maul"])
    assert table["Ash"].hp == 400 - 2 * (30 + 40)


def test_the_log_shows_every_sum():
    table = passes(duel(), "Ash").do("Bo", "defend").do("Ash", "combo", 26, 42, moves=["slash", "stab"])
    assert table.log.splitlines()[:4] == [
        "Ash attacks: Opener, Slash, Stab on Bo. 100 cc of Dex 100",
        "Ash's Stab fails to inflict Bleeding on Bo. d100: 26, needing 25 or less",
        "Ash rolls a critical. d100: 42, a multiple of 3 or 7",
        (
            "Bo takes 120 damage from Ash. Opener 20×2 - 10 Def = 30; Slash 20×2 - 10 Def = 30; "
            "Stab 20×3.5 - 10 Def = 60; in all 120; critical ×2 = 240; defended ÷2 = 120; HP 400 → 280"
        ),
    ]


def test_a_repeated_move_is_worked_out_once():
    post = duel().do("Ash", "combo", PLAIN, moves=["slash"] * 3).post("Ash")
    assert "Slash 20×2 - 10 Def = 30, 3 times = 90; in all 120" in post


def test_a_community_can_change_a_moves_cost_and_damage_and_remove_its_status():
    table = duel(weapon_moves=[{"move": "Stab", "cost": 50, "multiplier": "2.5", "chance": 0}])
    table.do("Ash", "combo", PLAIN, moves=["stab", "stab"])
    assert table["Bo"].hp == 400 - 30 - 40 - 40


def test_a_community_can_change_a_weapons_range():
    table = duel(field=100, weapon_ranges=[{"weapon": "Sword", "feet": 100}])
    assert table.do("Ash", "combo", PLAIN)["Bo"].hp == 370
