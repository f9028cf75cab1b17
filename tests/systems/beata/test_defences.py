import pytest

from tests.systems.beata.cast import duel, teams


@pytest.mark.parametrize("defence", ["block", "protect"])
def test_a_shield_stops_the_hit_and_is_the_move(defence):
    fight = duel().do("Ash", "standard").do("Bo", defence)
    assert (fight.pools("Bo"), fight.incoming, fight.waiting) == ((700, 300), [], ["Ash"])


@pytest.mark.parametrize("defence", ["block", "protect", "dodge", "redirect", "immune"])
def test_an_answer_needs_a_hit(defence):
    assert duel().refusal("Ash", defence) == "No hit is incoming."


@pytest.mark.parametrize(("first", "other"), [("block", "protect"), ("protect", "block")])
def test_block_and_protection_alternate_but_never_repeat(first, other):
    fight = duel().do("Ash", "slash").do("Bo", first).do("Ash", "slash")
    assert "twice in a row" in fight.refusal("Bo", first)
    assert fight.do("Bo", other).do("Ash", "slash").do("Bo", first).pools("Bo") == (700, 300)


def test_a_lost_turn_does_not_reset_twice_in_a_row():
    fight = duel().do("Ash", "slash").do("Bo", "block").do("Ash", "cheap").do("Bo", "take").do("Ash", "slash")
    assert "twice in a row" in fight.refusal("Bo", "block")


@pytest.mark.parametrize(("face", "sp"), [(4, 640), (5, 700)])
def test_a_dodge_works_from_five_and_has_no_limit(face, sp):
    fight = duel().do("Ash", "standard").do("Bo", "dodge", 10).do("Ash", "standard").do("Bo", "dodge", face)
    assert (fight.pools("Bo"), fight.waiting) == ((sp, 300), ["Ash"])


def test_no_sp_bans_no_defence():
    legal = duel().set("Bo", sp=0).do("Ash", "standard").legal("Bo")
    assert {"block", "protect", "dodge", "redirect", "evade"} <= set(legal)


@pytest.mark.parametrize("defence", ["block", "protect"])
def test_an_ace_cuts_through_for_25_less(defence):
    assert duel().do("Ash", "ace").do("Bo", defence).pools("Bo") == (625, 300)


def test_an_ace_cannot_be_dodged_and_only_level_five_redirects_it():
    fight = duel(bo={"gift": 4}).do("Ash", "ace")
    assert fight.refusal("Bo", "dodge") == "An Ace Attack cannot be dodged."
    assert fight.refusal("Bo", "redirect") == "Only Gift Power 5 can redirect an Ace Attack."
    fight = duel({"gift": 4}, {"gift": 5}).do("Ash", "ace").do("Bo", "redirect")
    assert (fight.pools("Ash"), fight.pools("Bo")) == ((625, 300), (700, 300))


@pytest.mark.parametrize(("move", "sp"), [("standard", 657), ("slash", 672), ("drain", 685)])
def test_redirection_returns_half_rounded_up_to_sp(move, sp):
    fight = duel({"gift": 4}).do("Ash", move).do("Bo", "redirect")
    assert (fight.pools("Ash"), fight.pools("Bo"), fight.incoming) == ((sp, 300), (700, 300), [])


def test_redirection_needs_a_damaging_attack():
    assert "deals damage" in duel().do("Ash", "status").refusal("Bo", "redirect")


def test_redirection_is_ready_three_turns_on():
    fight = duel().do("Ash", "slash").do("Bo", "redirect").passes(2).do("Ash", "slash")
    assert fight.refusal("Bo", "redirect") == "Redirection is ready in 1 turn."
    assert "redirect" in fight.passes().do("Ash", "slash").legal("Bo")


@pytest.mark.parametrize(("against", "sp"), [(None, 645), ("Ash", 645), ("Cy", 640)])
def test_one_defence_answers_one_hit_and_the_rest_land(against, sp):
    fight = teams().do("Ash", "standard", targets=["Dee"]).passes().do("Cy", "slash", targets=["Dee"])
    assert fight.do("Dee", "block", against=against).pools("Dee") == (sp, 300)


def test_a_free_defence_leaves_the_move():
    fight = duel(defence_uses_move=False).do("Ash", "standard").do("Bo", "block").do("Bo", "slash")
    assert (fight.pools("Bo"), fight.incoming) == ((700, 300), [("Ash", 55)])


def test_free_defences_do_not_loosen_twice_in_a_row():
    fight = duel(defence_uses_move=False).do("Ash", "slash").do("Bo", "block").do("Bo", "cheap")
    fight.do("Ash", "block").do("Ash", "slash")
    assert "twice in a row" in fight.refusal("Bo", "block")
    assert "twice in a row" in fight.do("Bo", "dodge", 9).refusal("Bo", "cheap")


def test_a_stun_that_a_free_defence_fails_to_stop_ends_the_turn():
    assert duel(defence_uses_move=False).do("Ash", "cheap").do("Bo", "dodge", 1).waiting == ["Ash"]


def test_taking_nothing_is_harmless_but_never_suggested():
    fight = duel().do("Ash", "take")
    assert (fight.pools("Ash"), fight.waiting) == ((700, 300), ["Ash"])
    assert "take" not in fight.legal("Ash")


def test_choosing_to_pass_resets_twice_in_a_row():
    fight = duel().do("Ash", "slash").do("Bo", "block").passes(2).do("Ash", "slash").do("Bo", "block")
    assert (fight.pools("Bo"), fight.incoming) == ((700, 300), [])


def test_passing_into_a_stun_is_a_lost_turn_and_resets_nothing():
    fight = duel().do("Ash", "slash").do("Bo", "block").do("Ash", "cheap").passes().do("Ash", "slash")
    assert "twice in a row" in fight.refusal("Bo", "block")


def test_no_immunity_cancels_an_ace():
    assert "even by an immunity" in duel().do("Ash", "ace").refusal("Bo", "immune")
    fight = teams().do("Ash", "ace", targets=["Dee"]).passes().do("Cy", "slash", targets=["Dee"])
    assert fight.do("Dee", "immune").incoming == [("Dee", 100)]


def test_a_block_meant_for_an_ally_who_is_safe_is_not_spent_on_yourself():
    fight = teams().do("Ash", "slash", targets=["Bo"])
    assert "cannot be “Dee”" in fight.refusal("Bo", "block", targets=["Dee"])
    assert fight.do("Bo", "block", targets=["Bo"]).incoming == []


def test_naming_an_ace_among_several_hits_spends_no_dodge_on_another():
    fight = teams().do("Ash", "ace", targets=["Dee"]).passes().do("Cy", "slash", targets=["Dee"])
    assert "An Ace Attack cannot be dodged." in fight.refusal("Dee", "dodge", against="Ash")


def test_a_block_against_an_ace_does_not_promise_to_stop_it():
    fight = duel().do("Ash", "ace")
    assert fight.offer("Bo", "block").hint == "An Ace Attack cuts through this, and deals only 25 less."
