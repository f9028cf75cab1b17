import pytest

from pbpsite.rules.problems import Refusal
from pbpsite.rules.systems.ezarion import SYSTEM
from tests.rules.table import GM
from tests.systems.ezarion.cast import duel, trio


def beaten(tickets=0, *, lethal=True):
    table = duel(bo={"death_tickets": tickets}, base_hp=5, lethal=lethal)
    return table.do("Ash", "melee", 20).do("Bo", "tank", 1)


def test_a_fight_is_not_lethal_by_default():
    table = duel(base_hp=5).do("Ash", "melee", 20).do("Bo", "tank", 1)
    assert (table.state.over, table["Bo"].out) == (True, "knocked out")


def test_the_winner_chooses_and_may_spare():
    table = beaten()
    assert (table.state.winner, table.legal("Ash")) == ("A", ["spare:Bo", "kill:Bo"])
    assert table.do("Ash", "spare", loser="Bo").state.over
    assert SYSTEM.sheets.after_battle(table["Bo"].sheet, table["Bo"]) == table["Bo"].sheet


def test_a_death_goes_on_the_sheet_and_can_be_undone():
    bo = beaten().do("Ash", "kill", loser="Bo")["Bo"]
    after = SYSTEM.sheets.after_battle(bo.sheet, bo)
    assert after.dead
    assert SYSTEM.sheets.undo_battle(after, bo) == bo.sheet


def test_a_ticket_escapes_death_for_a_wound_and_can_be_undone():
    table = beaten(2).do("Ash", "kill", loser="Bo").do("Bo", "ticket", wound="Lost an eye")
    after = SYSTEM.sheets.after_battle(table["Bo"].sheet, table["Bo"])
    assert (after.dead, after.death_tickets, after.wounds) == (False, 1, ["Lost an eye"])
    assert SYSTEM.sheets.undo_battle(after, table["Bo"]) == table["Bo"].sheet


def test_a_ticket_need_not_be_spent():
    assert beaten(1).do("Ash", "kill", loser="Bo").do("Bo", "die")["Bo"].out == "dead"


def test_the_dead_cannot_fight():
    with pytest.raises(Refusal, match="Bo is dead"):
        duel(bo={"dead": True})


def test_skipping_never_kills():
    assert beaten().do(GM, "skip", fighter="Ash")["Bo"].fate == "spared"
    assert beaten(1).do("Ash", "kill", loser="Bo").do(GM, "skip", fighter="Bo")["Bo"].fate == "escaped"


def test_forfeiting_is_losing_but_being_removed_is_not():
    assert duel(lethal=True).do("Bo", "forfeit").waiting == ["Ash"]
    assert duel(lethal=True).do(GM, "remove", fighter="Bo").state.over


def test_a_gm_can_skip_a_loser_who_forfeited():
    table = duel(bo={"death_tickets": 1}, lethal=True).do("Bo", "forfeit").do("Ash", "kill", loser="Bo")
    assert table.do(GM, "skip", fighter="Bo")["Bo"].fate == "escaped"


def test_whoever_struck_last_decides():
    table = trio(base_hp=5, lethal=True).do("Ash", "pass").do("Bo", "pass")
    assert table.do("Cy", "melee", 20).do("Ash", "tank", 1).waiting == ["Cy"]


def test_a_gm_can_grant_a_ticket():
    table = beaten().do(GM, "set_tickets", fighter="Bo", tickets=1).do("Ash", "kill", loser="Bo")
    assert table.legal("Bo") == ["ticket", "die"]


def test_a_gm_can_lift_lethality_at_the_last_moment():
    table = beaten(1).do("Ash", "kill", loser="Bo").do(GM, "non_lethal")
    assert (table.state.over, table["Bo"].fate) == (True, "")


def test_a_fight_turns_lethal_only_when_every_side_agrees():
    table = duel().do(GM, "lethal").do("Bo", "agree")
    assert not table.state.settings.lethal
    assert table.do("Ash", "agree").state.settings.lethal


def test_nobody_agrees_to_a_lethal_fight_for_an_ally():
    table = trio().do(GM, "lethal").do("Ash", "agree").do("Bo", "agree")
    assert (table.state.settings.lethal, table.waiting) == (False, ["Cy"])
    assert table.do("Cy", "agree").state.settings.lethal


def test_one_npc_agrees_to_a_lethal_fight_for_the_others():
    table = trio(bo={"npc": True}, cy={"npc": True}).do(GM, "lethal").do("Ash", "agree").do("Bo", "agree")
    assert table.state.settings.lethal


def test_someone_who_was_out_when_the_fight_became_lethal_cannot_be_killed():
    table = trio().set_pool("Cy", "hp", 0).do(GM, "lethal").do("Ash", "agree").do("Bo", "agree")
    assert table.do("Bo", "forfeit").legal("Ash") == ["spare:Bo", "kill:Bo"]
