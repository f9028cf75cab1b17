from tests.systems.beata.cast import duel, teams


def test_a_lethal_hit_can_be_answered_but_not_out_healed():
    fight = duel().set("Bo", sp=0, hp=50).do("Ash", "standard")
    assert "would defeat Bo first" in fight.refusal("Bo", "heal")
    assert fight.do("Bo", "block").state.winner is None
    fight.do("Ash", "standard").do("Bo", "take")
    assert (fight["Bo"].out, fight.state.winner, fight.waiting) == ("defeated", "A", [])


def test_no_hp_loses_even_with_sp_left():
    fight = duel().set("Bo", hp=25).do("Ash", "drain").do("Bo", "take")
    assert (fight.pools("Bo"), fight.state.winner) == ((700, 0), "A")


def test_recoil_can_defeat_you():
    fight = duel().set("Ash", sp=0, hp=20).do("Ash", "power")
    assert (fight["Ash"].out, fight.state.winner, fight.waiting) == ("defeated", "B", [])


def test_a_parting_hit_that_could_force_a_draw_is_answered_first():
    fight = duel().set("Ash", sp=0, hp=20).set("Bo", sp=0, hp=75).do("Ash", "power")
    assert (fight["Ash"].out, fight.state.winner, fight.waiting) == ("defeated", None, ["Bo"])
    assert fight.do("Bo", "block").state.winner == "B"


def test_both_out_is_a_draw():
    fight = duel().set("Ash", sp=0, hp=20).set("Bo", sp=0, hp=75).do("Ash", "power").do("Bo", "take")
    assert fight.state.winner == "draw"


def test_a_tick_and_a_redirection_can_each_end_it():
    assert duel().set("Bo", sp=0, hp=10).do("Ash", "status").passes().state.winner == "A"
    assert duel().set("Ash", sp=0, hp=30).do("Ash", "standard").do("Bo", "redirect").state.winner == "B"


def test_a_forfeit_ends_it_at_once_whatever_is_pending():
    fight = duel().do("Ash", "ace").do("Ash", "forfeit")
    assert (fight.state.winner, fight.incoming) == ("B", [])


def test_a_side_fights_on_while_anyone_stands():
    fight = teams().set("Bo", hp=0).passes()
    assert (fight.state.winner, fight.waiting) == (None, ["Cy"])
    assert fight.set("Dee", hp=0).state.winner == "A"
