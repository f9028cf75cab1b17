import pytest

from tests.rules.table import GM
from tests.systems.beata.cast import duel, student, teams


def test_changing_levels_keeps_the_damage_taken():
    fight = duel().set("Ash", sp=650).do(GM, "set_ranks", fighter="Ash", gift=5, martial=1)
    assert (fight.pools("Ash"), fight.do("Ash", "standard").incoming) == ((450, 300), [("Bo", 150)])


def test_allowed_moves_and_ally_use_can_be_changed():
    fight = teams().do(GM, "allow_moves", fighter="Ash", moves=["boost"], self_only=["boost"])
    assert "does not allow" in fight.refusal("Ash", "ace")
    assert "cannot be “Cy”" in fight.refusal("Ash", "boost", targets=["Cy"])


def test_a_gm_marks_who_gains_from_the_environment():
    fight = teams().do("Ash", "environment", name="Fog", targets=["Cy"])
    assert fight.do(GM, "mark_environment", fighters=["Ash", "Bo"]).scene().board == ["Fog suits Ash, Bo."]


def test_a_gm_rules_on_curing_a_weakening():
    fight = duel().do("Ash", "weaken").do("Bo", "take").do(GM, "rule_weakening", fighter="Bo", curable=False)
    assert fight.do("Bo", "heal").effects("Bo") == ["Weakening"]


def test_a_gm_directs_or_ends_a_mind_alteration():
    fight = duel().do("Ash", "mind").do("Bo", "take").do(GM, "direct_mind", fighter="Bo", mode="disarm")
    assert ("physical" in fight.legal("Bo"), fight.refusal("Bo", "slash")) == (True, "Bo is disarmed.")
    assert "slash" in fight.do(GM, "end_mind", fighter="Bo").legal("Bo")


def test_a_gm_caps_and_removes_summons():
    fight = duel().do("Ash", "summon_small", name="Imp").passes().do(GM, "cap_summons", small_summon_cap=1)
    assert "at most 1" in fight.refusal("Ash", "summon_small")
    assert "summon_small" in fight.do(GM, "remove", fighter="Imp").legal("Ash")


def test_a_gm_breaks_a_stun_lock():
    fight = duel().do("Ash", "cheap").do("Bo", "take").do("Ash", "immobilize")
    assert "slash" in fight.do(GM, "stun_locks", stun_lock="barred").do("Bo", "take").legal("Bo")


def test_ending_a_stun_gives_the_move_back():
    fight = duel().do("Ash", "summon_big").do("Bo", "cheap", targets=["Ash"]).do("Ash", "take")
    assert "slash" in fight.do(GM, "end_stun", fighter="Ash").legal("Ash")


def test_a_once_a_fight_move_can_be_restored():
    assert "ace" in duel().do("Ash", "ace").passes().do(GM, "restore_move", fighter="Ash", move="ace").legal(
        "Ash"
    )


def test_consent_to_an_injury_can_be_recorded_after_the_fight():
    fight = duel().set("Bo", hp=0).do(GM, "consent", fighter="Bo", injury="a scar on the chin")
    assert fight.log == "Bo's player consents to an injury: a scar on the chin"


def test_one_off_modifiers_reach_damage_and_rolls_once():
    fight = duel().do(GM, "one_off", fighter="Ash", stat="damage", by=7).do("Ash", "slash")
    assert (fight.incoming, fight.effects("Ash")) == ([("Bo", 62)], [])
    fight.do(GM, "one_off", fighter="Bo", stat="dodge", by=1).do("Bo", "dodge", 4)
    assert (fight.pools("Bo"), fight.effects("Bo")) == ((700, 300), [])


def test_a_skipped_fighter_takes_what_is_pending():
    fight = duel().do("Ash", "slash").do(GM, "skip", fighter="Bo")
    assert (fight.pools("Bo"), fight.waiting) == ((645, 300), ["Ash"])


@pytest.mark.parametrize(
    ("passes", "removed", "waiting", "round_"), [(1, "Ash", "Bo", 1), (3, "Dee", "Ash", 2)]
)
def test_removing_a_fighter_never_shifts_the_turn(passes, removed, waiting, round_):
    fight = teams().passes(passes).do(GM, "remove", fighter=removed)
    assert (fight.waiting, fight.state.round) == ([waiting], round_)


def test_a_latecomer_causes_no_extra_tick():
    fight = duel().do("Ash", "status").do("Bo", "take").join(student("Cy", "A"))
    assert (fight.pools("Bo"), fight["Bo"].effect("status").turns, fight.waiting) == ((700, 300), 5, ["Bo"])


def test_an_effect_can_last_until_another_fighters_turn_starts():
    fight = (
        teams().passes(2).do(GM, "add_effect", fighter="Cy", name="Mark", turns=1, clock="Bo", edge="start")
    )
    assert (fight.passes(2).effects("Cy"), fight.passes().effects("Cy")) == (["Mark"], [])


def test_a_move_that_needs_a_form_can_be_barred_too():
    fight = duel({"moves": ["transform"], "forms": [{"name": "Bear", "moves": ["power"]}]})
    fight.do(GM, "allow_moves", fighter="Ash", moves=["transform"])
    assert fight.log == "Ash's allowed moves are changed. No longer allowed: Power Attack"
    assert "does not allow" in fight.do("Ash", "transform").passes().refusal("Ash", "power")


def test_a_move_that_is_allowed_again_still_needs_its_form():
    fight = duel({"moves": ["transform"], "forms": [{"name": "Bear", "moves": ["power"]}]})
    for moves in (["transform"], ["transform", "power"]):
        fight.do(GM, "allow_moves", fighter="Ash", moves=moves)
    assert "needs a Transformation into Bear" in fight.refusal("Ash", "power")
    assert fight.do("Ash", "transform").passes().do("Ash", "power").incoming == [("Bo", 75)]


def test_a_change_of_levels_logs_only_what_changed():
    fight = duel().do(GM, "set_ranks", fighter="Ash", martial=2)
    assert fight.log == "Ash's levels are changed. Martial Prowess 3 → 2; SP 700 → 600"


@pytest.mark.parametrize("power", ["set_ranks", "allow_moves"])
def test_a_sheet_left_as_it_was_is_refused(power):
    assert duel().refusal(GM, power, fighter="Ash") == "Nothing was changed."
