"""Each starter's rules, with values worked out by hand."""

from fractions import Fraction

import pytest

from pbpsite.rules.battle.log import conceal
from pbpsite.rules.joining.entrants import read_sheet
from pbpsite.rules.odds import SMALLEST_PLAY
from pbpsite.rules.problems import Invalid
from pbpsite.rules.rulesets.library import starter
from tests.rules.table import GM, Table, entrant

MAUL = [{"name": "Maul", "dice": "2d6+1", "stat": "might"}]
SHEETS = {
    "skirmish": {"level": 1, "might": 14, "agility": 10, "grit": 10, "wits": 14, "weapons": MAUL},
    "moves": {},
    "percentile": {"fight": 50, "dodge": 30, "speed": 10, "build": 13},
    "creatures": {"level": 10, "element": "fire", "power": 5, "shell": 5, "speed": 5},
    "open": {"body": 2},
}


def battle(key, *, dice=(), **cast):
    """A name's first letter is its side."""
    system = starter(key)
    return Table(
        system,
        *(entrant(system, name, name[0], **SHEETS[key] | own) for name, own in cast.items()),
        dice=dice,
    )


def left(table, name, pool="hp"):
    return table[name].pools[pool].now


def skirmish(**bo):
    return battle("skirmish", dice=[10, 10], Al={}, Bo={"level": 4} | bo)


@pytest.mark.parametrize(
    ("key", "npc", "sheet", "cause"),
    [
        ("skirmish", False, {"might": 17, "wits": 8}, "might: .* at most 16"),
        ("skirmish", True, {"grit": 11}, "49 points"),
        ("skirmish", False, {"armour": 7}, "armour"),
        ("skirmish", False, {"weapons": [{"name": "Axe", "dice": "1d8 fire"}]}, "weapons.1.dice"),
        ("skirmish", False, {"weapons": ["Axe", "axe"]}, "Two rows"),
        ("moves", False, {"bold": 2, "warm": 1}, "points"),
        ("moves", False, {"harm": 1}, "harm: .* only for NPCs"),
        ("moves", True, {"bold": 1}, "bold"),
        ("percentile", False, {"fight": None}, "fight"),
        ("creatures", False, {"element": "plain"}, "element"),
        ("creatures", False, {"moves": list("abcde")}, "moves"),
    ],
)
def test_an_illegal_sheet_names_what_is_at_fault(key, npc, sheet, cause):
    with pytest.raises(Invalid) as caught:
        read_sheet(starter(key), SHEETS[key] | sheet, npc=npc)
    caught.value.args = tuple(map(str, caught.value.problems))
    assert caught.match(cause)


def test_heavy_armour_caps_agility_in_guard_and_a_tie_in_order_goes_to_whoever_joined_first():
    table = battle("skirmish", dice=[12, 9], Al={}, Bo={"level": 4, "agility": 16, "armour": 5})
    assert left(table.do("Al", "strike", 11), "Bo") == 28  # 11 + 2 + 2 against 10 + 5 + 1
    assert left(table.do("Bo", "pass").do("Al", "strike", 12, 1, 1), "Bo") == 28 - 5


def test_a_natural_20_doubles_the_dice_and_not_what_is_added_to_them():
    assert left(skirmish().do("Al", "strike", 20, 1, 2, 3, 4), "Bo") == 28 - (10 + 1 + 2)


def test_against_a_brace_the_lower_die_is_the_natural_one():
    table = skirmish().do("Al", "brace").do("Bo", "strike", 20, 1)
    assert (left(table, "Al"), table.effects("Al")) == (10, [])


def test_a_new_burning_replaces_the_old_and_burns_twice_more():
    table = skirmish().do("Al", "blast", 1, 1, 11).do("Bo", "pass").do("Al", "blast", 1, 1, 11)
    for _ in range(2):
        table.do("Bo", "pass").do("Al", "pass")
    assert left(table, "Bo") == 28 - 4 - 4 - 3 * 2
    assert "Slots" in table.do("Bo", "pass").refusal("Al", "blast")


def test_someone_who_is_out_loses_their_conditions_and_comes_back_in_their_place():
    table = battle("skirmish", dice=[20, 15, 10], Al={}, Bea={}, Bo={})
    table.do("Al", "blast", 6, 6, 1, targets=["Bo"]).do("Bea", "mend", 1, targets=["Bo"])
    assert (table.waiting, left(table, "Bo"), table.effects("Bo")) == (["Bo"], 3, [])


