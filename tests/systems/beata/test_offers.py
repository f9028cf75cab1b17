"""What the forms open with, and what the list of actions says."""

import pytest

from pbpsite.rules.systems.beata.orders import Orders
from tests.systems.beata.cast import duel, teams

JAB = {"name": "Jab", "action": "free", "attack": "physical"}


def under_hound_and(move):
    fight = duel().do("Ash", "summon_big", name="Hound").passes()
    return fight.do("Ash", move, with_summons=True)


@pytest.mark.parametrize(("move", "best"), [("power", "Ash"), ("physical", "Hound"), ("ace", "Hound")])
def test_a_block_opens_on_the_hit_where_it_saves_most(move, best):
    assert under_hound_and(move).offer("Bo", "block").suggested == {"against": best}


def test_each_hit_is_offered_with_its_damage_or_why_not():
    against = under_hound_and("ace").offer("Bo", "dodge").fields["against"]
    assert against.options == {"Hound": "Hound's strike (50 damage)"}
    assert against.barred == {"Ash": "An Ace Attack cannot be dodged."}


def jab_and(move):
    return duel({"catalog": [JAB]}).do("Ash", "use", ability="Jab", targets=["Bo"]).do("Ash", move)


@pytest.mark.parametrize(("against", "sp"), [("Ash", 700 - 100), ("Ash #2", 700 - 40 - 75)])
def test_the_defender_chooses_between_two_hits_from_one_attacker(against, sp):
    assert jab_and("ace").do("Bo", "block", against=against).pools("Bo") == (sp, 300)


@pytest.mark.parametrize(("move", "best"), [("standard", "Ash #2"), ("ace", "Ash")])
def test_a_block_opens_on_the_better_of_two_hits_from_one_attacker(move, best):
    assert jab_and(move).offer("Bo", "block").suggested == {"against": best}


def test_an_immunity_can_answer_a_stun_that_came_with_a_hit():
    fight = jab_and("immobilize").do("Bo", "immune", against="Ash #2").do("Bo", "slash")
    assert fight.pools("Bo") == (660, 300)


def test_an_order_against_stuns_answers_the_stun_and_not_the_hit_beside_it():
    fight = jab_and("cheap")
    command = fight.system.standing_answer(fight.state, fight["Bo"], Orders(["block"], defend_effects=True))
    assert fight.do("Bo", command.do, **command.args).pools("Bo") == (660, 300)
    assert fight.effects("Bo") == []


def test_an_attack_opens_on_the_summoner_in_a_duel_and_on_nobody_in_a_team_fight():
    assert duel().do("Ash", "summon_big").offer("Bo", "slash").suggested == {"targets": ["Ash"]}
    assert teams().offer("Ash", "slash").suggested == {}


def test_a_multi_attack_opens_on_every_enemy():
    assert teams().offer("Ash", "multi").suggested == {"targets": ["Bo", "Dee"]}


def test_an_attack_lists_its_damage_when_there_will_be_no_odds():
    assert duel().offer("Ash", "ace").cost == "20 recoil, once a fight"
    hidden = duel(bo={"npc": True, "hidden": True})
    assert hidden.offer("Ash", "ace").cost == "100 damage, 20 recoil, once a fight"


@pytest.mark.parametrize("key", ["take", "pass"])
@pytest.mark.parametrize(("hp", "warned"), [(55, True), (56, False)])
def test_taking_a_hit_warns_when_it_would_defeat(key, hp, warned):
    fight = duel().set("Bo", sp=0, hp=hp).do("Ash", "slash")
    assert ("defeated" in fight.offer("Bo", key).cost) == warned
