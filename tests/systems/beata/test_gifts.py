"""Allowed moves, forms and immunities."""

import pytest

from tests.systems.beata.cast import duel, teams

MARTIAL = {"ranged", "lunge", "slash", "bash", "physical", "cheap", "pass", "forfeit"}
SUPPORT = {"heal", "evade", "accuracy", "boost", "environment", "transform"}
INDIRECT = {"status", "immobilize", "weaken", "mind", "dazzle", "drain", "summon_big", "summon_small"}
HARMFUL = {"ace", "power", "multi", "standard"}


@pytest.mark.parametrize(
    ("gift", "moves"), [(1, SUPPORT), (2, SUPPORT | INDIRECT), (3, SUPPORT | INDIRECT | HARMFUL)]
)
def test_gift_power_decides_the_moves_within_reach(gift, moves):
    assert set(duel({"gift": gift}).legal("Ash")) == MARTIAL | moves


def test_invisibility_evades_but_cannot_attack():
    fight = duel({"moves": ["evade"]})
    assert set(fight.legal("Ash")) == MARTIAL | {"evade"}
    assert fight.refusal("Ash", "standard") == "Ash's gift does not allow Standard Attack."


def test_a_firebreather_attacks_but_neither_heals_nor_poisons():
    fight = duel({"moves": ["ace", "power", "standard"]})
    assert set(fight.legal("Ash")) == MARTIAL | {"ace", "power", "standard"}


def test_a_gift_with_no_moves_still_blocks_and_dodges():
    legal = duel(bo={"moves": []}).do("Ash", "slash").legal("Bo")
    assert set(legal) == MARTIAL | {"block", "dodge", "take", "immune"}


def test_a_listed_move_still_needs_the_level():
    assert duel({"gift": 2, "moves": ["ace"]}).refusal("Ash", "ace") == "Ace Attack needs Gift Power 3."


def test_transformation_spends_the_move_and_unlocks_the_form():
    fight = duel({"forms": [{"name": "Bear", "moves": ["power"]}]})
    assert fight.refusal("Ash", "power") == "Power Attack needs a Transformation into Bear first."
    fight.do("Ash", "transform", form="Bear").do("Bo", "slash").do("Ash", "power")
    assert (fight.pools("Ash"), fight.incoming) == ((625, 300), [("Bo", 75)])
    fight.passes().do("Ash", "transform", form="Own form").passes()
    assert "power" not in fight.legal("Ash")


def test_transformation_needs_no_listed_forms_and_may_name_its_user():
    assert duel().do("Ash", "transform", targets=["Ash"]).waiting == ["Bo"]


def test_a_psychic_shield_cancels_telepathy_for_free():
    fight = duel().do("Ash", "mind").do("Bo", "immune")
    assert (fight.incoming, fight.effects("Bo"), fight.waiting) == ([], [], ["Bo"])
    assert "standard" in fight.legal("Bo")


def test_an_immunity_cancels_only_the_chosen_hit():
    fight = teams().do("Ash", "standard", targets=["Dee"]).passes().do("Cy", "slash", targets=["Dee"])
    assert fight.do("Dee", "immune", against="Cy").incoming == [("Dee", 60)]


def test_pathfinding_sees_through_invisibility_without_a_roll():
    assert duel().do("Ash", "evade").do("Bo", "slash", immune=True).incoming == [("Ash", 55)]


@pytest.mark.parametrize("move", ["evade", "accuracy", "boost"])
def test_a_gift_that_does_not_fit_cannot_help_an_ally(move):
    assert "cannot be “Cy”" in teams({"self_only": [move]}).refusal("Ash", move, targets=["Cy"])