def test_a_catalog_entry_rides_on_a_strike():
    entry = {"name": "Lunge", "attack": "strike", "boosts": [{"roll_bonus": 3}], "damage": [{"amount": "4"}]}
    table = battle("skirmish", dice=[10, 10], Al={"catalog": [entry]}, Bo={"level": 4})
    assert left(table.do("Al", "use", 3, 1, 1, ability="Lunge"), "Bo") == 28 - (2 + 1 + 2 + 4)


def test_a_hidden_npcs_numbers_are_in_no_line_that_players_see():
    table = skirmish(npc=True, hidden=True, armour=6).do("Al", "strike", 5)
    seen = conceal(table.lines, {"Bo"})
    assert [bool(line.working) for line in seen] == [False, True, False]
    assert "Bo rolls for Attack." in table.do("Bo", "strike", 2).log


def test_a_sheets_page_leaves_out_what_only_the_other_kind_of_character_has():
    moves = starter("moves")
    assert moves.sheets.unused(moves.Sheet()) == ["harm"]
    assert moves.sheets.unused(moves.Sheet(harm=2)) == ["bold", "warm"]


def test_a_card_leaves_out_what_a_bar_shows_and_what_only_limits_the_sheet():
    assert skirmish().scene().cards[0].notes == ["Skill 2", "Guard 10"]
    assert [stat.label for stat in battle("open", Al={}, Bo={}).scene().cards[0].stats] == [
        "Body",
        "Mind",
        "Spirit",
    ]


def party():
    return battle("moves", Al={"bold": 1, "armour": 1}, Ann={}, Boar={"npc": True, "harm": 4, "armour": 2})


def test_a_weak_hit_deals_no_less_than_nothing_and_draws_a_blow():
    table = party().do("Al", "clash", 3, 3, 1)
    assert (left(table, "Boar"), left(table, "Al"), left(table, "Al", "xp")) == (10, 7, 0)


def test_a_fallen_foe_neither_strikes_back_nor_is_pressed():
    table = party().set_pool("Boar", "hp", 7).do("Al", "clash", 6, 6, 8).do("Al", "press", 1)
    assert (left(table, "Al"), table.state.winner) == (10, "A")


def test_a_second_aid_adds_nothing_and_aid_is_spent_by_any_2d6():
    table = party().do("Al", "aid", 4, 4, targets=["Ann"]).do("Al", "aid", 4, 4, targets=["Ann"])
    table.do("Ann", "aid", 2, 3, targets=["Al"])
    assert (left(table, "Ann", "xp"), table.effects("Ann"), table.effects("Al")) == (1, [], [])
    assert all(table.refusal("Al", "aid", targets=[name]) for name in ("Al", "Boar"))
    assert table.refusal("Boar", "clash", targets=["Al"])


def test_when_only_npcs_are_left_a_gm_is_asked():
    table = battle("moves", Al={}, Boar={"npc": True}, Crow={"npc": True}).do("Al", "forfeit")
    assert (table.waiting, table.do(GM, "draw").state.winner) == ([], "draw")


def test_each_earlier_dodge_costs_20_and_a_hopeless_one_still_rolls():
    table = battle("percentile", Al={"speed": 15}, Bo={})
    table.do("Al", "attack", 50).do("Bo", "dodge", 30).do("Al", "attack", 50).do("Bo", "dodge", 11, 1)
    assert (left(table, "Bo"), table.waiting) == (15 - 3, ["Bo"])


@pytest.mark.parametrize(("face", "next_up"), [(5, "Bo"), (6, "Al")])
def test_half_of_full_hp_unrounded_costs_a_turn_which_still_resets_dodges(face, next_up):
    table = battle("percentile", Al={}, Bo={}).do("Al", "attack", 11).do("Bo", "dodge", 99, face)
    assert (table.waiting, left(table, "Bo", "dodges")) == ([next_up], 0)


def test_a_telling_blow_is_doubled_before_armour_and_odds_assume_that_it_is_taken():
    table = battle("percentile", Al={}, Bo={"armour": 5})
    assert table.odds("Al", "attack", targets=["Bo"]).targets["Bo"].hit == Fraction(1, 2)
    assert left(table.do("Al", "attack", 10).do("Bo", "take", 2), "Bo") == 15 - ((2 + 2) * 2 - 5)


