import pytest

from pbpsite.rules.systems.shin import SYSTEM
from tests.rules.table import GM
from tests.systems.shin.cast import NO_STATUS, PLAIN, ash, battle, beast, duel, hp, passes, player

RANGES = {"sword": 3, "knuckles": 2, "polearm": 4, "gun": 12, "whip": 7, "bazooka": 14}
PLACES = {"A": 20, "B": 20, "C": 40, "D": 70, "E": 100}


def rulebooks_field(weapon="bazooka", **settings):
    return battle(ash(weapon=weapon), *(beast(*each) for each in PLACES.items()), field=100, **settings)


@pytest.mark.parametrize(("weapon", "feet"), RANGES.items())
def test_a_weapon_reaches_exactly_its_range(weapon, feet):
    table = battle(ash(weapon=weapon), beast("Wolf", feet + 1), field=100)
    assert table.refusal("Ash", "combo") == f"Wolf is {feet + 1} ft away, and Ash's weapon reaches {feet} ft."
    assert table.do("Ash", "combo", PLAIN, move_to=1)["Wolf"].hp == 370


def test_a_split_move_must_be_in_range_too():
    table = rulebooks_field()
    moves = [{"move": "fire", "target": "C"}]
    assert "C is 20 ft away" in table.refusal("Ash", "combo", move_to=20, targets=["A"], moves=moves)


def test_without_a_field_distance_is_ignored():
    assert battle(ash(), beast("Wolf", 500)).do("Ash", "combo", PLAIN)["Wolf"].hp == 370


def test_positions_are_posted_at_the_start_and_latecomers_set_out_from_zero():
    table = rulebooks_field()
    assert "Ash at 0/100; A, B at 20/100; C at 40/100; D at 70/100; E at 100/100" in table.log
    assert table.do("Ash", "defend", move_to=15).join(player("Cy", "A"))["Cy"].position == 0


def test_nobody_walks_past_a_living_enemy_even_in_two_steps():
    table = battle(ash(), beast("Wolf", 20), field=100)
    assert table.refusal("Ash", "focus", move_to=21) == "Wolf blocks the way at 20 ft."
    table.do("Ash", "focus", move_to=20)
    assert table.refusal("Wolf", "pass", move_to=19) == "Ash blocks the way at 20 ft."
    assert passes(table, "Wolf").refusal("Ash", "pass", move_to=21) == "Wolf blocks the way at 20 ft."
    assert table.do("Ash", "pass", move_to=5)["Ash"].position == 5


def test_the_fallen_block_nobody():
    table = battle(ash(), beast("Wolf", 2, hp=1), beast("Bat", 50), field=100)
    passes(table.do("Ash", "combo", PLAIN, targets=["Wolf"]), "Bat")
    assert table.do("Ash", "pass", move_to=50)["Ash"].position == 50


def test_players_who_start_level_can_part():
    assert duel(field=50).do("Ash", "defend", move_to=30)["Ash"].position == 30


def test_a_move_keeps_to_the_limit_and_to_the_field():
    table = battle(ash(), beast("Wolf", 20), field=100, move_limit=10)
    assert "at most 10 ft" in table.refusal("Ash", "defend", move_to=11)
    assert "from 0 to 100" in table.refusal("Ash", "defend", move_to=101)
    assert (
        table.refusal("Ash", "combo")
        == "Even after a walk, Wolf is 10 ft away, and Ash's weapon reaches 3 ft."
    )


def test_the_free_move_can_be_made_first_but_only_once():
    table = rulebooks_field().do("Ash", "move", move_to=6)
    assert table.refusal("Ash", "defend", move_to=7) == "Ash has already moved this turn."
    assert table.do("Ash", "combo", PLAIN, targets=["A"])["A"].hp == 370


def test_radius_carries_exactly_twenty_feet_and_past_the_weapons_range():
    table = rulebooks_field().do("Ash", "combo", PLAIN, move_to=6, targets=list("ADBC"), moves=["spread"])
    assert hp(table, *"ABCD") == [350, 380, 380, 400]


def test_radius_victims_must_be_within_twenty_feet_of_each_other():
    table = battle(ash(weapon="bazooka"), beast("A", 14), beast("B", 0), beast("C", 30), field=100)
    assert hp(table.do("Ash", "combo", PLAIN, targets=list("ABC"), moves=["fire"]), *"ABC") == [340, 370, 400]


@pytest.mark.parametrize(
    ("weapon", "move", "radius"),
    [
        ("whip", "whip", 2),
        ("whip", "crack", 1),
        ("whip", "whirl", 4),
        ("bazooka", "fire", 3),
        ("bazooka", "spread", 5),
        ("bazooka", "focus", 1),
    ],
)
def test_radius_is_the_most_targets(weapon, move, radius):
    table = battle(ash(weapon=weapon), *map(beast, "ABCDEF"))
    table.do("Ash", "combo", *[NO_STATUS] * (radius == 1), PLAIN, targets=list("ABCDEF"), moves=[move])
    assert sum(left < 400 for left in hp(table, *"ABCDEF")) == radius


def test_radius_can_mean_everyone_near_the_main_target_but_never_an_ally():
    table = rulebooks_field("whip", radius="all_in_reach").join(player("Cy", "A"))
    table.do("Ash", "combo", PLAIN, move_to=13, targets=["A"], moves=["whip"])
    assert hp(table, *"ABCD", "Cy") == [340, 370, 370, 400, 400]


def test_a_gm_can_choose_the_radius_victims_for_one_turn():
    table = rulebooks_field().do(GM, "radius_victims", fighter="Ash", victims=["E"])
    table.do("Ash", "combo", PLAIN, move_to=6, targets=["A", "B"], moves=["fire"])
    assert (hp(table, *"ABE"), table["Ash"].victims) == ([340, 400, 370], [])


def test_a_gm_can_lay_out_a_field_move_anyone_and_shorten_it():
    table = duel().do(GM, "set_field", length=60).do(GM, "place", fighter="Bo", position=50)
    assert "50 ft away" in table.refusal("Ash", "combo")
    assert table.do(GM, "set_field", length=30)["Bo"].position == 30


def test_only_a_monster_is_asked_where_it_stands():
    asked = [
        list(SYSTEM.joining(SYSTEM.Settings(field=50), SYSTEM.Sheet(), npc=npc)) for npc in (False, True)
    ]
    assert asked == [[], ["position", "waiting"]]


def test_without_a_field_a_walk_is_harmless_and_goes_nowhere():
    assert duel().do("Ash", "defend", move_to=5)["Ash"].position == 0
