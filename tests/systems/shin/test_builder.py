from fractions import Fraction

from pbpsite.rules import engine
from pbpsite.rules.battle.log import conceal
from pbpsite.rules.commands import Command
from pbpsite.rules.systems.shin import SYSTEM
from pbpsite.rules.systems.shin.demo import EXAMPLES
from tests.systems.shin.cast import PLAIN, ash, battle, beast, bo, duel, passes


def preview(table, hidden=(), **arguments):
    fighter, offer, values = engine.understand(SYSTEM, table.state, Command("Ash", "combo", arguments))
    lines = conceal(offer.preview(table.state, fighter, **values), hidden)
    return [f"{line.text} {line.working}".strip() for line in lines]


def test_the_builder_shows_the_cc_left_and_each_targets_damage():
    table = battle(ash(), beast("Wolf"), beast("Bat", defence=0))
    assert preview(table, targets=["Wolf"], moves=["slash", {"move": "slash", "target": "Bat"}]) == [
        "Ash has 50 cc left to spend. Damage so far: 60 on Wolf, 40 on Bat",
        "On Wolf: Opener, Slash. 60 damage, 120 on a critical; Wolf has 400 HP",
        "On Bat: Slash. 40 damage, 80 on a critical; Bat has 400 HP",
    ]


def test_over_budget_it_says_by_how_much_and_still_adds_up():
    lines = preview(duel(), moves=["stab"], spell="Ember")
    assert lines[0] == "Ash is 25 cc over budget. Damage so far: 140 on Bo"
    assert "140 damage" in lines[1]


def test_it_knows_about_focus_and_defend():
    assert "30 damage, focused" in preview(duel().do("Ash", "focus").do("Bo", "defend"))[1]


def test_it_keeps_a_hidden_beasts_numbers_hidden():
    assert preview(battle(ash(), beast("Wolf")), hidden={"Wolf"}) == [
        "Ash has 100 cc left to spend.",
        "On Wolf: Opener.",
    ]


def test_it_points_out_a_target_that_nothing_reaches():
    lines = preview(battle(ash(), beast("Wolf"), beast("Bat")), targets=["Wolf", "Bat"])
    assert lines[-1] == "Nothing in this combo hits Bat."


def test_it_counts_a_catalog_hit_and_says_what_it_leaves_out():
    lines = preview(battle(ash(catalog=EXAMPLES[:4]), bo()), moves=["leaping strike", "marsh tonic"])
    assert "80 damage" in lines[1]
    assert lines[2:] == ["The effects of Marsh tonic are not in these sums."]


def test_it_suggests_the_shortest_walk_to_the_nearest_enemy():
    table = battle(ash(), beast("Bat", 40), beast("Wolf", 20), field=100)
    assert next(engine.offers(SYSTEM, table.state, table["Ash"])).suggested == {
        "targets": ["Wolf"],
        "move_to": 17,
    }


def test_odds_count_the_43_critical_faces_of_a_d100():
    found = battle(ash(), bo(hp=200)).odds("Ash", "combo", moves=["slash", "stab"])
    on_bo = found.targets["Bo"]
    assert found.exact
    assert (on_bo.hit, on_bo.damage, on_bo.knockout) == (1, Fraction("171.6"), Fraction(43, 100))


def test_odds_stay_exact_for_a_long_combo_of_status_rolls():
    assert battle(ash(dex=999), bo()).odds("Ash", "combo", moves=["hit with hilt"] * 19).exact


def test_focused_odds_are_certain():
    assert passes(duel().do("Ash", "focus"), "Bo").odds("Ash", "combo").targets["Bo"].damage == 60


def test_further_targets_are_asked_for_only_when_something_could_hit_them():
    def most_targets(**changes):
        table = battle(ash(**changes), beast("Wolf"), beast("Bat"))
        return next(engine.offers(SYSTEM, table.state, table["Ash"])).fields["targets"].most

    assert [most_targets(spells=[]), most_targets(spells=[], weapon="whip"), most_targets()] == [
        1,
        None,
        None,
    ]


def test_it_points_out_who_else_a_radius_could_hit():
    pack = beast("Wolf", 5), beast("Bat", 25), beast("Ogre", 26), beast("Mole", 6, waiting=True)
    table = battle(ash(weapon="bazooka"), *pack, field=100)
    lines = preview(table, targets=["Wolf"], moves=["fire", "fire"])
    assert lines[2:] == ["Fire can also hit Bat, if you add them to the targets."]
    assert "also" not in preview(table, targets=["Wolf", "Bat"], moves=["fire"])[-1]


def test_it_says_when_distance_weakens_a_spell():
    table = battle(ash(weapon="gun"), beast("Wolf", 12), field=100)
    assert preview(table, spell="Ember")[1].startswith(
        "On Wolf: Opener, Ember (80% at this distance). 70 damage"
    )


def test_it_suggests_a_waiting_monster_only_if_no_other_is_in_reach():
    def suggested(wolf_at):
        table = battle(ash(weapon="gun"), beast("Mole", 5, waiting=True), beast("Wolf", wolf_at), field=100)
        return next(engine.offers(SYSTEM, table.state, table["Ash"])).suggested["targets"]

    assert [suggested(17), suggested(18)] == [["Wolf"], ["Mole"]]


def test_a_quick_combo_repeats_the_cheapest_move_while_dex_lasts():
    table = battle(ash(dex=99), bo()).do("Ash", "quick_combo", PLAIN)
    assert table["Bo"].hp == 400 - 4 * 30
    assert "Ash attacks: Opener, Slash 3 times on Bo." in table.log


def test_there_is_no_quick_combo_without_the_dex_for_a_move():
    assert "quick_combo" not in battle(ash(dex=24), beast("Wolf")).legal("Ash")