def creatures(**bo):
    moves = [{"name": "Flare", "element": "fire", "strength": 7, "accuracy": 100, "uses": 1}]
    return battle("creatures", Al={"moves": moves}, Bo={"moves": moves} | bo)


@pytest.mark.parametrize(
    ("bo", "damage"),
    [({"element": "grass"}, 10), ({"element": "water"}, 2), ({"element": "water", "shell": 20}, 1)],
)
def test_damage_against_a_slower_guard_is_rounded_down_once_and_at_least_1(bo, damage):
    table = creatures(speed=1, **bo).do("Bo", "guard").do("Al", "move", 100)
    assert (left(table, "Bo"), table.effects("Bo")) == (40 - damage, [])
    assert "no uses" in table.refusal("Al", "move")


def test_a_choice_shows_nowhere_until_all_have_chosen():
    moved, guarded = creatures().do("Bo", "move"), creatures().do("Bo", "guard")
    assert (moved.log, moved.scene(gm=True), moved.post("Bo")) == (
        guarded.log,
        guarded.scene(gm=True),
        guarded.post("Bo"),
    )
    assert (
        moved.odds("Al", "move", targets=["Bo"]).targets == guarded.odds("Al", "move", targets=["Bo"]).targets
    )


def test_a_catalog_entry_is_a_secret_choice_too():
    table = creatures(catalog=[{"name": "Berry", "targets": "self", "healing": [{"amount": "4"}]}])
    assert "Berry" not in table.do("Bo", "use", ability="Berry").log
    assert left(table.do("Al", "move", 1), "Bo") == 40 - 10 + 4


def act(table, *faces, **arguments):
    changes = [
        {"fighter": "Bo", "loses": 7, "condition": "stunned"},
        {"fighter": "Al", "pool": "hp", "loses": 1},
    ]
    return table.do("Al", "act", *faces, words="Swings the oar.", changes=changes, **arguments)


def test_at_an_open_table_a_change_to_someone_else_waits_for_them():
    table = act(battle("open", Al={}, Bo={}), 9, roll="1d20 + body")
    assert "Al rolls 11." in table.log
    assert (left(table, "Al"), left(table, "Bo"), table.waiting) == (19, 20, ["Bo"])
    assert (left(table.do("Bo", "accept"), "Bo"), table.waiting) == (13, ["Al"])


def test_at_an_open_table_a_change_can_be_declined_or_applied_by_a_gm():
    assert left(act(battle("open", Al={}, Bo={})).do("Bo", "decline"), "Bo") == 20
    assert left(act(battle("open", Al={}, Bo={})).do(GM, "apply", hit="1"), "Bo") == 13


def test_at_an_open_table_a_turn_can_go_on_after_a_roll_and_a_bad_roll_is_refused():
    table = battle("open", Al={}, Bo={})
    assert "nearest is Body" in table.refusal("Al", "act", words="Aims.", roll="1d20 + Bod")
    assert table.do("Al", "act", 4, words="Aims.", roll="1d20", more=True).waiting == ["Al"]


def test_a_move_whose_user_or_target_is_out_rolls_nothing_and_spends_no_use():
    bite = {"moves": [{"name": "Bite", "element": "plain", "strength": 40, "accuracy": 50, "uses": 1}]}
    table = battle("creatures", Al=bite, Bo=bite, By={}, Ax=bite)
    table.do("Ax", "move", move="Bite", targets=["Bo"]).do("Bo", "move", move="Bite", targets=["Al"])
    table.do("By", "guard").do("Al", "move", 50, move="Bite", targets=["Bo"])
    table.do("Al", "guard").do("By", "guard").do("Ax", "move", 1, move="Bite", targets=["By"])
    assert [left(table, name) for name in ("Al", "Bo", "By")] == [40, 0, 20]


def test_the_odds_of_a_blast_are_exact_and_try_each_total_of_its_dice_once():
    odds = skirmish().odds("Al", "blast", targets=["Bo"])
    # 2d6 + 2 averages 9, and is odd half the time. Bo saves on 12 or more.
    assert odds.targets["Bo"].damage == Fraction(11, 20) * 9 + Fraction(9, 20) * (9 - Fraction(1, 2)) / 2
    assert (odds.exact, odds.work) == (True, 11 * 20 * SMALLEST_PLAY)
