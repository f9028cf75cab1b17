from pbpsite.rules.systems.beata import SYSTEM
from tests.systems.beata.cast import duel

ENTRIES = {entry["name"]: entry for entry in SYSTEM.catalog.examples()}


def owning(name):
    return {"catalog": [ENTRIES[name]]}


def test_a_technique_multiplies_the_chart_and_waits_for_an_answer():
    fight = duel(owning("Rising Crescent")).do("Ash", "use", ability="Rising Crescent", targets=["Bo"])
    assert (fight.pools("Ash"), fight.incoming) == ((680, 300), [("Bo", 83)])  # 55 and a half again
    assert fight.do("Bo", "block").pools("Bo") == (700, 300)


def test_a_gift_technique_feels_the_environment_and_its_effect_lands_with_it():
    fight = duel(owning("Frost Needle")).do("Ash", "environment").passes()
    fight.do("Ash", "use", 4, ability="Frost Needle", targets=["Bo"])
    assert (fight.incoming, fight.effects("Bo")) == ([("Bo", 49)], [])
    assert fight.do("Bo", "take")["Bo"].stat("dodge") == -2


def test_a_technique_rolls_against_evasion():
    fight = duel(bo=owning("Leg Sweep")).do("Ash", "evade")
    assert fight.do("Bo", "use", 8, ability="Leg Sweep", targets=["Ash"]).incoming == []


def test_a_lost_action_is_a_stun():
    fight = duel(owning("Leg Sweep")).do("Ash", "use", 30, ability="Leg Sweep", targets=["Bo"])
    assert "would cost Bo this move" in fight.refusal("Bo", "slash")
    assert (fight.do("Bo", "take").pools("Bo"), fight.waiting) == ((660, 300), ["Ash"])


def test_an_item_takes_pending_hits_first_and_is_the_move():
    fight = duel({"gift": 4}, owning("Infirmary Tonic")).do("Ash", "standard")
    assert (fight.do("Bo", "use", ability="Infirmary Tonic").pools("Bo"), fight.waiting) == (
        (675, 300),
        ["Ash"],
    )


def test_an_item_cannot_out_heal_a_lethal_hit():
    fight = duel(bo=owning("Infirmary Tonic")).set("Bo", sp=0, hp=60).do("Ash", "standard")
    assert "would defeat Bo" in fight.refusal("Bo", "use", ability="Infirmary Tonic")


def test_a_passive_adds_to_martial_attacks():
    assert duel(owning("Weighted Wraps")).do("Ash", "physical").incoming == [("Bo", 45)]


def test_a_free_entry_leaves_the_move():
    snack = {"name": "Snack", "action": "free", "targets": "self", "uses": 1, "healing": [{"amount": "5"}]}
    assert "slash" in duel({"catalog": [snack]}).do("Ash", "use", ability="Snack").legal("Ash")
