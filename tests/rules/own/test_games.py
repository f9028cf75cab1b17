"""Games unlike the starters, written only as data."""

from fractions import Fraction
from pathlib import Path

import pytest

from pbpsite.rules.battle import stored
from pbpsite.rules.commands import Command
from pbpsite.rules.inputs.declared import read
from pbpsite.rules.joining.entrants import read_sheet
from pbpsite.rules.problems import Invalid
from pbpsite.rules.rulesets import library
from tests.rules import brawl
from tests.rules.table import Table, entrant
from tests.rules.test_contract import keep_the_contract

GAMES = {path.stem: library.from_file(path) for path in (Path(__file__).parent / "games").iterdir()}
TENS, STAMINA = GAMES["tens"], GAMES["stamina"]


def pools(table, name):
    return {key: pool.now for key, pool in table[name].pools.items()}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", sorted(GAMES))
def test_each_game_keeps_the_contract(game, seed):
    keep_the_contract(GAMES[game], seed)


def test_tavern_brawl_plays_as_its_python_twin_does():
    for system in (GAMES["brawl"], brawl.SYSTEM):
        table = Table(system, entrant(system, "Gus", "A", brawn=2), entrant(system, "Peg", "B"))
        odds = table.odds("Gus", "punch", targets=["Peg"]).targets["Peg"]
        assert (odds.hit, odds.damage) == (Fraction(5, 6), Fraction(4 + 5 + 6 + 7 + 8, 6))
        table.do("Gus", "punch", 3, targets=["Peg"]).do("Peg", "punch", 3, targets=["Gus"])
        assert (pools(table, "Gus"), pools(table, "Peg")) == ({"hp": 12}, {"hp": 7})


def duel():
    aya, bo = entrant(TENS, "Aya", "A", force_brute=1, epee=2), entrant(TENS, "Bo", "B", wits=1)
    return Table(TENS, aya, bo, dice=[9, 2])


def test_exploding_pools_are_opposed_and_the_order_is_rolled_each_round():
    table = duel().do("Aya", "cut", 10, 10, 8, 9, 7).do("Bo", "parry", 8)
    assert pools(table, "Bo")["health"] == 7 - (4 - 1)
    assert table.do("Bo", "pass", 1, 1).state.order == ["Bo", "Aya"]


def test_a_standing_order_answers_only_while_it_can_be_paid_for():
    table, orders = duel().do("Aya", "cut", 8, 1, 1), read(TENS.Orders, {"defence": "steel_yourself"})
    assert TENS.standing_answer(table.state, table["Bo"], orders) == Command("Bo", "steel_yourself")
    table.set_pool("Bo", "will", 0)
    assert TENS.standing_answer(table.state, table["Bo"], orders) is None


def test_experience_lasts_and_brings_a_level_which_an_undo_takes_back():
    table = duel().do("Aya", "cut", 8, 8, 8).do("Bo", "parry", 1)
    after = TENS.sheets.after_battle(read(TENS.Sheet, {"glory": 1}), table["Aya"])
    assert (after.glory, TENS.sheets.tagline(after)) == (4, "Rank 2 Blade")
    undone = TENS.sheets.undo_battle(after, table["Aya"])
    assert (undone.glory, undone.rank) == (1, 1)


def test_checks_become_rolls_with_the_sheets_numbers_and_their_outcomes():
    rolls = TENS.sheets.rolls(read(TENS.Sheet, {"epee": 3, "school": "Bear"}), TENS.Settings())
    assert rolls == {"Duel": "(3d10!=10>=8) {Failure; 1: Success}", "Endure": "(1d8)+2"}


def test_a_sheet_from_earlier_rules_still_has_figures_and_rolls():
    old = stored.typed({"epee": 2, "wits": "sharp", "school": "dove", "gear": [{"name": "Axe"}]}, TENS.Sheet)
    assert TENS.sheets.figures(old, TENS.Settings())[-1].value == "2d10!=10>=8"
    assert TENS.sheets.rolls(old, TENS.Settings())["Endure"] == "(1d4)+0"
    assert list(TENS.sheets.problems(old, npc=False)) == []


def test_a_limit_can_add_up_a_list():
    with pytest.raises(Invalid, match="That weighs 6"):
        read_sheet(TENS, {"gear": [{"name": "Axe", "weight": 4}, {"name": "Rope", "weight": 2}]}, npc=False)


def sides():
    cast = [("Ann", "A"), ("Bob", "B"), ("Cy", "A")]
    return Table(STAMINA, *(entrant(STAMINA, name, side, might=3) for name, side in cast))


def test_a_side_acts_in_any_order_and_stamina_takes_damage_first():
    table = sides().do("Cy", "hit", 5).do("Ann", "pass")
    assert (table.waiting, pools(table, "Bob")) == (["Cy"], {"stamina": 0, "health": 8, "nerve": 3})
    assert table.do("Cy", "pass").waiting == ["Bob"]
    assert pools(table, "Bob")["stamina"] == 1


def test_a_condition_stacks_and_a_cooldown_blocks_that_many_turns():
    table = sides().do("Ann", "gash").do("Cy", "gash").do("Bob", "pass")
    assert pools(table, "Bob")["health"] == 10 - 2 - 2
    assert table.refusal("Ann", "gash") == "Gash is ready in 1 turn."
    table.do("Ann", "pass").do("Cy", "pass").do("Bob", "bind")
    assert table.refusal("Bob", "bind") == "You are not bleeding."
    assert "gash" in table.do("Bob", "pass").legal("Ann")


def test_a_stat_change_lasts_until_its_givers_turn_and_any_marked_pool_puts_a_fighter_out():
    table = sides().do("Ann", "roar", 2).do("Cy", "pass").do("Bob", "hit", 1, targets=["Cy"])
    assert pools(table, "Cy")["stamina"] == 6 - (1 + 3 - 2)
    assert table.do("Bob", "pass").effects("Bob") == []
    assert "no uses" in table.refusal("Ann", "roar")
    assert (table.do("Cy", "roar", 1).state.winner, table["Bob"].out) == ("A", "down")
